package dev.pakfs.asset.object;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The engine-written packages and mappings that the tests of objects read. */
public final class ObjectFixtures {
    private static final Map<Path, Mappings> MAPPINGS = new ConcurrentHashMap<>();

    private ObjectFixtures() {}

    public static Path folder() {
        return FixtureBuild.fixtures().resolve("objects");
    }

    /** The uncompressed container in a folder such as {@code UE5_8/IoStore/Tagged}, with its global container. */
    public static FixtureBuild build(String folder) throws IOException {
        Path root = FixtureBuild.fixtures().resolve(folder);
        return new FixtureBuild(FixtureBuild.filesIn(root, "global\\.utoc|.*(Uncompressed|PatchBase).*\\.(utoc|pak)")
                .toArray(Path[]::new));
    }

    /** The folders of loose packages from UE 4.26 to 5.5. */
    public static List<Path> legacyFolders() throws IOException {
        try (Stream<Path> files = Files.list(folder().resolve("legacy"))) {
            return files.filter(Files::isDirectory).sorted().toList();
        }
    }

    /** The mappings of the UE 5.8 builds. */
    public static Mappings mappings() throws IOException {
        return cached(folder().resolve("UE5_8/Mappings/CUE4ParseFixtures-Uncompressed.usmap"));
    }

    public static Mappings mappingsIn(Path folder) throws IOException {
        Path file = folder.resolve("mappings.usmap");
        return Files.exists(file) ? cached(file) : Mappings.NONE;
    }

    public static ObjectDecoder decoder(FixtureBuild build, Mappings mappings) {
        return new ObjectDecoder(build.graph(), mappings, null, warning -> {});
    }

    /** The rows of a table of expected answers, without its heading. */
    public static List<String[]> table(String name) throws IOException {
        return Files.readAllLines(folder().resolve(name)).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();
    }

    /** The bytes of a file of a build. */
    public static byte[] file(FixtureBuild build, String path) throws IOException {
        Tree tree = build.graph().tree();
        try (Content content = tree.entry(tree.find(path)).open()) {
            return content.bytes(0, (int) content.size());
        }
    }

    private static Mappings cached(Path file) throws IOException {
        if (!MAPPINGS.containsKey(file)) {
            MAPPINGS.put(file, Mappings.read(file));
        }
        return MAPPINGS.get(file);
    }
}
