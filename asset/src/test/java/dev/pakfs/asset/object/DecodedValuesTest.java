package dev.pakfs.asset.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the decoder to the values that a separate reader found in packages that the engine wrote. */
class DecodedValuesTest {
    /** One line of the table of expected values. */
    private record Expected(
            String input, String packageName, String export, String object, String property, String value) {}

    @ParameterizedTest
    @CsvSource({
        "IoStore/Tagged, false",
        "IoStore/Tagged, true",
        "IoStore/Unversioned, true",
        "LegacyPak/Tagged, false",
        "LegacyPak/Unversioned, true"
    })
    void theEnginesBuildsHoldTheExpectedValues(String folder, boolean withMappings) throws IOException {
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/" + folder)) {
            ObjectDecoder decoder =
                    ObjectFixtures.decoder(build, withMappings ? ObjectFixtures.mappings() : Mappings.NONE);
            Map<String, List<Expected>> byPackage = expected()
                    .filter(row -> row.input.equals("UE5_8"))
                    .collect(Collectors.groupingBy(Expected::packageName));
            int checked = 0;
            List<String> wrong = new ArrayList<>();

            for (PackageNode node : build.graph().all()) {
                List<Expected> rows = byPackage.getOrDefault(build.graph().name(node), List.of());
                wrong.addAll(mismatches(decoder.decode(node), rows));
                checked += rows.size();
            }

            assertThat(wrong).isEmpty();
            assertThat(checked).isGreaterThan(folder.startsWith("IoStore") ? 3500 : 300);
        }
    }

    @Test
    void olderPackagesHoldTheExpectedValues() throws IOException {
        Map<String, List<Expected>> byFile = expected()
                .filter(row -> row.input.startsWith("legacy/"))
                .collect(Collectors.groupingBy(Expected::input));
        List<String> wrong = new ArrayList<>();

        for (Path folder : ObjectFixtures.legacyFolders()) {
            try (var build = new FixtureBuild(folder)) {
                ObjectDecoder decoder = ObjectFixtures.decoder(build, ObjectFixtures.mappingsIn(folder));
                for (PackageNode node : build.graph().all()) {
                    String file = "legacy/" + folder.getFileName() + "/"
                            + build.graph().entry(node).orElseThrow().path();
                    wrong.addAll(mismatches(decoder.decode(node), byFile.remove(file)));
                }
            }
        }

        assertThat(wrong).isEmpty();
        assertThat(byFile).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UE5_8/IoStore/Tagged", "UE5_8/IoStore/Unversioned", "UE6_0/IoStore/Tagged"})
    void onlyTheClassesWithoutPropertyListsFail(String folder) throws IOException {
        try (FixtureBuild build = ObjectFixtures.build(folder)) {
            ObjectDecoder decoder = ObjectFixtures.decoder(
                    build, folder.endsWith("Unversioned") ? ObjectFixtures.mappings() : Mappings.NONE);
            List<String> troubled = new ArrayList<>();

            for (PackageNode node : build.graph().all()) {
                decoder.decode(node).exports().stream()
                        .filter(export ->
                                export.error() != null || !export.warnings().isEmpty())
                        .forEach(export -> troubled.add(export.path() + " " + export.error() + export.warnings()));
            }

            // The mappings were dumped from a game, which has none of the editor's classes.
            troubled.removeIf(line -> line.contains("CR_Fixture_EditorOnly") && line.contains("the mappings lack"));
            assertThat(troubled)
                    .allMatch(line -> line.contains("with no property list"))
                    .hasSize(3);
        }
    }

    @Test
    void withoutMappingsAnUnversionedPackageShowsItsExportsAndSaysWhatItLacksOnce() throws IOException {
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/IoStore/Unversioned")) {
            List<String> warnings = new ArrayList<>();
            var decoder = new ObjectDecoder(build.graph(), Mappings.NONE, null, warnings::add);

            DecodedPackage table = decoder.decode(build.graph().named("/Game/Fixtures/DataTables/DT_AllProperties"));
            DecodedPackage strings = decoder.decode(build.graph().named("/Game/Fixtures/StringTables/ST_Fixed"));

            assertThat(table.exports().get(0).classPath()).isEqualTo("/Script/Engine.DataTable");
            assertThat(table.exports().get(0).error()).contains("--mappings");
            assertThat(table.hasAllProperties()).isFalse();
            assertThat(new String(strings.json(), UTF_8)).contains("\"Greeting\": \"Hello from Frankfurt\"");
            assertThat(warnings).singleElement().asString().contains("--mappings");
        }
    }

    @Test
    void softPathsAndStringTablesNameTheirPackages() throws IOException {
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/IoStore/Tagged")) {
            DecodedPackage decoded = ObjectFixtures.decoder(build, Mappings.NONE)
                    .decode(build.graph().named("/Game/Fixtures/Properties/DA_AllProperties"));

            assertThat(decoded.hasAllProperties()).isTrue();
            assertThat(decoded.softPackages())
                    .containsExactly(
                            "/Game/Fixtures/DataTables/DT_AllProperties",
                            "/Game/Fixtures/Textures/T_BC6H",
                            "/Game/Fixtures/StringTables/ST_Fixed");
        }
    }

    @Test
    void anAssetOfAnAbsentPackageIsNamedIfItsHashConfirmsTheName() throws IOException {
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/IoStore/Tagged")) {
            DecodedPackage mesh = ObjectFixtures.decoder(build, Mappings.NONE)
                    .decode(build.graph().named("/Game/Fixtures/Meshes/SM_Fixture"));

            assertThat(build.graph().isPresent(build.graph().named("/Engine/EngineMaterials/WorldGridMaterial")))
                    .isFalse();
            assertThat(new String(mesh.json(), UTF_8))
                    .contains("\"/Engine/EngineMaterials/WorldGridMaterial.WorldGridMaterial\"");
        }
    }

    @Test
    void aTaggedTableHasItsRowsWithoutTheGlobalContainer() throws IOException {
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/IoStore/Tagged/Uncompressed")) {
            DecodedPackage table = ObjectFixtures.decoder(build, Mappings.NONE)
                    .decode(build.graph().named("/Game/Fixtures/DataTables/DT_AllProperties"));

            assertThat(new String(table.json(), UTF_8)).contains("\"RowStruct\": \"/Script/#", "\"Number\": 305419896");
        }
    }

    private static Stream<Expected> expected() throws IOException {
        return ObjectFixtures.table("values.tsv").stream()
                .map(row -> new Expected(row[0], row[1], row[2], row[3], row[4], row[6]));
    }

    private static List<String> mismatches(DecodedPackage decoded, List<Expected> rows) {
        Map<String, String> found = new HashMap<>();
        decoded.flatLines(line -> {
            int lastTab = line.lastIndexOf('\t');
            found.put(Names.fold(line.substring(0, lastTab)), line.substring(lastTab + 1));
        });
        List<String> wrong = new ArrayList<>();
        for (Expected row : rows) {
            String value = found.get(Names.fold(row.export + "\t" + row.object + "\t" + row.property));
            // The table leaves out the name of a package that does not state its own.
            if (!row.value.replaceFirst("^\"\\.", "\"" + decoded.name() + ".").equals(value)) {
                wrong.add(row + " is " + value + ": "
                        + decoded.exports().get(Integer.parseInt(row.export)).error());
            }
        }
        return wrong;
    }
}
