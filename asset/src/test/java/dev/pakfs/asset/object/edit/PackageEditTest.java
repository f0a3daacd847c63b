package dev.pakfs.asset.object.edit;

import static dev.pakfs.samples.SampleObjects.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.ExportDependencies.Kind;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Edits of a table of weapons, made as a user makes them: in the text of its JSON. */
class PackageEditTest {
    private static final String RIFLE_MESH = "\"Mesh\": \"/Game/Weapons/SM_Rifle.SM_Rifle\"";

    @TempDir
    Path temp;

    private final List<String> notes = new ArrayList<>();
    private EngineVersion engine = EngineVersion.UE5_5;
    private boolean unversioned = true;
    private Mappings mappings;
    private SampleObjects other;

    PackageEditTest() throws PakfsException {
        mappings = Mappings.parse(SampleWeapons.mappings(4), "mappings");
    }

    static Stream<Arguments> everyEngineAndKindOfList() {
        return Stream.of(EngineVersion.values())
                .flatMap(engine -> Stream.of(Arguments.of(engine, false), Arguments.of(engine, true)));
    }

    @ParameterizedTest
    @MethodSource("everyEngineAndKindOfList")
    void everyKindOfEditReadsBack(EngineVersion engine, boolean unversioned) throws IOException {
        this.engine = engine;
        this.unversioned = unversioned;

        List<String> lines = readBack(edit(json -> json.replace("\"Damage\": 12", "\"Price\": 99, \"Damage\": 14")
                .replaceFirst("\"Ranged\"", "\"Thrown\"")
                .replace("The Rifle", "Größer")
                .replace(RIFLE_MESH, "\"Mesh\": \"/Game/Weapons/SM_Shotgun.SM_Shotgun\"")
                .replaceFirst("\"Gun\",", "\"New_3\", \"Gun\",")
                .replace("\"Rifle\": {", "\"Knife\": {\"Weight\": 0.25, \"Ammo\": {}}, \"Rifle\": {")));

        assertThat(lines)
                .contains(
                        "@Rows\t3",
                        "@Rows[0].Key\t\"Knife\"",
                        "@Rows[0].Value.Weight\t0.25",
                        "@Rows[1].Value.Damage\t14",
                        "@Rows[1].Value.Price\t99",
                        "@Rows[1].Value.Kind\t\"Thrown\"",
                        "@Rows[1].Value.Label.Source\t\"Größer\"",
                        "@Rows[1].Value.Mesh\t\"/Game/Weapons/SM_Shotgun.SM_Shotgun\"",
                        "@Rows[1].Value.Tags[0]\t\"New_3\"",
                        "@Rows[2].Value.Damage\t7");
        assertThat(notes).isEmpty();
    }

    @Test
    void aNewReferenceIsImportedWithItsPackageAndLoadedFirst() throws IOException {
        CookedPackage made =
                edit(json -> json.replace(RIFLE_MESH, "\"Mesh\": \"/game/weapons/sm_shotgun.sm_shotgun\""));

        PackageHeader header = made.header();
        PackageHeader.Import added = header.imports().get(header.imports().size() - 1);
        assertThat(header.chain(added.target())).containsExactly("/Game/Weapons/SM_Shotgun", "SM_Shotgun");
        assertThat(added.classPath()).isEqualTo("/Script/Engine.StaticMesh");
        assertThat(ExportDependencies.of(made).get(0).list(Kind.CREATE_BEFORE_SERIALIZE))
                .containsExactly(added.target().packageIndex());
    }

    @Test
    void aChangeOfOneNumberChangesOneByte() throws IOException {
        SampleObjects table = SampleWeapons.table(engine, true, SampleWeapons.RIFLE_AND_PISTOL);

        byte[] edited = bytesOf(edit(json -> json.replace("\"Damage\": 12", "\"Damage\": 14")));

        byte[] original = table.bytes(table.uasset(), table.uexp());
        assertThat(edited).hasSameSizeAs(original);
        assertThat(IntStream.range(0, original.length).filter(i -> edited[i] != original[i]))
                .hasSize(1);
    }

    @Test
    void jsonAsEditorsSaveItGivesTheSameBytes() throws IOException {
        UnaryOperator<String> change = json -> json.replace("\"Damage\": 12", "\"Damage\": 14");
        byte[] plain = bytesOf(edit(change));

        for (UnaryOperator<String> saved : List.<UnaryOperator<String>>of(
                json -> "\uFEFF" + json.replace("\n", "\r\n"),
                json -> json.replaceAll("\n *", ""),
                json -> json.replace("  ", "\t"),
                json -> json.replace("14", "14.0")
                        .replace("\"Y\": 0.0", "\"Y\": 0")
                        .replace("3.5", "35e-1"),
                json -> json.replace("\"Bullet\": 30", "\"Bullet\": 30, // enough\n"),
                PackageEditTest::withSortedKeys)) {
            assertThat(bytesOf(edit(json -> saved.apply(change.apply(json.replaceFirst(",\n  \"checksum.*", ""))))))
                    .isEqualTo(plain);
        }
    }

