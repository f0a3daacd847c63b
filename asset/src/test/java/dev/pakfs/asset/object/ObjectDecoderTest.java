package dev.pakfs.asset.object;

import static dev.pakfs.samples.SampleObjects.hex;
import static dev.pakfs.samples.SampleObjects.string;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Packages made by hand, for the engine versions, the rare forms and the damage that no real file at hand has. */
class ObjectDecoderTest {
    @TempDir
    Path temp;

    static Stream<Arguments> everyEngineAndKindOfList() {
        return Stream.of(EngineVersion.values())
                .flatMap(engine -> Stream.of(Arguments.of(engine, false), Arguments.of(engine, true)));
    }

    @ParameterizedTest
    @MethodSource("everyEngineAndKindOfList")
    void aTableHasTheSameJsonInEveryEngineVersion(EngineVersion engine, boolean unversioned) throws IOException {
        SampleObjects table = SampleWeapons.table(engine, unversioned, List.of(new SampleWeapons.Weapon("Rifle", 12)));

        assertThat(new String(decode(table, SampleWeapons.TABLE).json(), UTF_8)).isEqualTo("""
                        {
                          "v": 1,
                          "package": "/Game/Data/DT_Weapons",
                          "exports": [
                            {
                              "name": "DT_Weapons",
                              "class": "/Script/Engine.DataTable",
                              "properties": {
                                "RowStruct": "/Script/Shooter.WeaponRow"
                              },
                              "rows": {
                                "Rifle": {
                                  "Damage": 12,
                                  "Weight": 3.5,
                                  "bAutomatic": true,
                                  "Kind": "Ranged",
                                  "Label": {
                                    "Flags": 0,
                                    "History": 0,
                                    "Namespace": "Weapons",
                                    "Key": "Rifle",
                                    "Source": "The Rifle"
                                  },
                                  "Mesh": "/Game/Weapons/SM_Rifle.SM_Rifle",
                                  "Icon": "/Game/Weapons/SM_Rifle.SM_Rifle",
                                  "Muzzle": {
                                    "X": 1.5,
                                    "Y": 0.0,
                                    "Z": -2.0
                                  },
                                  "Tags": [
                                    "Gun",
                                    "Tier_2"
                                  ],
                                  "Ammo": {
                                    "Bullet": 30
                                  }
                                }
                              }
                            }
                          ],
                          "checksum": "0b84aac9"
                        }
                        """);
    }

