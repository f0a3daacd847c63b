package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.samples.SampleScriptObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a decoded build, through edits of its JSON, to a mod; and from several mods to one. */
class EditedJsonTest extends PackTestBase {
    private static final String TABLE = "G/Content/Data/DT_Weapons.uasset.json";
    private static final String STRINGS = "G/Content/Localization/de/Game.locres.json";

    private Path base;
    private Path usmap;

    @ParameterizedTest
    @CsvSource({"4.27, pak", "5.3, pak", "4.27, utoc", "5.0, utoc", "5.2, utoc", "5.3, utoc", "5.5, utoc", "5.8, utoc"})
    void anEditedTableBecomesAModOfTheGamesLayout(String engine, String format) throws IOException {
        game(engine, format);

        Path mod = mod(
                "Mod",
                TABLE,
                json -> json.replace("\"Damage\": 12", "\"Damage\": 14, \"Price\": 5")
                        .replace("SM_Pistol", "SM_Shotgun"));

        assertThat(rows(mod))
                .contains(
                        "@Rows[0].Value.Damage\t14",
                        "@Rows[0].Value.Price\t5",
                        "@Rows[1].Value.Mesh\t\"/Game/Weapons/SM_Shotgun.SM_Shotgun\"");
        assertThat(Run.pakfs("deps", SampleWeapons.TABLE, base, mod).succeeded().out())
                .contains("/Game/Weapons/SM_Shotgun");
        assertThat(names(mod)).anyMatch(name -> name.endsWith("_P." + format));
        Run.pakfs("check", base, mod).succeeded();
    }

    @Test
    void aWholeExtractedFolderGivesAModOfOnlyWhatWasEdited() throws IOException {
        game("5.5", "pak");
        Path edits = edits(
                "edits",
                STRINGS,
                json -> json.replace("Ende", "Schluss")
                        .replace("\"Quit\": {", "\"Help\": {\"text\": \"Hilfe\", \"source\": \"Help\"}, \"Quit\": {"));
        Files.writeString(edits.resolve(TABLE + "~"), "backup");
        Files.writeString(edits.resolve("G/Content/Data/.DT_Weapons.uasset.json.swp"), "swap");
        Files.createFile(edits.resolve("G/Content/.pakfs-1-deleted.Gone.uasset.json"));
        Files.createFile(edits.resolve("G/Content/.pakfs-1-deleted.Data"));
        Files.createFile(edits.resolve(".pakfs-1-lock"));

        Outcome outcome = run("pack", edits, "--base", base, "--mappings", usmap, "-o", at("Mod_P.pak"))
                .succeeded();

        assertThat(extracted(at("Mod_P.pak")).keySet()).containsExactly("G/Content/Localization/de/Game.locres");
        assertThat(outcome.err())
                .contains("backup or swap file", "and 1 more", "G/Content/Gone.uasset.json was deleted in the mount")
                .doesNotContain("Data was deleted");
        assertThat(Run.pakfs("cat", STRINGS, base, at("Mod_P.pak"), "--view", "decoded")
                        .out())
                .containsSubsequence(
                        "Los geht’s", "\"Help\"", "Hilfe", "\"sourceHash\": \"" + crcOfUtf32("Help"), "Schluss");
    }

    @Test
    void aMistakeIsNamedWithItsFileAndLineAndNothingIsWritten() throws IOException {
        game("5.5", "utoc");
        Path edits = edits("edits", TABLE, json -> json.replace("\"Damage\": 7", "\"Damag\": 7"));

        run("patch", base, edits, "--partial", "--mappings", usmap, "-o", at("Mod"))
                .failed(2, TABLE + ":40: ", "Pistol.Damag", "The nearest are Damage");
        assertThat(run("patch", base, edits, "--partial", "-o", at("Mod")).err())
                .containsSubsequence(TABLE, "give it with --mappings");

        assertThat(at("Mod")).doesNotExist();
    }

    @Test
    void anEditFromBeforeAnUpdateIsNoticed() throws IOException {
        game("5.5", "pak");
        Path edits = edits("edits", TABLE, json -> json.replace("\"Damage\": 7", "\"Damage\": 8"));
        Path update = mod("Update", TABLE, json -> json.replace("\"Damage\": 12", "\"Damage\": 10"));
        Files.move(
                update.resolve(names(update).get(0)), base.resolve(names(update).get(0)));

        run("patch", base, edits, "--partial", "--mappings", usmap, "-o", at("Mod"))
                .failed(2, "started from other values than the base has");
    }

