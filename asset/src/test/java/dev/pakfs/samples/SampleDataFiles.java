package dev.pakfs.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Small {@code .locres}, {@code .locmeta} and {@code AssetRegistry.bin} files of every version, written by hand. */
public final class SampleDataFiles {
    private static final List<String> NAMES =
            List.of("/Game/Map", "/Game", "/Script/Engine", "World", "Map", "Size", "/Game/Rock", "None");

    private SampleDataFiles() {}

    /** The keys Start and Quit in the namespace Menu. */
    public static byte[] locres(int version) {
        int hash = version >= 2 ? 4 : 0;
        List<String> keys = List.of("Start", "Quit");
        List<String> texts = List.of("Los geht’s", "Ende");
        var entries = new ByteWriter()
                .littleEndian(2, hash)
                .i32(1)
                .zeros(hash)
                .string("Menu")
                .i32(2);
        var strings = new ByteWriter().i32(2);
        for (int i = 0; i < 2; i++) {
            entries.zeros(hash).string(keys.get(i)).i32(0x1234 + i);
            entries.bytes(
                    version == 0
                            ? SampleObjects.string(texts.get(i))
                            : new ByteWriter().i32(i).toArray());
            strings.string(texts.get(i)).littleEndian(1, hash);
        }
        return version == 0
                ? entries.toArray()
                : guid(0x7574140E, 0xFC034A67, 0x9D90154A, 0x1B7F37C3)
                        .u8(version)
                        .i64(25 + entries.size())
                        .bytes(entries.toArray())
                        .bytes(strings.toArray())
                        .toArray();
    }

    public static byte[] locmeta() {
        return guid(0xA14CEE4F, 0x83554868, 0xBD464C6C, 0x7C50DA70)
                .u8(1)
                .string("en")
                .string("en/Game.locres")
                .i32(2)
                .string("de")
                .string("en")
                .toArray();
    }

    /** The world {@code Map_1} in {@code /Game/Map}, with one tag, and a soft dependency on {@code /Game/Rock}. */
    public static byte[] registry(int version) {
        ByteWriter out = guid(0x717F9EE7, 0xE9B0493A, 0x88B39132, 0x1B388107)
                .i32(version)
                .littleEndian(1, version >= 16 ? 4 : 0);
        if (version == 7) {
            byte[] body = assetsAndNodes(version);
            out.i64(out.size() + 8L + body.length).bytes(body).i32(NAMES.size());
            NAMES.forEach(name -> out.string(name).i32(0));
            return out.toArray();
        }
        new NameBatch(NAMES).write(out);
        Supplier<ByteWriter> aligned = () -> out.zeros(version >= 24 ? -out.size() & 15 : 0);
        aligned.get()
                .i32(0x12345679)
                .zeros(5 * 4)
                .i32(1)
                .i32(0)
                .i32(6)
                .i32(0)
                .i32(1)
                .i32(0)
                .i32(0);
        aligned.get().i32(0);
        aligned.get().bytes("large\0".getBytes(UTF_8));
        aligned.get().i32(NAMES.indexOf("Size")).i32(0);
        return aligned.get().i32(0x87654321).bytes(assetsAndNodes(version)).toArray();
    }

    private static byte[] assetsAndNodes(int version) {
        var out = new ByteWriter().i32(1);
        Consumer<String> names = texts -> Stream.of(texts.split(" "))
                .forEach(name -> out.i32(NAMES.indexOf(name)).zeros(version == 7 ? 4 : 0));
        names.accept((version < 15 ? "/Game/Map " : "") + "/Game " + (version < 14 ? "" : "/Script/Engine ")
                + "World /Game/Map");
        out.i32(NAMES.indexOf("Map") | (version == 7 ? 0 : 1 << 31)).i32(2);
        if (version == 15) {
            names.accept("None");
        }
        if (version == 7) {
            out.i32(1).i32(NAMES.indexOf("Size")).i32(0).string("large");
        } else {
            out.i32(0).i32(0x8000_0001).i32(0);
        }
        out.i32(1).i32(0).i32(0).i64(0).i32(2).u8(1);
        names.accept("/Game/Map");
        out.i32(1).i32(1).i32(2).zeros(12).u8(1);
        names.accept("/Game/Rock");
        return out.zeros(16).toArray();
    }

    private static ByteWriter guid(int a, int b, int c, int d) {
        return new ByteWriter().i32(a).i32(b).i32(c).i32(d);
    }
}
