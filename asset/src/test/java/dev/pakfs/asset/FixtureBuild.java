package dev.pakfs.asset;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.pak.Pak;
import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Containers and folders of engine-written files, opened as one build. */
public final class FixtureBuild implements AutoCloseable {
    private static final KeyRing KEYS = new KeyRing(
            List.of(new KeyRing.Key(null, new AesKey("CUE4ParseFixtureAESKey0123456789".getBytes(US_ASCII)))));

    private final Dispatcher dispatcher = new Dispatcher(16 << 20, 1, OodleDecompressor::new);
    private final List<Layer> layers = new ArrayList<>();
    private final PackageGraph graph;

    public FixtureBuild(Path... sources) throws IOException {
        for (Path source : sources) {
            layers.add(new Layer(source.toString(), open(source), new Layer.Priority(layers.size(), "", false), ""));
        }
        graph = new PackageGraph(Tree.merge(layers, false, warning -> {}), warning -> {
            throw new AssertionError(warning);
        });
    }

    public static Path fixtures() {
        return Needs.shared().resolve("fixtures");
    }

    /** The files below a folder whose names match a regular expression, sorted. */
    public static List<Path> filesIn(Path folder, String name) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && file.getFileName().toString().matches(name))
                    .sorted()
                    .toList();
        }
    }

    public PackageGraph graph() {
        return graph;
    }

    private Container open(Path source) throws IOException {
        String path = source.toString();
        if (Files.isDirectory(source)) {
            Folder listed = HostFolder.list(source, path);
            var folder = new LooseFolder(path, listed::open);
            for (Folder.Member file : listed.members()) {
                if (file.kind() == Folder.Kind.FILE) {
                    folder.add(file.path(), file);
                }
            }
            return folder;
        }
        var context = new OpenContext(KEYS, dispatcher, warning -> {}, header -> {});
        HostFile file = HostFile.open(source, path);
        return path.endsWith(".pak")
                ? Pak.open(file, context)
                : IoStore.open(file, suffix -> HostFile.open(Path.of(path.replace(".utoc", suffix)), path), context);
    }

    @Override
    public void close() {
        layers.forEach(layer -> layer.container().close());
        dispatcher.close();
    }
}
