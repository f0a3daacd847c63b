package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.DeleteRule;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For random pairs of staged builds, the old one with its patch equals the new one, and locked content stays locked. */
class RandomStagedBuildsTest extends PackTestBase {
    private static final String PAKS = "G/Content/Paks";
    private static final int CHUNKS = 4;

    private SplittableRandom random;
    private boolean ioStore;
    // The number of each pakchunk's key, or 0 for none.
    private final int[] keyOf = new int[CHUNKS];
    private final Map<String, CookedFile> cooked = new TreeMap<>();
    private final Map<String, String> staged = new TreeMap<>();

    /** A file that the cooker gave to one pakchunk, or copied into several. */
    private record CookedFile(String text, Set<Integer> chunks) {}

    /** {@code -Dpakfs.seeds=N} tries more. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("pakfs.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOldBuildWithItsPatchEqualsTheNew(int seed) throws IOException {
        random = new SplittableRandom(seed);
        ioStore = seed % 2 == 0;
        Arrays.setAll(keyOf, chunk -> chunk == 1 ? 2 : random.nextBoolean() ? 0 : chunk + 1);
        // The last pakchunk appears only in a later version.
        edit(CHUNKS - 1, 30);
        Path installed = stage("installed");

        for (int version = 1; version <= 2; version++) {
            edit(CHUNKS, 8);
            Path wanted = stage("v" + version);
            Path patch = at("patch" + version);
            Path old = random.nextBoolean() ? installed : snapshot(installed, keys(key -> true));

            long estimate =
                    diff(old, wanted, keys(key -> true)).get("patchSize").getAsLong();
            run("patch", old, wanted, "-o", patch, keys(key -> true)).succeeded();

            assertThat(totalSize(patch)).isEqualTo(estimate);
            assertLockedContentNeedsItsOwnKey(patch);
            install(patch, installed);
            assertThat(stagedFiles(installed)).isEqualTo(staged);
            for (DeleteRule rule : DeleteRule.values()) {
                Map<String, String> shown = read(installed, rule, key -> true);
                shown.keySet().removeIf(path -> isChunk(path) && !cooked.containsKey(path));
                assertThat(shown)
                        .as("under %s", rule)
                        .isEqualTo(cooked.keySet().stream()
                                .collect(Collectors.toMap(path -> path, path -> cooked.get(path).text)));
            }
        }
    }

    private void edit(int chunks, int additions) {
        for (String path : List.copyOf(cooked.keySet())) {
            switch (random.nextInt(8)) {
                case 0, 1 -> cooked.remove(path);
                case 2 -> cooked.put(path, new CookedFile(text(), cooked.get(path).chunks));
                case 3 -> cooked.put(path, new CookedFile(text(), Set.of(random.nextInt(chunks))));
                case 4 -> cooked.put(path.replace("/F", "/Moved/F"), cooked.remove(path));
                default -> {}
            }
        }
        for (int i = 0; i < additions; i++) {
            String path = "G/Content/F" + random.nextInt(50) + (random.nextBoolean() ? ".ini" : ".ubulk");
            Set<Integer> holders =
                    new TreeSet<>(List.of(i % chunks, random.nextInt(4) == 0 ? random.nextInt(chunks) : i % chunks));
            cooked.put(path, new CookedFile(text(), holders));
        }
        staged.keySet().removeIf(path -> random.nextInt(3) == 0);
        random.ints(3, 0, 6).forEach(i -> staged.put("G/Content/Movies/" + i + ".mp4", text()));
        staged.put("G/Binaries/Game", text());
    }

    private String text() {
        return "text " + Long.toHexString(random.nextLong()).repeat(1 + random.nextInt(20));
    }

    private boolean isChunk(String path) {
        return ioStore && path.endsWith(".ubulk");
    }

    private Path stage(String name) throws IOException {
        Path root = folder(name, staged);
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            Sample pak = container(root, chunk, ".pak");
            Sample toc = container(root, chunk, ".utoc");
            boolean used = false;
            for (var file : cooked.entrySet()) {
                if (file.getValue().chunks.contains(chunk)) {
                    (isChunk(file.getKey()) ? toc : pak).file(file.getKey(), file.getValue().text);
                    used = true;
                }
            }
            if (used) {
                (ioStore ? List.of(pak, toc) : List.of(pak)).forEach(Sample::write);
            }
        }
        return root;
    }

    /** Nothing is compressed, so that content which is not encrypted shows in the raw bytes. */
    private Sample container(Path root, int chunk, String extension) {
        Sample sample = Sample.at(root.resolve(PAKS), "pakchunk" + chunk + "-Linux" + extension)
                .codec(Codec.NONE);
        int key = keyOf[chunk];
        return key == 0 ? sample : sample.with(options -> options.withKey(CipherMode.ECB, Sample.key(key), guid(key)));
    }