    @Test
    void aFileThatCannotBeWrittenBackOrHasNoOriginalIsRefused() throws IOException {
        game("5.5", "pak");

        run(
                        "patch",
                        base,
                        folder("a", Map.of("G/Content/Data/DT_Weapons.uasset.png", "x")),
                        "--partial",
                        "-o",
                        at("Mod"))
                .failed(3, "can be written back");
        run("patch", base, folder("b", Map.of("G/Content/DT_Weapons.uasset.json", "{}")), "--partial", "-o", at("Mod"))
                .failed(2, "Move it beside G/Content/Data/DT_Weapons.uasset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pak", "utoc"})
    void modsThatChangeDifferentRowsMerge(String format) throws IOException {
        game("5.5", format);
        Path first = mod(
                "A",
                TABLE,
                json -> json.replace("\"Damage\": 12", "\"Damage\": 14")
                        .replace("\"Pistol\": {", "\"Knife\": {\"Damage\": 2}, \"Pistol\": {"));
        Path second = mod(
                "B",
                TABLE,
                json -> json.replace("\"Damage\": 7", "\"Damage\": 9").replace("SM_Rifle", "SM_Shotgun"));
        Path third = edits("C", STRINGS, json -> json.replace("Ende", "Schluss"));
        Path fourth = mod("D", STRINGS, json -> json.replace("Los geht’s", "Start"));

        String conflicts = Run.pakfs("conflicts", base, first, second, "--deep", "--mappings", usmap)
                .succeeded()
                .out();
        run("merge", base, first, second, third, fourth, "--mappings", usmap, "-o", at("All"))
                .succeeded();

        assertThat(conflicts).contains("change different values");
        assertThat(rows(at("All")))
                .contains(
                        "@Rows[0].Value.Damage\t14",
                        "@Rows[0].Value.Mesh\t\"/Game/Weapons/SM_Shotgun.SM_Shotgun\"",
                        "@Rows[1].Value.Damage\t9",
                        "@Rows[2].Key\t\"Knife\"");
        assertThat(Run.pakfs("cat", STRINGS, base, at("All"), "--view", "decoded")
                        .out())
                .contains("\"text\": \"Start\"", "Schluss");
    }

    @Test
    void aClashIsNamedAndTheHigherModWinsOnlyIfAsked() throws IOException {
        game("5.5", "pak");
        Path low = mod(
                "Low",
                TABLE,
                json -> json.replace("\"Damage\": 12", "\"Damage\": 14").replace("\"Damage\": 7", "\"Damage\": 9"));
        Path high = mod("High", TABLE, json -> json.replace("\"Damage\": 12", "\"Damage\": 99"));
        Files.move(high.resolve(names(high).get(0)), high.resolve("High_9_P.pak"));

        Outcome refused = run("merge", base, high, low, "--mappings", usmap, "-o", at("All"));
        Outcome conflicts = Run.pakfs("conflicts", base, high, low, "--deep", "--mappings", usmap, "--json");

        assertThat(refused.code()).isEqualTo(1);
        assertThat(refused.out()).containsSubsequence("Rifle.Damage: 12", "sets 14", "High_9_P sets 99");
        assertThat(refused.err()).contains("--higher-wins");
        assertThat(at("All")).doesNotExist();
        assertThat(conflicts
                        .json()
                        .getAsJsonArray()
                        .get(0)
                        .getAsJsonObject()
                        .get("clashes")
                        .toString())
                .contains("\"property\":\"Rifle.Damage\",\"base\":12");

        run("merge", base, high, low, "--mappings", usmap, "--higher-wins", "-o", at("All"))
                .succeeded();

        assertThat(rows(at("All"))).contains("@Rows[0].Value.Damage\t99", "@Rows[1].Value.Damage\t9");
    }

    @Test
    void theGamesOwnPatchIsWhatModsAreComparedWith() throws IOException {
        game("5.5", "pak");
        Path update = mod("Update", TABLE, json -> json.replace("\"Damage\": 12", "\"Damage\": 10"));
        Files.move(
                update.resolve(names(update).get(0)), base.resolve(names(update).get(0)));
        Path first = mod("A", TABLE, json -> json.replace("\"Damage\": 10", "\"Damage\": 50"));
        Path second = mod("B", TABLE, json -> json.replace("\"Damage\": 7", "\"Damage\": 9"));

        assertThat(Run.pakfs("conflicts", base, first, second, "--deep", "--mappings", usmap)
                        .out())
                .contains("change different values")
                .doesNotContain("clash");
    }