    @Test
    void rowsAreReorderedByMovingThem() throws IOException {
        List<String> lines = readBack(edit(json -> json.replace("\"Rifle\": {", "\"x\": {")
                .replace("\"Pistol\": {", "\"Rifle\": {")
                .replace("\"x\"", "\"Pistol\"")));

        assertThat(lines).contains("@Rows[0].Key\t\"Pistol\"", "@Rows[1].Key\t\"Rifle\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "Damage": 12,       | "Damage": 12        | a.json:14: this is not valid JSON
            "Damage": 12        | "Damge": 12         | a.json:13: exports[0].rows.Rifle.Damge: WeaponRow has no such property. The nearest are Damage,
            "Damage": 12        | "Damage": 2147483648 | Rifle.Damage: 2147483648 is out of range for the type Int. Write a number from -2147483648 to 2147483647.
            "Damage": 12        | "Damage": 12.5      | 12.5 is no whole number
            "Damage": 12        | "Damage": 1e999999999 | is out of range
            "Damage": 12        | "Damage": "12"      | this is a string, but must be a number
            "Damage": 12        | "Damage": 1, "Damage": 2 | this key is given twice
            "Weight": 3.5       | "Weight": 1e39      | 1e39 is out of range for a Float
            "Ranged"            | "Range"             | EWeaponKind has no value Range. The nearest are Ranged,
            "X": 1.5            | "Q": 1.5            | Muzzle.Q: there is no such member. The nearest are X, Y, Z
            SM_Rifle.SM_Rifle", | SM_Rifl.SM_Rifl",   | the build has no package /Game/Weapons/SM_Rifl. The nearest are /Game/Weapons/SM_Rifle
            SM_Rifle.SM_Rifle", | SM_Rifle.Other",    | has no such object. The nearest are /Game/Weapons/SM_Rifle.SM_Rifle
            SM_Rifle.SM_Rifle", | SM_Rifle",          | as in /Game/Weapons/SM_Rifle.SM_Rifle
            "Icon": "/Game      | "Icon": "/Gone      | Rifle.Icon: the build has no package /Gone/Weapons/SM_Rifle
            "Pistol": {         | "RIFLE": {          | this key is given twice (names are compared without case)
            "rows"              | "Rows"              | exports[0].Rows: there is no such member. The nearest are rows
            Engine.DataTable    | Engine.Actor        | exports[0].class: this is only shown
            "/Game/Data/DT_Weapons" | "/Game/Data/DT_Mine" | an edit cannot copy or rename a package
            "v": 1              | "v": 2              | this pakfs reads JSON of version 1
            """)
    void aMistakeIsRefusedWithItsPlaceAndTheNearestNames(String text, String mistake, String message) {
        for (boolean kind : List.of(false, true)) {
            unversioned = kind;
            assertThatThrownBy(() -> edit(json -> json.replaceFirst(Pattern.quote(text), mistake)))
                    .isInstanceOf(PakfsException.class)
                    .hasMessageStartingWith("a.json:")
                    .hasMessageContaining(message);
        }
    }

    @Test
    void anEditOfAnOlderBaseIsNoticed() {
        assertThatThrownBy(() -> edit(json -> json.replace("\"Damage\": 12", "\"Damage\": 14")
                        .replaceFirst("\"checksum\": \"\\w+\"", "\"checksum\": \"00000000\"")))
                .hasMessageContaining("the edit started from other values than the base has");
    }

    @Test
    void aTaggedTableNeedsMappingsOnlyForAPropertyThatItNeverStores() throws IOException {
        unversioned = false;
        mappings = Mappings.NONE;

        List<String> lines = readBack(edit(
                json -> json.replace("\"Rifle\": {", "\"Knife\": {\"Damage\": 3, \"Kind\": \"Melee\"}, \"Rifle\": {")));

        assertThat(lines).contains("@Rows[0].Value.Damage\t3", "@Rows[0].Value.Kind\t\"Melee\"");
        assertThat(notes).singleElement().asString().contains("Melee is written unchecked");
        assertThatThrownBy(() -> edit(json -> json.replace("\"Damage\": 12", "\"Price\": 12")))
                .hasMessageContaining("give --mappings");
    }

    @Test
    void aLargeIntegerThatAToolRoundedKeepsItsValue() throws IOException {
        other = new SampleObjects("/Game/A", engine, false);
        byte[] ticks = new ByteWriter().i64(1234605616436508552L).toArray();
        other.export(
                "A",
                "/Script/Engine.Thing",
                other.bytes(other.tag("Id", "Int64", ticks), other.tag("N", "Int", other.bytes(1)), "None"),
                hex(""));

        assertThat(readBack(edit(json -> json.replace("508552", "508700").replace("\"N\": 1", "\"N\": 2"))))
                .containsExactly("Id\t1234605616436508552", "N\t2");
        assertThat(readBack(edit(json -> json.replace("508552", "508553")))).contains("Id\t1234605616436508553");
    }

    @Test
    void theFileOffsetOfAnInlinePayloadMovesWithIt() throws IOException {
        CookedPackage made = editBeforeTail(position -> new ByteWriter()
                .i32(0x48)
                .i32(2)
                .i32(2)
                .i64(position + 20)
                .u8(7)
                .u8(7)
                .toArray());

        byte[] file = bytesOf(made);
        int payload = file.length - 4 - 2;
        assertThat(ByteReader.i64(file, payload - 8)).isEqualTo(payload);
    }

    @Test
    void theEndOfAUe4TexturesFormatMovesWithIt() throws IOException {
        // Name 1 is the pixel format. The position after it is that of the name None, which ends the export.
        byte[] file = bytesOf(editBeforeTail(position ->
                new ByteWriter().i64(1).i64(position + 26).zeros(10).i64(0).toArray()));

        int none = file.length - 4 - 8;
        assertThat(ByteReader.i64(file, none - 10 - 8)).isEqualTo(none);
    }

    @Test
    void anOffsetIntoABulkFileKeepsThePositionThatItCountsFrom() throws IOException {
        CookedPackage made = editBeforeTail(position ->
                new ByteWriter().i32(0x501).i32(64).i32(64).i64(-position - 20).toArray());

        byte[] file = bytesOf(made);
        long start = ((LegacyHeader) made.header()).summary().get(SummaryField.BULK_DATA_START);
        assertThat(start + ByteReader.i64(file, file.length - 4 - 8)).isZero();
    }

    @Test
    void aFileOffsetThatIsNotUnderstoodMustNotMove() {
        assertThatThrownBy(() -> editBeforeTail(position ->
                        new ByteWriter().i32(-1).i64(position + 15).zeros(3).toArray()))
                .hasMessageContaining("cannot be made safely", "holds a position in the file");
    }

    /** Lengthens a string of a UE4 package whose native data depends on where in the file it starts. */
    private CookedPackage editBeforeTail(IntFunction<byte[]> tailAt) throws IOException {
        IntFunction<SampleObjects> sample = position -> {
            var made = new SampleObjects("/Game/A", EngineVersion.UE4_27, false);
            made.bytes("PF_G8");
            return made.export(
                    "A",
                    "/Script/Engine.Thing",
                    made.bytes(made.tag("S", "Str", SampleObjects.string("short")), "None"),
                    tailAt.apply(position));
        };
        other = sample.apply(
                sample.apply(0).uasset().length + sample.apply(0).uexp().length - 4 - tailAt.apply(0).length);
        return edit(json -> json.replace("short", "much longer"));
    }

    private FixtureBuild build() throws IOException {
        Sample pak = Sample.at(Files.createTempDirectory(temp, "base"), "a.pak");
        return new FixtureBuild(
                (other != null ? other.addTo(pak) : SampleWeapons.addTo(pak, engine, unversioned)).write());
    }

    private String packageName() {
        return other != null ? "/Game/A" : SampleWeapons.TABLE;
    }

    private CookedPackage edit(UnaryOperator<String> change) throws IOException {
        try (FixtureBuild build = build()) {
            ObjectDecoder decoder = ObjectFixtures.decoder(build, mappings);
            PackageNode node = build.graph().named(packageName());
            byte[] json =
                    change.apply(new String(decoder.decode(node).json(), UTF_8)).getBytes(UTF_8);
            PackageEdit edit = PackageEdit.of(
                            json, "a.json", new PackageEdit.Base(decoder, node, build.graph(), List.of(), notes::add))
                    .orElseThrow();
            CookedPackage made = CookedPackage.read(Content.of(edit.header()), Content.of(edit.exportData()), "made");
            edit.verify(decoder.decode(node, made));
            return made;
        }
    }

    /** The property and value of each flat line. */
    private List<String> readBack(CookedPackage made) throws IOException {
        try (FixtureBuild build = build()) {
            List<String> lines = new ArrayList<>();
            ObjectFixtures.decoder(build, mappings)
                    .decode(build.graph().named(packageName()), made)
                    .flatLines(line -> lines.add(line.split("\t", 3)[2]));
            return lines;
        }
    }

    private static byte[] bytesOf(CookedPackage made) throws PakfsException {
        return new ByteWriter()
                .bytes(made.header().write())
                .bytes(made.exportData().bytes(0, (int) made.exportData().size()))
                .toArray();
    }

    /** As {@code jq --sort-keys} saves a file. It puts Pistol before Rifle. */
    private static String withSortedKeys(String json) {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            return withSortedKeys(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String withSortedKeys(JsonParser parser) throws IOException {
        JsonToken start = parser.currentToken();
        if (start.isScalarValue()) {
            return start == JsonToken.VALUE_STRING ? '"' + parser.getText() + '"' : parser.getText();
        }
        boolean isObject = start == JsonToken.START_OBJECT;
        Collection<String> parts = isObject ? new TreeSet<>() : new ArrayList<>();
        while (!parser.nextValue().isStructEnd()) {
            parts.add((isObject ? '"' + parser.currentName() + "\":" : "") + withSortedKeys(parser));
        }
        return (isObject ? "{" : "[") + String.join(",", parts) + (isObject ? "}" : "]");
    }
}