    private static KeyGuid guid(int key) {
        return new KeyGuid("%032d".formatted(key - 1));
    }

    private List<String> keys(IntPredicate given) {
        return Arrays.stream(keyOf)
                .filter(key -> key != 0 && given.test(key))
                .boxed()
                .flatMap(key -> Stream.of("--key", Sample.hex(key)))
                .toList();
    }

    private void assertLockedContentNeedsItsOwnKey(Path patch) throws IOException {
        var raw = new StringBuilder();
        for (String name : names(patch)) {
            raw.append(
                    Files.isRegularFile(patch.resolve(name)) ? Files.readString(patch.resolve(name), ISO_8859_1) : "");
        }
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            int own = keyOf[chunk];
            Set<Integer> alone = Set.of(chunk);
            List<String> secrets = cooked.values().stream()
                    .filter(file -> own != 0 && file.chunks.equals(alone))
                    .map(CookedFile::text)
                    .toList();
            Collection<String> readable =
                    read(patch, DeleteRule.ANY_PAK, key -> key != own).values();
            assertThat(secrets).noneMatch(readable::contains).noneMatch(text -> raw.indexOf(text) >= 0);
        }
    }

    /** The text of each file that can be read with some of the keys. */
    private Map<String, String> read(Path source, DeleteRule rule, IntPredicate given) throws PakfsException {
        var keys = new KeyRing(Arrays.stream(keyOf)
                .filter(key -> key != 0 && given.test(key))
                .mapToObj(key -> new KeyRing.Key(guid(key), Sample.key(key)))
                .toList());
        Map<String, String> texts = new TreeMap<>();
        try (Build build = Build.openReadable(List.of(Source.of(source)), BuildOptions.of(keys, warning -> {}))) {
            Tree tree = Tree.merge(build.tree().layers(), false, rule, warning -> {});
            for (int file : tree.sortedFiles()) {
                if (tree.entry(file).layer().container().missingKey().isEmpty()) {
                    try (Content content = tree.entry(file).open()) {
                        texts.put(tree.path(file), new String(content.bytes(0, (int) content.size()), UTF_8));
                    }
                }
            }
        }
        return texts;
    }

    /** Does by hand what the manual tells an installer to do. */
    private static void install(Path patch, Path build) throws IOException {
        for (var removed : JsonParser.parseString(Files.readString(patch.resolve("pakfs-patch.json")))
                .getAsJsonObject()
                .getAsJsonArray("removed")) {
            Files.delete(build.resolve(removed.getAsString()));
        }
        for (String path : hashes(patch).keySet()) {
            if (!path.equals("pakfs-patch.json")) {
                Path place = build.resolve(
                        path.startsWith("staged/") ? path.substring("staged/".length()) : PAKS + "/" + path);
                Files.createDirectories(place.getParent());
                Files.copy(patch.resolve(path), place, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private static Map<String, String> stagedFiles(Path build) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (String path : hashes(build).keySet()) {
            if (!path.startsWith(PAKS)) {
                texts.put(path, Files.readString(build.resolve(path)));
            }
        }
        return texts;
    }

    private static long totalSize(Path folder) throws IOException {
        return hashes(folder).keySet().stream()
                .mapToLong(path -> folder.resolve(path).toFile().length())
                .sum();
    }
}