    @Test
    void aTaggedValueThatCannotBeDecodedCostsOnlyItself() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE5_5);

        DecodedExport export = exportOf(
                sample,
                sample.tag("Own", "Struct GameThing", hex("010203")),
                sample.tag("After", "Int", sample.bytes(5)));

        assertThat(JsonOutput.compact(export.properties()))
                .isEqualTo("{\"Own\":{\"@undecoded\":\"010203\"},\"After\":5}");
        assertThat(export.warnings())
                .singleElement()
                .asString()
                .startsWith("Own: ")
                .endsWith("It shows as bytes.");
    }

    @Test
    void aDamagedExportCostsOnlyItselfAndKeepsWhatCameBefore() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE4_27);
        sample.export(
                "Bad",
                "/Script/Engine.Thing",
                sample.bytes(sample.tag("First", "Int", sample.bytes(1)), 9999, 0),
                hex(""));
        sample.export("Good", "/Script/Engine.Thing", sample.bytes("None"), hex("aabbcc"));

        List<String> lines = new ArrayList<>();
        decode(sample, "/Game/A").flatLines(lines::add);

        assertThat(lines)
                .containsExactly(
                        "0\tBad\tFirst\t1",
                        "0\tBad\t@Error\t\"it refers to name 9999, which the package does not list."
                                + " The package is damaged, or the game stores this in its own way.\"",
                        "1\tGood\t@UndecodedBytes\t3");
    }

    @Test
    void theStructOfAnOldMapIsGuessedOpenly() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE4_27);

        DecodedExport export =
                exportOf(sample, sample.tag("Cells", "Map Name Struct", sample.bytes(0, 1, "A", 70000, 80000)));

        assertThat(JsonOutput.compact(export.properties())).isEqualTo("{\"Cells\":{\"A\":{\"X\":70000,\"Y\":80000}}}");
        assertThat(export.warnings())
                .singleElement()
                .asString()
                .contains("Cells", "Map<Name, IntPoint> is a guess", "--mappings");
    }

    @Test
    void valuesThatJsonLacksHaveASpelling() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE5_3);

        DecodedExport export = exportOf(
                sample,
                sample.tag(
                        "Floats",
                        "Array Float",
                        sample.bytes(5, 0x7FC00001, 0xFF800000, 0x7F7FFFFF, 0x3727C5AC, 0x4CBEBC20)),
                sample.tag("Huge", "UInt64", sample.bytes(-1, -1)),
                sample.tag("Twice", "Map Name Int", sample.bytes(0, 2, "A", 1, "A", 2)),
                sample.tag("Without", "Set Int", sample.bytes(1, 7, 1, 8)),
                sample.tag("Huge", "Str", string("again")));

        assertThat(JsonOutput.compact(export.properties()))
                .isEqualTo(
                        "{\"Floats\":[\"NaN\",\"-Infinity\",3.4028235e+38,1e-05,100000000.0],\"Huge\":18446744073709551615,"
                                + "\"Twice\":[{\"Key\":\"A\",\"Value\":1},{\"Key\":\"A\",\"Value\":2}],"
                                + "\"Without\":{\"@removed\":[7],\"@elements\":[8]},\"Huge#2\":\"again\"}");
    }

    @Test
    void aNativeStructIsKnownInAnyLetterCase() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE4_27);

        DecodedExport export = exportOf(sample, sample.tag("At", "Struct vector2d", sample.bytes(0x3F800000, 0)));

        assertThat(JsonOutput.compact(export.properties())).isEqualTo("{\"At\":{\"X\":1.0,\"Y\":0.0}}");
    }

    @Test
    void aStringMayBeLongerThanAName() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE5_3);
        String text = "é".repeat(100_000);

        assertThat(exportOf(sample, sample.tag("Source", "Str", string(text)))
                        .properties()
                        .get("Source"))
                .contains(new Value.Str(text));
    }

    @Test
    void nestingIsLimited() throws IOException {
        SampleObjects sample = tagged(EngineVersion.UE4_27);
        byte[] nested = sample.tag("Leaf", "Int", sample.bytes(1));
        for (int depth = 0; depth < 300; depth++) {
            nested = sample.tag("In", "Struct Node", sample.bytes(nested, "None"));
        }

        assertThat(exportOf(sample, nested).warnings())
                .singleElement()
                .asString()
                .contains("nested over 100 deep");
    }

    @Test
    void aZeroedSlotIsAStoredValueAndASkippedOneIsNot() throws IOException {
        var sample = new SampleObjects("/Game/A", EngineVersion.UE5_8, true);
        // Damage is skipped. Of the next seven, all but Weight are marked as zero.
        sample.export("A", SampleWeapons.ROW_STRUCT, hex("810f 7e 0000803f"), hex(""));

        assertThat(JsonOutput.compact(decode(sample, "/Game/A").exports().get(0).properties()))
                .isEqualTo("{\"Weight\":1.0,\"bAutomatic\":false,\"Kind\":\"Melee\","
                        + "\"Label\":{\"Flags\":0,\"History\":0,\"Namespace\":\"\",\"Key\":\"\",\"Source\":\"\"},"
                        + "\"Mesh\":null,\"Icon\":\"\",\"Muzzle\":{\"X\":0.0,\"Y\":0.0,\"Z\":0.0}}");
    }

    @ParameterizedTest
    @CsvSource({
        "WeaponRow, 2003 00000000, 'it stores property number 32, which WeaponRow does not have. Check that the mappings are of this build.'",
        "WeaponRow, 0203 07, 'bAutomatic: a bool has the value 7. Check that the mappings are of this build.'",
        "Other, 0003 00000000, 'the mappings lack Other. Give mappings that were dumped from this build.'"
    })
    void wrongMappingsAreNamedAsTheCause(String type, String properties, String error) throws IOException {
        var sample = new SampleObjects("/Game/A", EngineVersion.UE5_8, true)
                .export("A", "/Script/Shooter." + type, hex(properties), hex(""));

        assertThat(decode(sample, "/Game/A").exports().get(0).error()).isEqualTo(error);
    }

    @ParameterizedTest
    @EnumSource(names = {"UE4_27", "UE5_3", "UE5_8"})
    void aRowStructIsReadFromThePackageThatDefinesIt(EngineVersion engine) throws IOException {
        var struct = new SampleObjects("/Game/S_Row", engine, true);
        byte[] field = struct.bytes(
                "IntProperty",
                "Count_2_AB",
                new byte[engine == EngineVersion.UE5_8 ? 0 : 4],
                1,
                4,
                new byte[10],
                "None",
                hex("00"));
        struct.export(
                "S_Row",
                "/Script/Engine.UserDefinedStruct",
                hex("0001"),
                struct.bytes(0, 0, 1, field, 0, 0, 0, hex("0003"), 9));
        var table = new SampleObjects("/Game/A", engine, true);
        table.export(
                "A",
                "/Script/Engine.DataTable",
                table.bytes(hex("0003"), table.object("/Game/S_Row.S_Row")),
                table.bytes(1, "Row", hex("0003"), 42));

        DecodedExport alone = decode(table, "/Game/A").exports().get(0);
        DecodedExport together = decode(table, "/Game/A", struct).exports().get(0);

        assertThat(alone.error()).contains("/Game/S_Row.S_Row is in neither a readable package nor the mappings");
        assertThat(JsonOutput.compact(together.tail())).isEqualTo("{\"rows\":{\"Row\":{\"Count_2_AB\":42}}}");
    }

    @Test
    void aVersionThatTheHeaderLeavesOpenIsSettledByWhatParses() throws IOException {
        // The summaries of 5.2 and 5.3 are alike, but only 5.2 has a byte before an InstancedStruct.
        SampleObjects sample = tagged(EngineVersion.UE5_2);
        byte[] value = sample.bytes(hex("00"), sample.object("/Script/CoreUObject.IntPoint"), 8, 3, 4);

        DecodedExport export = exportOf(sample, sample.tag("Any", "Struct InstancedStruct", value));

        assertThat(JsonOutput.compact(export.properties()))
                .isEqualTo("{\"Any\":{\"Type\":\"/Script/CoreUObject.IntPoint\",\"Value\":{\"X\":3,\"Y\":4}}}");
        assertThat(export.layout().engines()).containsExactly(EngineVersion.UE5_2);
    }

    @Test
    void aStatedVersionThatTheHeaderContradictsIsPointedOut() throws IOException {
        try (var build = new FixtureBuild(SampleWeapons.addTo(Sample.at(temp, "a.pak"), EngineVersion.UE5_1, false)
                .write())) {
            var decoder = new ObjectDecoder(build.graph(), Mappings.NONE, EngineVersion.UE5_0, warning -> {});

            assertThat(decoder.decode(build.graph().named(SampleWeapons.TABLE)).warnings())
                    .containsExactly("It is read as UE 5.0 because of --engine, but its header is of UE 5.1.");
        }
    }

    private static SampleObjects tagged(EngineVersion engine) {
        return new SampleObjects("/Game/A", engine, false);
    }

    private DecodedExport exportOf(SampleObjects sample, byte[]... tags) throws IOException {
        sample.export("A", "/Script/Engine.Thing", sample.bytes(sample.bytes((Object[]) tags), "None"), hex(""));
        return decode(sample, "/Game/A").exports().get(0);
    }

    private DecodedPackage decode(SampleObjects sample, String name, SampleObjects... others) throws IOException {
        Sample pak = sample.addTo(Sample.at(temp, others.length + ".pak"));
        Stream.of(others).forEach(other -> other.addTo(pak));
        try (var build = new FixtureBuild(pak.write())) {
            return ObjectFixtures.decoder(build, Mappings.parse(SampleWeapons.mappings(4), "mappings"))
                    .decode(build.graph().named(name));
        }
    }
}
