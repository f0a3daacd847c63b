package dev.pakfs.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A test that packs, with a store of its own. */
public abstract class PackTestBase extends PackageTestBase {
    public static final List<String> KEY = List.of("--key", Sample.hex(1));

    public Path at(String name) {
        return temp.resolve(name);
    }

    public Outcome run(String command, Object... arguments) {
        return Run.pakfs(command, List.of(arguments), "--store", at("store"));
    }

    @CanIgnoreReturnValue
    public JsonObject pack(Object... arguments) {
        return run("pack", List.of(arguments), "--json").succeeded().json().getAsJsonObject();
    }

    public JsonObject diff(Object... arguments) {
        Outcome outcome = run("diff", List.of(arguments), "--json");
        assertThat(outcome.code()).as(outcome.err()).isBetween(0, 1);
        return outcome.json().getAsJsonObject();
    }

    @CanIgnoreReturnValue
    public Path snapshot(Path source, Object... more) {
        Path file = at(source.getFileName() + ".snapshot");
        Run.pakfs("snapshot", source, "-o", file, List.of(more)).succeeded();
        return file;
    }

    /** A value is text or bytes. */
    @CanIgnoreReturnValue
    public Path folder(String name, Map<String, ?> files) throws IOException {
        for (var file : files.entrySet()) {
            Path path = at(name).resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(
                    path,
                    file.getValue() instanceof byte[] bytes
                            ? bytes
                            : file.getValue().toString().getBytes(UTF_8));
        }
        return at(name);
    }

    /** A package with export data that the seed chooses. */
    public static byte[] zenBytes(SampleZenHeader layout, long seed, String name, String... imports) {
        return new ByteWriter()
                .bytes(layout.header(SamplePackage.of(name, imports), false))
                .bytes(Sample.prose(2000, seed))
                .toArray();
    }

    /** Some of every kind of file that either format takes. */
    public static Map<String, byte[]> assorted() {
        Map<String, byte[]> files = new TreeMap<>();
        for (int size : new int[] {0, 1, 17, 65_535, 65_536, 65_537, 1_200_000}) {
            files.put("G/Content/Prose" + size + ".ubulk", Sample.prose(size, size));
        }
        files.put("G/Content/Noise.ubulk", Sample.noise(140_001, 1));
        files.put("G/Content/Twin.ubulk", Sample.prose(65_537, 65_537));
        files.put("G/Content/Mapped.m.ubulk", Sample.prose(70_000, 2));
        files.put("G/Config/地图 one.ini", Sample.prose(3000, 3));
        return files;
    }

    /** The hash of each file below a folder, by its path. */
    public static Map<String, String> hashes(Path folder) throws IOException {
        Map<String, String> hashes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                hashes.put(
                        folder.relativize(file).toString(),
                        HexFormat.of().formatHex(Sha1.of(Files.readAllBytes(file))));
            }
        }
        return hashes;
    }

    public Map<String, String> extracted(Object... arguments) throws IOException {
        Path folder = Files.createTempDirectory(temp, "extracted");
        Run.pakfs("extract", List.of(arguments), "-o", folder, "--verify").succeeded();
        return hashes(folder);
    }

    public static List<String> names(Path folder) {
        return Stream.of(folder.toFile().list()).sorted().toList();
    }

    public static long sum(JsonElement rows, String name) {
        return field(rows, name).stream().mapToLong(Long::parseLong).sum();
    }

    public static long bytesIn(Path folder) {
        return names(folder).stream()
                .mapToLong(name -> folder.resolve(name).toFile().length())
                .sum();
    }

    /** The independent reader's verdict on every container below a folder, in one run of Python. */
    public static void judge(Path folder, String keyHex, int worstCode) {
        String script = """
                import pathlib, runpy, sys
                tool, folder, key, worst = sys.argv[1:]
                files = [f for f in pathlib.Path(folder).rglob("*") if f.suffix in (".pak", ".utoc")]
                assert files
                for file in files:
                    sys.argv = [tool, "check", str(file), "--key", key]
                    try:
                        runpy.run_path(tool, run_name="__main__")
                    except SystemExit as end:
                        assert end.code in (None, 0, int(worst)), file
                """;
        assertThat(Run.python(script, Needs.shared().resolve("tools/uecontainer.py"), folder, keyHex, worstCode)
                        .succeeded()
                        .out())
                .isNotEmpty()
                .doesNotContain("ERROR");
    }

    /** A container's header, through our reader. */
    public static ContainerHeader header(Path toc) throws PakfsException {
        try (Build build = Build.openReadable(List.of(Source.of(toc)), BuildOptions.of(KeyRing.EMPTY, warning -> {}))) {
            IoStore store = build.tree().layers().stream()
                    .map(Layer::container)
                    .filter(IoStore.class::isInstance)
                    .map(IoStore.class::cast)
                    .findFirst()
                    .orElseThrow();
            return store.containerHeader().orElseThrow();
        }
    }
}
