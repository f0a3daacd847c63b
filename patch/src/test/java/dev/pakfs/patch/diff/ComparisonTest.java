package dev.pakfs.patch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.patch.inventory.InMemoryBuilds;
import dev.pakfs.vfs.io.PakfsException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    @Test
    void aChangedFileCarriesTheRestOfItsPackage() throws PakfsException {
        assertThat(changes(
                        Map.of("G/A.uasset", "header", "G/A.uexp", "old", "G/AB.uasset", "other"),
                        Map.of("G/A.uasset", "header", "G/A.uexp", "new", "G/AB.uasset", "other")))
                .containsExactly("changed G/A.uexp", "carried G/A.uasset");
    }

    @Test
    void aPackageIsKnownByItsFolderAndItsWholeNameInAnyCase() throws PakfsException {
        Map<String, String> before = Map.of(
                "G/É.v2.uexp",
                "old",
                "G/É.V2.uasset",
                "",
                "G/É.v2.m.ubulk",
                "",
                "G/É.v3.uasset",
                "",
                "H/É.v2.uasset",
                "",
                "G/rock.uexp",
                "old",
                "G/ROCK.UMAP",
                "");
        Map<String, String> after = new HashMap<>(before);
        after.replaceAll((path, content) -> content.replace("old", "new"));

        assertThat(changes(before, after))
                .containsExactlyInAnyOrder(
                        "changed G/É.v2.uexp",
                        "carried G/É.V2.uasset",
                        "carried G/É.v2.m.ubulk",
                        "changed G/rock.uexp",
                        "carried G/ROCK.UMAP");
    }

    @Test
    void pathsMatchByTheEnginesRuleForLetterCase() throws PakfsException {
        assertThat(changes(Map.of("G/a.ini", "1", "G/É.ini", "2"), Map.of("g/A.INI", "1", "g/é.ini", "3")))
                .containsExactly("removed G/É.ini", "added g/é.ini");
    }

    private static List<String> changes(Map<String, String> before, Map<String, String> after) throws PakfsException {
        var comparison =
                new Comparison(InMemoryBuilds.of(before), InMemoryBuilds.of(after), false, InMemoryBuilds.context());
        return comparison.changes().stream()
                .map(change -> change.status() + " " + change.path())
                .toList();
    }
}
