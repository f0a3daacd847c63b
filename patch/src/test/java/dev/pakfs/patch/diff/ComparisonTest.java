package dev.pakfs.patch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.patch.inventory.InMemoryBuilds;
import dev.pakfs.vfs.io.PakfsException;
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