    @Test
    void modsThatAreInstalledAreNotTakenForTheBase() throws IOException {
        game("5.5", "pak");
        Path first = mod("A", TABLE, json -> json.replace("\"Damage\": 12", "\"Damage\": 14"));
        Path second = mod("B", TABLE, json -> json.replace("\"Damage\": 7", "\"Damage\": 9"));
        Path installed = Files.createDirectory(base.resolve("~mods"));
        Files.move(first.resolve(names(first).get(0)), installed.resolve("A_P.pak"));
        Files.move(second.resolve(names(second).get(0)), installed.resolve("B_P.pak"));

        run("merge", base, installed, "--mappings", usmap, "-o", at("All")).succeeded();

        Files.move(installed, at("uninstalled"));
        assertThat(rows(at("All"))).contains("@Rows[0].Value.Damage\t14", "@Rows[1].Value.Damage\t9");
    }

    @Test
    void theEnginesPatchedBuildIsEditedThoughItHasNoGlobalContainer() throws IOException {
        base = Needs.shared().resolve("fixtures/UE5_8/Patch/IoStore");
        usmap = Files.write(at("Game.usmap"), SampleWeapons.mappings(4));

        Path mod = mod(
                "Mod",
                "CUE4ParseFixtures/Content/PatchFixtures/DA_PatchTarget.uasset.json",
                json -> json.replace("Patch payload", "A longer text").replace("Patch_Target", "New_Name"));

        assertThat(Run.pakfs("show", "/Game/PatchFixtures/DA_PatchTarget", base, mod)
                        .out())
                .contains("/Script/#69aa880a097e65fe", "A longer text", "New_Name", "\"Integer\": 200");
        Run.pakfs("check", base, mod).succeeded();
    }

    @Test
    void aModsDeletionsAreNotMergedInSilence() throws IOException {
        game("5.5", "pak");
        Path deleting = Sample.at(temp, "Less_P.pak")
                .delete("G/Content/Weapons/SM_Shotgun.uasset")
                .file("G/A.ini", "a")
                .write();

        assertThat(run("merge", base, deleting, "-o", at("All")).succeeded().err())
                .contains("Less_P.pak also deletes files");
    }

    @Test
    void whatCannotBeDecodedClashesAsAWhole() throws IOException {
        game("5.5", "pak");
        Path first = mod("A", TABLE, json -> json.replace("\"Damage\": 12", "\"Damage\": 14"));
        Path second = mod("B", TABLE, json -> json.replace("\"Damage\": 7", "\"Damage\": 9"));

        Outcome withoutMappings = run("merge", base, first, second, "-o", at("All"));
        Outcome settings = run(
                "merge",
                base,
                folder("C", Map.of("G/Config/A.ini", "c")),
                folder("D", Map.of("G/Config/A.ini", "d")),
                "-o",
                at("All"));

        assertThat(withoutMappings.out()).contains("the whole file", "--mappings");
        assertThat(settings.out()).contains("G/Config/A.ini: 1 clash", "brings its own version");
        assertThat(List.of(withoutMappings.code(), settings.code())).containsOnly(1);
    }

    /** An unversioned game with a table of weapons. One in IoStore is converted from the pak, and has its own global container. */
    private void game(String engine, String format) throws IOException {
        base = Files.createDirectory(at("Paks"));
        usmap = Files.write(at("Game.usmap"), SampleWeapons.mappings(4));
        EngineVersion version = EngineVersion.named(engine).orElseThrow();
        Path pak = SampleWeapons.addTo(Sample.at(format.equals("pak") ? base : temp, "Game.pak"), version, true)
                .file(STRINGS.replace(".json", ""), SampleDataFiles.locres(3))
                .write();
        if (format.equals("utoc")) {
            pack(pak, "--engine", engine, "-o", base.resolve("Game.utoc"));
            SampleScriptObjects.write(
                    base,
                    version,
                    List.of(
                            "/Script/Engine",
                            "/Script/Engine.DataTable",
                            "/Script/Engine.StaticMesh",
                            "/Script/Shooter",
                            SampleWeapons.ROW_STRUCT));
        }
    }

    private Path edits(String name, String file, UnaryOperator<String> change) throws IOException {
        Run.pakfs("extract", base, "--view", "decoded", "--mappings", usmap, "-o", at(name))
                .succeeded();
        Files.writeString(at(name).resolve(file), change.apply(Files.readString(at(name).resolve(file))));
        return at(name);
    }

    private Path mod(String name, String file, UnaryOperator<String> change) throws IOException {
        run("patch", base, edits(name + "-edits", file, change), "--partial", "--mappings", usmap, "-o", at(name))
                .succeeded();
        return at(name);
    }

    /** The property and value of each flat row of the table. */
    private List<String> rows(Path mod) {
        return Run.pakfs("show", SampleWeapons.TABLE, base, mod, "--mappings", usmap, "--flat")
                .succeeded()
                .lines()
                .stream()
                .map(line -> line.split("\t", 3)[2])
                .toList();
    }

    private static String crcOfUtf32(String text) {
        var crc = new CRC32();
        crc.update(text.getBytes(Charset.forName("UTF-32LE")));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
