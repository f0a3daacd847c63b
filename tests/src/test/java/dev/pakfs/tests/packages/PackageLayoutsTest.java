package dev.pakfs.tests.packages;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SampleNameTable;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layouts of which we have no engine-written sample, on headers that are built here. */
public class PackageLayoutsTest extends PackageTestBase {
    private static final SamplePackage MAP = new SamplePackage(
            "/Game/Map_2",
            List.of("/Game/Rock_01.Rock_01", "/Game/Tree_7.Tree_7"),
            List.of("Map_2", "Set_日本語", "Model_0"));
    private static final List<SamplePackage> ALL =
            List.of(MAP, SamplePackage.of("/Game/Rock_01"), SamplePackage.of("/Game/Tree_7"));

    @ParameterizedTest
    @EnumSource(SampleZenHeader.class)
    void everyZenLayoutIsToldFromItsBytes(SampleZenHeader layout) {
        writeGlobal(layout == SampleZenHeader.UE4_26);
        for (boolean versioned : List.of(false, true)) {
            Sample store = sample("a.utoc").layout(IoStoreWriter.Layout.of(layout == SampleZenHeader.UE4_26 ? 3 : 5));
            ALL.forEach(cooked -> store.add(cooked, layout.write(cooked, versioned)));
            store.write();

            assertTables(-1);
        }
    }

