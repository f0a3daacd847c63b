package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random trees in random versions, codecs, ciphers, block sizes and layers read as a plain map says they should. */
class RandomBuildsTest {
    private static final List<String> FOLDERS = List.of("", "G/", "G/Content/", "G/Content/UI/", "G/Content/地图/");
    private static final int[] BLOCK_SIZES = {48, 1000, 4096, 1 << 16, 1 << 18};

    /** By path in lower case. */
    private final Map<String, byte[]> model = new TreeMap<>();

    private final Set<String> inIoStore = new HashSet<>();
    private Random random;

    @Property(tries = 150, seed = "20261225", shrinking = ShrinkingMode.OFF)
    void randomReadsMatchTheModel(@ForAll long seed) throws IOException {
        random = new Random(seed);
        model.clear();
        inIoStore.clear();
        Path folder = Files.createTempDirectory("pakfs-model");
        try {
            List<Source> sources = new ArrayList<>();
            for (int layer = 0, count = 1 + random.nextInt(5); layer < count; layer++) {
                // Patch numbers whose order as text is not their order as numbers.
                String name = layer == 0 ? "base" : "p_" + 4 * layer + "_P";
                sources.add(Source.of(random.nextBoolean() ? writePak(folder, name) : writeIoStore(folder, name)));
            }
            if (random.nextInt(4) == 0) {
                sources.add(Source.of(writeLoose(folder.resolve("loose"))));
            }
            Collections.shuffle(sources, random);
            compare(sources);
        } finally {
            Run.program("rm", "-r", folder).succeeded();
        }
    }

    private void compare(List<Source> sources) throws IOException {
        var keys = new KeyRing(List.of(new KeyRing.Key(null, Sample.KEY)));
        long cacheSize = random.nextBoolean() ? random.nextInt(300_000) : 1 << 24;
        try (Build build = Build.openReadable(
                sources, new BuildOptions(keys, cacheSize, false, List.of(), true, () -> null, line -> {}))) {
            Tree tree = build.tree();
            assertThat(build.unreadable()).isEmpty();
            assertThat(Arrays.stream(tree.sortedFiles()).mapToObj(file -> Names.fold(tree.path(file))))
                    .containsExactlyInAnyOrderElementsOf(model.keySet());
            for (var file : model.entrySet()) {
                byte[] expected = file.getValue();
                try (Content content =
                        tree.entry(tree.find(anyCase(file.getKey()))).open()) {
                    assertThat(content.size()).isEqualTo(expected.length);
                    for (int i = 0; i < 8; i++) {
                        int start = i == 0 ? 0 : random.nextInt(expected.length + 1);
                        int length = i == 0 ? expected.length : random.nextInt(expected.length - start + 1);
                        ByteBuffer into =
                                random.nextBoolean() ? ByteBuffer.allocateDirect(length) : ByteBuffer.allocate(length);
                        content.read(start, into);
                        assertThat(into.flip().mismatch(ByteBuffer.wrap(expected, start, length)))
                                .isEqualTo(-1);
                    }
                }
            }
        }
    }

    private Path writePak(Path folder, String name) {
        PakVersion version = pick(List.of(PakVersion.values()));
        boolean encryptsIndex = version.has(PakVersion.Feature.INDEX_ENCRYPTION) && random.nextBoolean();
        Sample pak = Sample.at(folder, name + ".pak")
                .layout(new PakWriter.Layout(version, random.nextBoolean(), encryptsIndex, true));
        if (version.has(PakVersion.Feature.BLOCKS)) {
            chooseOptions(pak, version.has(PakVersion.Feature.NAMED_CODECS), version == PakVersion.V15);
        }
        for (String path : somePaths()) {
            boolean stored = inIoStore.contains(path);
            if (version.has(PakVersion.Feature.DELETE_RECORDS) && random.nextInt(5) == 0) {
                pak.delete(anyCase(path));
                model.compute(path, (key, old) -> stored ? old : null);
            } else {
                byte[] bytes = someBytes();
                pak.file(anyCase(path), bytes);
                model.compute(path, (key, old) -> stored ? old : bytes);
            }
        }
        return pak.write();
    }

    /** It holds only packages, which no pak can override or delete. */
    private Path writeIoStore(Path folder, String name) {
        var version = new TocVersion(2 + random.nextInt(9));
        boolean parts = version.has(TocVersion.Feature.PARTITIONS) && random.nextBoolean();
        Sample store = Sample.at(folder, name + ".utoc")
                .layout(new IoStoreWriter.Layout(version, parts ? 320_000 : IoStoreWriter.Layout.ONE_PARTITION, true));
        chooseOptions(store, true, version.number() == 10);
        for (String path : somePaths()) {
            if (path.endsWith(".ubulk")) {
                model.put(path, someBytes());
                inIoStore.add(path);
                store.chunk(ChunkId.of(CityHash.id(path), 3), anyCase(path), Content.of(model.get(path)));
            }
        }
        return store.write();
    }

    private Path writeLoose(Path folder) throws IOException {
        for (String path : somePaths()) {
            model.put(path, someBytes());
            Files.createDirectories(folder.resolve(path).getParent());
            Files.write(folder.resolve(path), model.get(path));
        }
        return folder;
    }

    private void chooseOptions(Sample sample, boolean namedCodecs, boolean counterMode) {
        Codec codec = pick(List.of(Codec.NONE, Codec.ZLIB, Codec.GZIP, Codec.ZSTD, Codec.LZ4)
                .subList(0, namedCodecs ? 5 : 3));
        CipherMode cipher =
                pick(List.of(CipherMode.NONE, CipherMode.ECB, counterMode ? CipherMode.CTR : CipherMode.NONE));
        sample.with(options -> options.withCodec(codec).withBlockSize(BLOCK_SIZES[random.nextInt(BLOCK_SIZES.length)]));
        if (cipher != CipherMode.NONE) {
            sample.with(options -> options.withKey(cipher, Sample.KEY, KeyGuid.DEFAULT));
        }
    }

    private Set<String> somePaths() {
        Set<String> paths = new TreeSet<>();
        for (int count = 1 + random.nextInt(20); paths.size() < count; ) {
            paths.add(Names.fold(pick(FOLDERS) + "file" + random.nextInt(4) + pick(List.of(".ini", ".ubulk"))));
        }
        return paths;
    }

    private byte[] someBytes() {
        int size = random.nextInt(1 << random.nextInt(19));
        return random.nextInt(4) == 0 ? Sample.noise(size, random.nextLong()) : Sample.prose(size, random.nextLong());
    }

    private String anyCase(String path) {
        return random.nextBoolean() ? path : path.toUpperCase(Locale.ROOT);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
