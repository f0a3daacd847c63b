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
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The soak's containers, and what each file in them must hold. A file's first byte is the number of the layer that it comes from,
 * and both its size and its other bytes differ from layer to layer. Paks hold the even files, and IoStore the odd ones.
 *
 * <p>For the build view each layer is a staged folder. It has the same files loose, the container below {@code Paks},
 * and its own version of each file that the writers change.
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

    static final int WRITERS = 4;
    /** The shipped files in each writer's folder. */
    static final int WRITABLE_FILES = 100;

    private static final String PAKS = "G/Content/Paks/";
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
    private final boolean staged;
    private final Map<Integer, byte[]> containerBytes = new HashMap<>();
    private final Map<Integer, byte[]> contents = new HashMap<>();

    private record Layer(String name, WriteOptions options, IntPredicate holds, IntPredicate deletes) {
        Layer(String name, WriteOptions options, IntPredicate holds) {
            this(name, options, holds, file -> false);
        }
    }

    /** Writes all layers into the folder. */
    SoakLayers(Path folder, boolean staged) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.staged = staged;
        for (int layer = 0; layer < ALL.size(); layer++) {
            for (int file : files(ALL.get(layer).holds)) {
                contents.put(layer * FILES + file, generate(layer, file));
            }
            write(layer);
            if (staged || !isContainer(layer)) {
                writeLoose(layer);
            }
            if (staged && isContainer(layer)) {
                containerBytes.put(layer, Files.readAllBytes(source(layer).resolve(dataPath(layer))));
            }
        }
    }

    static String pathOf(int file) {
        return "Soak/" + file % FOLDERS + "/" + file + ".bin";
    }

    /** The layer that supplies a file while the layers with these bits are mounted, or {@link #ABSENT}. */
    int winner(int file, int mounted) {
        for (int layer = ALL.size() - 1; layer >= 0; layer--) {
            if ((mounted >> layer & 1) == 1 && !staged && ALL.get(layer).deletes.test(file)) {
                return ABSENT;
            } else if ((mounted >> layer & 1) == 1 && ALL.get(layer).holds.test(file)) {
                return layer;
            }
        }
        return ABSENT;
    }

    Path source(int layer) {
        return staged ? folder.resolve("staged" + layer) : container(layer);
    }

    Path container(int layer) {
        return (staged ? source(layer).resolve(PAKS) : folder).resolve(ALL.get(layer).name);
    }

    /** The layers whose containers the mount shows as files. */
    Set<Integer> servedContainers() {
        return containerBytes.keySet();
    }

    /** Where the build view shows a layer's {@code .pak} or {@code .ucas}. */
    static String dataPath(int layer) {
        return PAKS + ALL.get(layer).name.replace(".utoc", ".ucas");
    }

    byte[] containerBytes(int layer) {
        return Objects.requireNonNull(containerBytes.get(layer));
    }

    static String writableFolder(int writer) {
        return "Writable/" + writer + "/";
    }

    static String writableName(int file) {
        return "shipped" + file + ".bin";
    }

    /** As in all other files, the first byte is the layer's number. */
    static byte[] writableContent(int layer, int file) {
        byte[] bytes = Sample.noise(1 + new Random(layer * 1000L + file).nextInt(10_000), layer * 1000L + file);
        bytes[0] = (byte) layer;
        return bytes;
    }

    byte[] content(int layer, int file) {
        return Objects.requireNonNull(contents.get(layer * FILES + file));
    }

    /** Writes a layer's container anew under its name, with the same bytes each time. */
    void write(int number) {
        Layer layer = ALL.get(number);
        if (isContainer(number)) {
            Sample container = Sample.at(staged ? source(number).resolve(PAKS) : folder, layer.name)
                    .with(defaults -> layer.options);
            IntStream.of(files(layer.holds)).forEach(file -> container.file(pathOf(file), content(number, file)));
            IntStream.of(files(layer.deletes)).forEach(file -> container.delete(pathOf(file)));
            container.write();
        }
    }

    private void writeLoose(int layer) throws IOException {
        for (int file : files(ALL.get(layer).holds)) {
            Files.createDirectories(source(layer).resolve("Soak/" + file % FOLDERS));
            Files.write(source(layer).resolve(pathOf(file)), content(layer, file));
        }
        for (int writer = 0; staged && writer < WRITERS; writer++) {
            Path writable = Files.createDirectories(source(layer).resolve(writableFolder(writer)));
            for (int file = 0; file < WRITABLE_FILES; file++) {
                Files.write(writable.resolve(writableName(file)), writableContent(layer, file));
            }
        }
    }

    private static boolean isContainer(int layer) {
        return ALL.get(layer).name.contains(".");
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
