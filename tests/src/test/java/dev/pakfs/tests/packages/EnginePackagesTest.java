package dev.pakfs.tests.packages;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packages of engine-written builds, against tables that another reader made of them. */
class EnginePackagesTest extends FolderTestBase {
    @ParameterizedTest
    @CsvSource({
        "UE5_8, Tagged, ''", "UE5_8, Unversioned, ''", "UE6_0, Tagged, ''",
        "UE5_8, Tagged, legacy-", "UE5_8, Unversioned, legacy-", "UE6_0, Tagged, legacy-"
    })
    void packagesImportsAndExportsMatchTheTablesAndCheckFindsWhatIsLeftOut(String engine, String mode, String prefix)
            throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        Path store = fixtures.resolve(engine + "/IoStore/" + mode);
        List<Path> sources = prefix.isEmpty()
                ? List.of(store.resolve("Uncompressed"), store.resolve("global.utoc"))
                : List.of(fixtures.resolve(engine + "/LegacyPak/" + mode + "/Uncompressed"));
        Function<String, List<String>> table =
                name -> rows(fixtures.resolve("packages/" + engine + "/" + mode + "/" + prefix + name + ".tsv"));
        List<String> names = table.apply("packages").stream()
                .map(row -> row.substring(0, row.indexOf('\t')))
                .toList();
        List<String> packages = new ArrayList<>();
        List<String> imports = new ArrayList<>();
        List<String> exports = new ArrayList<>();

        for (String name : names) {
            JsonObject found = JsonParser.parseString(
                            Run.pakfs("inspect", name, sources, "--json").quietly())
                    .getAsJsonObject();
            JsonArray rows = found.getAsJsonArray("exports");
            packages.add(String.join(
                    "\t",
                    Run.words(
                            found.get("name").getAsString(),
                            found.get("id").getAsString(),
                            rows.size(),
                            found.getAsJsonArray("imports").size())));
            Run.pakfs("deps", name, sources).lines().forEach(imported -> imports.add(name + "\t" + imported));
            for (int i = 0; i < rows.size(); i++) {
                exports.add(String.join(
                        "\t",
                        Run.words(
                                name,
                                i,
                                PackageTestBase.field(rows, "name").get(i),
                                PackageTestBase.field(rows, "class").get(i))));
            }
        }

        assertThat(packages).isEqualTo(table.apply("packages"));
        assertThat(imports).isEqualTo(table.apply("imports"));
        assertThat(exports).isEqualTo(table.apply("exports"));
        JsonObject check = Run.pakfs("check", sources, "--json").json().getAsJsonObject();
        assertThat(check.get("packages").getAsInt()).isEqualTo(names.size());
        assertThat(PackageTestBase.field(check.get("missing"), "package"))
                .isEqualTo(imports.stream()
                        .map(row -> row.substring(row.indexOf('\t') + 1))
                        .filter(name -> !names.contains(name))
                        .distinct()
                        .sorted()
                        .toList());
    }

    @Test
    void aContainerStrippedOfItsIndexGetsItsPathsBack() throws IOException {
        Path original = Needs.shared()
                .resolve("fixtures/UE6_0/IoStore/Tagged/Oodle/CUE4ParseFixtures-Minimal-Oodle-Windows.utoc");
        Path folder = Files.createDirectories(temp.resolve("CUE4ParseFixtures/Content/Paks"));
        Files.createSymbolicLink(
                folder.resolve("a.ucas"), Path.of(original.toString().replace(".utoc", ".ucas")));
        ByteBuffer old = ByteBuffer.wrap(Files.readAllBytes(original)).order(ByteOrder.LITTLE_ENDIAN);
        int metas = old.limit() - 24 * old.getInt(24);
        int index = metas - old.getInt(48);
        old.putInt(48, 0).put(80, (byte) (old.get(80) & ~8));
        Files.write(
                folder.resolve("a.utoc"),
                new ByteWriter()
                        .bytes(old.array(), 0, index)
                        .bytes(old.array(), metas, old.limit() - metas)
                        .toArray());

        assertThat(Run.pakfs("ls", folder).quietly())
                .isEqualTo(Run.pakfs("ls", original).quietly());
    }

    @Test
    void checkFindsAnExportThatAPatchHasRemoved() {
        Path base = Needs.shared().resolve("fixtures/UE5_8/Patch/IoStore");
        String target = "/Game/PatchFixtures/DA_PatchTarget";
        assertThat(Run.pakfs("check", base).quietly()).isEqualTo("2 packages checked, 0 missing\n");

        Outcome check = Run.pakfs(
                "check",
                base,
                sample("a_9_P.utoc")
                        .add(new SamplePackage(target, List.of(), List.of("Other")), SampleZenHeader.UE5_6)
                        .write());

        assertThat(check.out())
                .startsWith("missing export " + target
                        + ".DA_PatchTarget, imported by /Game/PatchFixtures/DA_PatchReferencer");
        assertThat(check.code()).isEqualTo(1);
    }

    private static List<String> rows(Path table) {
        try {
            return Files.readAllLines(table).stream().skip(1).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
