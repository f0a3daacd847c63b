package dev.pakfs.tests.run;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.containers.EngineFilesTest;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.StagedBuildTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client of {@code src/test/c}, run from the mount. It asks for every path in the wrong case. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClientBehaviour extends StagedBuildTestBase {
    private static final String SAVE = "G/Saved/SaveGames/Loaded.txt";
    private static final String STORED = "  (stored blocks)";

    private Path built;
    private Path log;
    private Path trace;
    private String key;

    /** {@code Linux} or {@code Win64}. */
    abstract String platform();

    /** What starts the client in the root of a build, up to its script. */
    abstract List<String> launcher();

    @BeforeAll
    void build(@TempDir Path folder) {
        built = folder;
        Needs.program("cc");
        Run.program(Needs.ROOT.resolve("tests/src/test/c/build"), folder.resolve("G"), platform())
                .quietly();
    }

    @BeforeEach
    void stageClient() {
        log = temp.resolve("open.log");
        trace = temp.resolve("trace.jsonl");
        key = Sample.hex(1);
        Run.shell("cp -R \"$1\"/. \"$2\"", built, staged).quietly();
    }

    @ParameterizedTest
    @CsvSource({
        "kernel, UE5_8/IoStore/Tagged/Uncompressed",
        "kernel, UE6_0/IoStore/Tagged/Zlib",
        "kernel, UE6_0/IoStore/Tagged/OodlePartitioned",
        "kernel, UE5_8/LegacyPak/Tagged/Zlib",
        "kernel, UE6_0/LegacyPak/Tagged/OodleEncrypted",
        "kernel, ue4/pack_v8a_compress_encrypt_encryptindex.pak",
        "jnr, UE6_0/IoStore/Tagged/OodleEncrypted",
        "jnr, UE5_8/LegacyPak/Tagged/Uncompressed"
    })
    void itGetsTheEnginesBytesAndTheLogHasItsLoads(String backend, String fixture) throws IOException {
        this.backend = backend;
        Path given = Needs.shared().resolve("fixtures").resolve(fixture);
        Path container = Files.isDirectory(given) ? only(given, ".utoc", ".pak") : given;
        key = keyOf(container);
        List<String> manifest = new ArrayList<>(Files.readAllLines(Path.of(container + ".sha256")));
        Collections.shuffle(manifest, new Random(1));
        List<String> wanted = manifest.subList(0, manifest.size() / 3 + 1);
        script(wanted);
        if (container.toString().endsWith(".utoc")) {
            Run.shell("cp \"$1\"/global.u[tc]?? \"$2\"", given.getParent(), paks)
                    .quietly();
        }
        List<String> expected = withoutAMount(container);
        assertThat(paths(expected)).isEqualTo(paths(wanted));
        assertThat(expected)
                .allMatch(line -> wanted.contains(line) || (line.endsWith(STORED) && fixture.contains("Oodle")));

        checkRuns(List.of(container, "--key", key), expected);
    }

    @Test
    void theEnginesPatchOverridesItsBase() throws IOException {
        Path folder = Needs.shared().resolve("fixtures/UE5_8/Patch/IoStore");
        Path patch = folder.resolve("CUE4ParseFixtures-PatchBase_0_P.utoc");
        Run.shell("cp \"$1\"/*Base.u[tc]?? \"$2\"", folder, paks).quietly();
        sample("CUE4ParseFixtures-PatchBase.pak").write();
        List<String> wanted = Files.readAllLines(Path.of(patch + ".sha256"));
        script(wanted);

        assertThat(play(List.of(patch, "--exact"))).isEqualTo(wanted);
        assertThat(logged()).isEqualTo(paths(wanted));
        assertThat(Files.readString(trace)).contains("_0_P.utoc");
    }

    /** Needs no reference files, and has what they lack: chunks of many windows, and an encrypted patch. */
    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void itReadsABuildOfOurOwnWithAPatch(String backend) throws IOException {
        this.backend = backend;
        int[] sizes = {1, 16, 65_536, 262_143, 262_144, 262_145, 900_000, 77};
        Sample store = sample("base.utoc")
                .layout(new IoStoreWriter.Layout(IoStoreWriter.Layout.of(8).version(), 1 << 20, true));
        Sample pak = sample("base.pak").version(PakVersion.V11);
        List<String> wanted = new ArrayList<>();
        for (int i = 0; i < 2 * sizes.length; i++) {
            byte[] bytes = Sample.noise(sizes[i / 2], i);
            for (String name : List.of("Wanted" + i, "Between" + i)) {
                (i % 2 == 0 ? store : pak).file("G/Content/" + name + (i % 2 == 0 ? ".uasset" : ".bin"), bytes);
            }
            wanted.add(0, line("G/Content/Wanted" + i + (i % 2 == 0 ? ".uasset" : ".bin"), bytes));
        }
        store.file("G/Content/Patched.uasset", "shipped").write();
        pak.write();
        byte[] patched = Sample.prose(300_000, 1);
        Path patch = Sample.at(temp, "Hotfix_1_P.utoc")
                .encrypted(1)
                .codec(Codec.ZLIB)
                .file("G/Content/Patched.uasset", patched)
                .write();
        wanted.add(3, line("G/Content/Patched.uasset", patched));
        script(wanted);

        checkRuns(List.of(patch, "--key", key), wanted);
    }

    @Test
    void withoutTheKeyTheLogHasChunkIdsWhichAReportWithTheKeyNames() throws IOException {
        sample("a.pak").write();
        sample("a.utoc")
                .encrypted(1)
                .file("G/Content/A.uasset", "a")
                .file("G/Content/B.uasset", "b")
                .file("G/Content/C.uasset", "c")
                .write();
        List<String> wanted = List.of(line("G/Content/B.uasset", new byte[] {'b'}));
        script(wanted);

        assertThat(play(List.of("--exact"))).isEqualTo(wanted);

        assertThat(logged()).singleElement().asString().startsWith(".chunks/");
        assertThat(reported(log, "loaded")).containsExactly("/Game/B");
    }

    /** Twice with --exact, the second time over the first one's save, and once without. */
    private void checkRuns(List<?> sources, List<String> expected) throws IOException {
        for (int run = 0; run < 2; run++) {
            assertThat(play(List.of(sources, "--exact"))).isEqualTo(expected);
            assertThat(logged()).isEqualTo(paths(expected));
        }
        JsonObject exact = report(trace, sources);
        assertThat(files(exact, "loaded")).isEqualTo(expected.size());
        assertThat(files(exact, "candidate")).isZero();
        assertThat(PackageTestBase.field(exact.get("missing"), "name"))
                .anyMatch("G/Content/Intro.mp4"::equalsIgnoreCase);

        assertThat(play(sources)).isEqualTo(expected);
        assertThat(logged()).containsAll(paths(expected));
        JsonObject loose = report(trace, sources);
        assertThat(files(loose, "candidate")).isGreaterThanOrEqualTo(logged().size() - expected.size());
        assertThat(files(loose, "candidate") + files(loose, "loaded")).isEqualTo(logged().size());
    }

    /** Gives the lines of the file that the client saved. */
    private List<String> play(List<?> arguments) throws IOException {
        Path writes = temp.resolve("writes");
        Path saved = temp.resolve("saved");
        run(
                        List.of(arguments, "--writes", writes, "--fileopen-log", log, "--trace", trace),
                        List.of("sh", "-ec", "\"$@\"; cat " + SAVE + " >\"$0\"", saved),
                        List.of(launcher(), "Play.txt", "--key", key, "--wrong-case"))
                .succeeded();
        return Files.readAllLines(saved);
    }

    /** What the client gets from the shipped files themselves, which is all that can be known of Oodle blocks. */
    private List<String> withoutAMount(Path container) throws IOException {
        Path plain = temp.resolve("Plain");
        Path itsPaks = plain.resolve(staged.relativize(paks));
        String stem = container.getFileName().toString().replaceFirst("\\.\\w+$", "");
        Run.shell("cp -R \"$1\" \"$2\"; cp \"$3\" \"$4\"", staged, plain, container, itsPaks)
                .quietly();
        if (container.toString().endsWith(".utoc")) {
            Run.shell("cp \"$1\"/*.ucas \"$2\"", container.getParent(), itsPaks).quietly();
            Sample.at(itsPaks, stem + ".pak").write();
        }
        Run.shell("cd \"$1\"; exec \"${@:2}\"", plain, launcher(), "Play.txt", "--key", key)
                .succeeded();
        return Files.readAllLines(plain.resolve(SAVE));
    }

    private void script(List<String> manifest) throws IOException {
        Stream<String> loads = paths(manifest).stream().map(path -> "load " + path);
        Files.write(
                staged.resolve("Play.txt"),
                Stream.concat(Stream.of("probe G/Content/Intro.mp4"), loads).toList());
    }

    /** The paths of the fileopen log, whose form is checked on the way. */
    private List<String> logged() throws IOException {
        List<String> lines = Files.readAllLines(log);
        return IntStream.range(0, lines.size())
                .mapToObj(i -> {
                    assertThat(lines.get(i)).startsWith("\"../../../").endsWith("\" " + (i + 1));
                    return lines.get(i)
                            .substring("\"../../../".length(), lines.get(i).lastIndexOf('"'));
                })
                .toList();
    }

    private JsonObject report(Path of, List<?> sources) {
        Outcome report = Run.pakfs("report", of, staged, sources, "--json").succeeded();
        assertThat(report.err()).doesNotContain(of.toString());
        return report.json().getAsJsonObject();
    }

    private List<String> reported(Path of, String use) {
        return report(of, List.of("--key", key)).getAsJsonArray("packages").asList().stream()
                .filter(row -> row.getAsJsonObject().get("use").getAsString().equals(use))
                .map(row -> row.getAsJsonObject().get("name").getAsString())
                .toList();
    }

    private static int files(JsonObject report, String use) {
        return report.getAsJsonObject("total").getAsJsonObject(use).get("files").getAsInt();
    }

    private static String line(String path, byte[] bytes) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes);
            return HexFormat.of().formatHex(hash) + "  " + bytes.length + "  " + path;
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static List<String> paths(List<String> manifest) {
        return manifest.stream().map(line -> line.split(" {2}", -1)[2]).toList();
    }

    private static Path only(Path folder, String... extensions) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> Stream.of(extensions).anyMatch(file.toString()::endsWith))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** In hex, which is all that the client and the checker take. */
    static String keyOf(Path fixture) {
        return HexFormat.of()
                .formatHex(
                        fixture.getParent().endsWith("ue4")
                                ? Base64.getDecoder().decode(EngineFilesTest.KEYS.get(1))
                                : EngineFilesTest.KEYS.get(3).getBytes(US_ASCII));
    }
}
