package dev.pakfs.bench.soak;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The soak's containers, and what each file in them must hold. A file's first byte is the number of the layer that it comes from,
 * and both its size and its other bytes differ from layer to layer. Paks hold the even files, and IoStore the odd ones.
 */
final class SoakLayers {
    static final int ABSENT = -1;
    static final String KEY = "5a".repeat(32);
    static final int FOLDERS = 8;
    /** Files below this number are in the base and in no delete record, so no change may ever hide them. */
    static final int LASTING = 560;
    /** Files from this number on are only in the damaged layer. */
    static final int FIRST_DAMAGED_FILE = 720;

    static final int FILES = 760;
    static final int BASES = 2;
    /** The layer that is damaged while it is mounted. Those between the bases and it come and go intact. */
    static final int DAMAGED_LAYER = 7;

    private static final WriteOptions PLAIN = WriteOptions.DEFAULT;
    private static final WriteOptions ENCRYPTED =
            PLAIN.withKey(CipherMode.ECB, new AesKey(HexFormat.of().parseHex(KEY)), KeyGuid.DEFAULT);
    /** The layers, the lowest first. */
    private static final List<Layer> ALL = List.of(
            new Layer("base.pak", ENCRYPTED.withCodec(Codec.ZLIB), file -> file < 640 && file % 2 == 0),
            new Layer("base.utoc", PLAIN.withCodec(Codec.ZSTD), file -> file < 640 && file % 2 == 1),
            new Layer("a_1_P.pak", PLAIN, file -> file < 680 && file % 6 == 0),
            new Layer("b_2_P.utoc", ENCRYPTED.withCodec(Codec.ZLIB), file -> file < 700 && file % 6 == 1),
            new Layer(
                    "c_3_P.pak",
                    PLAIN.withCodec(Codec.ZSTD).withBlockSize(1 << 18),
                    file -> file < LASTING && file % 8 == 0,
                    file -> file >= LASTING && file < 680 && file % 4 == 0),
            new Layer("d_4_P.utoc", PLAIN.withCodec(Codec.ZSTD), file -> file < FIRST_DAMAGED_FILE && file % 8 == 1),
            new Layer("loose", PLAIN, file -> file < FIRST_DAMAGED_FILE && file % 25 == 0),
            new Layer("victim_9_P.pak", PLAIN, file -> file >= FIRST_DAMAGED_FILE));

    private final Path folder;
    private final Map<Integer, byte[]> contents = new HashMap<>();

    private record Layer(String name, WriteOptions options, IntPredicate holds, IntPredicate deletes) {
        Layer(String name, WriteOptions options, IntPredicate holds) {
            this(name, options, holds, file -> false);
        }
    }

    /** Writes all layers into the folder. */
    SoakLayers(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        for (int layer = 0; layer < ALL.size(); layer++) {
            for (int file : files(ALL.get(layer).holds)) {
                contents.put(layer * FILES + file, generate(layer, file));
            }
            write(layer);
        }
    }

    static String pathOf(int file) {
        return "Soak/" + file % FOLDERS + "/" + file + ".bin";
    }

    /** The layer that supplies a file while the layers with these bits are mounted, or {@link #ABSENT}. */
    static int winner(int file, int mounted) {
        for (int layer = ALL.size() - 1; layer >= 0; layer--) {
            if ((mounted >> layer & 1) == 1 && ALL.get(layer).deletes.test(file)) {
                return ABSENT;
            } else if ((mounted >> layer & 1) == 1 && ALL.get(layer).holds.test(file)) {
                return layer;
            }
        }
        return ABSENT;
    }

    Path source(int layer) {
        return folder.resolve(ALL.get(layer).name);
    }

    byte[] content(int layer, int file) {
        return Objects.requireNonNull(contents.get(layer * FILES + file));
    }

    /** Writes a layer anew under its name. */
    void write(int number) throws IOException {
        Layer layer = ALL.get(number);
        if (layer.name.contains(".")) {
            Sample container = Sample.at(folder, layer.name).with(defaults -> layer.options);
            IntStream.of(files(layer.holds)).forEach(file -> container.file(pathOf(file), content(number, file)));
            IntStream.of(files(layer.deletes)).forEach(file -> container.delete(pathOf(file)));
            container.write();
        } else {
            for (int file : files(layer.holds)) {
                Files.createDirectories(source(number).resolve("Soak/" + file % FOLDERS));
                Files.write(source(number).resolve(pathOf(file)), content(number, file));
            }
        }
    }

    private static int[] files(IntPredicate which) {
        return IntStream.range(0, FILES).filter(which).toArray();
    }

    /** From 1 byte to 1 MiB, mostly small, and about half of it compresses away. */
    private static byte[] generate(int layer, int file) {
        var random = new SplittableRandom((long) layer * FILES + file);
        byte[] bytes = new byte[1 + random.nextInt(1 << random.nextInt(8, 21))];
        random.nextBytes(bytes);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = i % 32 < 16 ? (byte) layer : bytes[i];
        }
        return bytes;
    }
}
