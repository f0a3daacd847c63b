package dev.pakfs.tests.fuzz;

import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.io.Sha1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The fuzz targets by name, and the entry points by which scripts/fuzz and Jazzer reach them. */
public final class Fuzz {
    static final List<String> NAMES = List.of(
            "pak",
            "toc",
            "container-header",
            "package",
            "objects",
            "media",
            "data-files",
            "edit",
            "oodle",
            "keys",
            "log",
            "pattern",
            "manifest",
            "segment",
            "url",
            "snapshot",
            "response",
            "writes");

    private static FuzzTarget running;

    private Fuzz() {}

    static FuzzTarget named(String name, Path folder) throws IOException {
        Files.createDirectories(folder);
        return switch (name) {
            case "pak" -> new PakTarget(folder);
            case "toc" -> new TocTarget(folder);
            case "container-header" -> new ContainerHeaderTarget(folder);
            case "package" -> new PackageTarget(folder);
            case "objects" -> new ObjectsTarget(folder);
            case "media" -> new MediaTarget(folder);
            case "data-files" -> new DataFileTarget(folder);
            case "edit" -> new EditTarget(folder);
            case "oodle" -> new OodleTarget(folder);
            case "keys" -> new KeysTarget(folder);
            case "log" -> new LogTarget(folder);
            case "pattern" -> new PatternTarget(folder);
            case "manifest" -> new ManifestTarget(folder);
            case "segment" -> new SegmentTarget(folder);
            case "url" -> new UrlTarget(folder);
            case "snapshot" -> new SnapshotTarget(folder);
            case "response" -> new ResponseTarget(folder);
            case "writes" -> new WritesTarget(folder);
            default -> throw new IllegalArgumentException("there is no target " + name);
        };
    }

    /** Lists the targets. */
    public static void main(String[] arguments) {
        NAMES.forEach(System.out::println);
    }

    /** Takes a target's name, a folder to work in and the corpus, to which it adds the seeds. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        running = named(arguments[0], Path.of(arguments[1]));
        List<byte[]> seeds = new ArrayList<>(running.seeds());
        Path fixtures = Needs.ROOT.resolveSibling("shared/fixtures");
        if (Files.isDirectory(fixtures)) {
            seeds.addAll(running.engineSeeds(fixtures));
        }
        for (byte[] seed : seeds) {
            if (seed.length <= FuzzTarget.MAX_INPUT) {
                Files.write(Path.of(arguments[2], HexFormat.of().formatHex(Sha1.of(seed))), seed);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        running.accepts(input);
    }
}