    @ParameterizedTest
    @EnumSource(SampleLegacyHeader.class)
    void everyLegacyLayoutIsToldFromItsBytes(SampleLegacyHeader layout) {
        for (boolean versioned : List.of(false, true)) {
            Sample pak = sample("a.pak");
            ALL.forEach(cooked -> pak.file(SamplePackage.path(cooked.name()), layout.write(cooked, versioned)));
            pak.write();

            assertTables(-2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 2, 3, 4, 5})
    void everyContainerHeaderGivesImportsRedirectsAndWhatElseItHas(int version) {
        boolean ue4 = version <= 0;
        Sample store = sample("a.utoc").layout(IoStoreWriter.Layout.of(ue4 ? 3 : 5));
        for (String name : List.of("A", "B", "New", "Soft", "Spare", "L10N/de/B")) {
            store.file("G/Content/" + name + ".uasset", "never opened");
        }
        ChunkId id = (ue4 ? ChunkTypes.UE4 : ChunkTypes.UE5).containerHeader(CityHash.id("a"));
        store.chunk(id, null, Content.of(containerHeader(version))).write();

        assertThat(Run.pakfs("deps", "/Game/A", paks).lines()).containsExactly("/Game/B", "/Game/New");
        assertThat(Run.pakfs("which", "/Game/Old", paks, "--json").out()).contains("New.uasset");
        assertThat(Run.pakfs("info", paks).out())
                .contains("6 (header version " + Math.max(0, version), "1 localized, 1 redirected");
        Outcome unused = Run.pakfs("unused", paks, "--root", "/Game/A");
        assertThat(unused.lines())
                .isEqualTo(version >= 4 ? List.of("/Game/Spare") : List.of("/Game/Soft", "/Game/Spare"));
        assertThat(unused.err().contains("soft references are not recorded in a.utoc"))
                .isEqualTo(version < 4);
        assertThat(Run.pakfs("why", "/Game/Soft", paks, "--root", "/Game/A").out())
                .isEqualTo(version >= 4 ? "/Game/A\n/Game/Soft  (soft reference)\n" : "");
    }

    private void assertTables(int classIndex) {
        JsonObject map = JsonParser.parseString(
                        Run.pakfs("inspect", "/game/map_2", paks, "--json").quietly())
                .getAsJsonObject();
        JsonElement exports = map.get("exports");

        assertThat(map.get("name").getAsString()).isEqualTo("/Game/Map_2");
        assertThat(field(map.get("importedPackages"), "name")).containsExactly("/Game/Rock_01", "/Game/Tree_7");
        assertThat(field(map.get("imports"), "path")).containsAll(MAP.imports());
        assertThat(field(exports, "path"))
                .containsExactly("/Game/Map_2.Map_2", "/Game/Map_2.Map_2:Set_日本語", "/Game/Map_2.Map_2:Model_0");
        assertThat(field(exports, "class")).containsOnly("/Script/Engine.Texture2D");
        assertThat(field(exports, "classIndex")).containsOnly(String.valueOf(classIndex));
        assertThat(field(exports, "outerIndex")).containsExactly("0", "1", "1");
        assertThat(field(exports, "size")).containsExactly("100", "101", "102");
        assertThat(Run.pakfs("check", paks).quietly()).isEqualTo("3 packages checked, 0 missing\n");
    }

    /** An entry may come before its outer. */
    private void writeGlobal(boolean ue4) {
        var names = new SampleNameTable();
        long engine = SampleZenHeader.script("/Script/Engine");
        var rows = new ByteWriter().i32(2);
        rows.bytes(names.reference("Texture2D"))
                .i64(SampleZenHeader.script("/Script/Engine/Texture2D"))
                .i64(engine)
                .i64(-1);
        rows.bytes(names.reference("/Script/Engine")).i64(engine).i64(-1).i64(-1);
        Sample global = sample("global.utoc").layout(IoStoreWriter.Layout.of(ue4 ? 3 : 5));
        if (ue4) {
            global.chunk(ChunkId.of(0, 7), null, Content.of(rows.toArray()))
                    .chunk(ChunkId.of(0, 8), null, Content.of(names.split()));
        } else {
            global.chunk(
                    ChunkId.of(0, 5),
                    null,
                    Content.of(new ByteWriter()
                            .bytes(SampleNameTable.batch(names.names()))
                            .bytes(rows.toArray())
                            .toArray()));
        }
        global.write();
    }

    /** A imports B and Old, which is now New, and names Soft. Version -1 stands for UE4's short rows. */
    public static byte[] containerHeader(int version) {
        List<String> listed = List.of("A", "B", "New", "Soft", "Spare", "L10N/de/B");
        int rowSize = version == 0 ? 32 : version == 1 || version == 2 ? 24 : 16;
        int view = version == 0 ? 24 : version < 3 ? 8 : 0;
        var out = version <= 0
                ? new ByteWriter().i64(CityHash.id("a")).i32(6).i32(0).i32(8).i64(NameBatch.ALGORITHM)
                : new ByteWriter()
                        .i32(0x496F436E)
                        .i32(version)
                        .i64(CityHash.id("a"))
                        .littleEndian(6, version == 1 ? 4 : 0);
        out.i32(6);
        listed.forEach(name -> out.i64(id(name)));
        out.i32(6 * rowSize + 16)
                .zeros(view)
                .i32(2)
                .i32(6 * rowSize - view)
                .zeros(6 * rowSize - view - 8)
                .i64(id("B"))
                .i64(id("Old"));
        if (version <= 0) {
            return out.i32(1)
                    .string("de")
                    .i32(1)
                    .i64(id("B"))
                    .i64(id("L10N/de/B"))
                    .i32(1)
                    .i64(id("Old"))
                    .i64(id("New"))
                    .toArray();
        } else if (version >= 2) {
            out.i32(1).i64(id("Spare")).i32(rowSize).zeros(rowSize);
        }
        out.bytes(SampleNameTable.batch(List.of("/Game/B", "/Game/Old")))
                .i32(1)
                .i64(id("B"))
                .i64(1 << 30);
        out.i32(1).i64(id("Old")).i64(id("New")).i64(1 << 30 | 1);
        byte[] soft = new ByteWriter()
                .i32(1)
                .i32(1)
                .i64(id("Soft"))
                .i32(52)
                .i32(1)
                .i32(48)
                .zeros(44)
                .toArray();
        if (version == 5) {
            out.i64(out.size() + 16L).i64(soft.length);
        }
        return out.bytes(version >= 4 ? soft : new byte[0]).toArray();
    }

    private static long id(String name) {
        return CityHash.id("/Game/" + name);
    }
}
