package dev.pakfs.game.query;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.text.Glob;
import dev.pakfs.vfs.io.DistinctWarnings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.EditDistance;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Keeps the files of those packages that have a top-level export of some class. It reads headers only. */
final class ClassFilter {

    private final PackageGraph graph;
    private final List<String> wanted;
    private final List<Glob> globs = new ArrayList<>();
    // Without the global container a native class is only a hash, which the name of an engine class still gives.
    private final Set<ObjectRef> nativeClasses = new HashSet<>();
    private final Set<String> namesSeen = ConcurrentHashMap.newKeySet();

    private final Consumer<String> warnings;

    /** A class is named alone, such as {@code Texture2D}, or by its path. Both may be globs. */
    ClassFilter(Build build, List<String> classes) throws PakfsException {
        this.graph = build.packages();
        this.warnings = new DistinctWarnings(build.sources().options().warnings());
        this.wanted = classes;
        for (String name : classes) {
            globs.add(new Glob(name));
            int dot = name.lastIndexOf('.');
            nativeClasses.add(ObjectRef.script(
                    List.of(dot < 0 ? "/Script/Engine" : name.substring(0, dot), name.substring(dot + 1))));
        }
    }

    int[] apply(ContentView view, int[] files) throws PakfsException {
        List<Optional<PackageNode>> owners = Arrays.stream(files)
                .mapToObj(file -> graph.containing(view.storedFile(file)))
                .toList();
        List<PackageNode> packages =
                owners.stream().flatMap(Optional::stream).distinct().toList();
        Set<PackageNode> matching = ConcurrentHashMap.newKeySet();
        TaskPool.forEach(packages.size(), TaskPool.CORES, index -> {
            if (matches(packages.get(index))) {
                matching.add(packages.get(index));
            }
        });
        if (matching.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    String.join(", ", wanted),
                    "no package has an asset of that class",
                    namesSeen.isEmpty()
                            ? "Check the sources and the patterns"
                            : "The nearest classes are "
                                    + String.join(", ", EditDistance.nearest(wanted.get(0), namesSeen)));
        }
        return IntStream.range(0, files.length)
                .filter(index -> owners.get(index).filter(matching::contains).isPresent())
                .map(index -> files[index])
                .toArray();
    }

    private boolean matches(PackageNode node) {
        PackageHeader header = graph.header(node).orElse(null);
        if (header == null) {
            return false;
        }
        var linker = new Linker(graph, node, header, warnings);
        return header.exports().stream()
                .filter(export -> export.outer().kind() == ObjectRef.Kind.NULL)
                .anyMatch(export ->
                        nativeClasses.contains(export.type()) || matches(String.valueOf(linker.path(export.type()))));
    }

    private boolean matches(String classPath) {
        String name = classPath.substring(classPath.lastIndexOf('.') + 1);
        namesSeen.add(name);
        return IntStream.range(0, globs.size())
                .anyMatch(index ->
                        globs.get(index).matches(wanted.get(index).contains("/") ? Names.normalize(classPath) : name));
    }
}
