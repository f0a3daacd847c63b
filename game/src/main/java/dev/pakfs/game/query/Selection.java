package dev.pakfs.game.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.text.Glob;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The files of a view that some globs, packages and classes pick. */
public final class Selection {

    private final Build build;
    private final ContentView view;

    /** A node of the tree. The prefix has matched the path of a folder, and for a file that of its folder. */
    private record Candidate(int node, Glob.Prefix prefix) {}

    private Selection(Build build, ContentView view) {
        this.build = build;
        this.view = view;
    }

    /** Whether any of the files is a package in IoStore's own layout. */
    public static boolean hasZenPackage(View view, int[] files) {
        return Arrays.stream(files)
                .mapToObj(file -> view.node(file).entry().orElse(null))
                .anyMatch(entry -> entry != null
                        && entry.layer().container() instanceof IoStore store
                        && store.isPackage(entry.index()));
    }

    /**
     * The files that match any of the patterns and are of any of the classes, sorted by path. An empty list lets all
     * pass. To pick nothing is an error.
     */
    public static int[] of(Build build, ContentView view, List<String> patterns, List<String> classes)
            throws PakfsException {
        if (build.tree().childCount(Tree.ROOT) == 0) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    "the build",
                    "it has no file with a name",
                    "See what it has with --chunks");
        }
        int[] files = patterns.isEmpty() ? view.sortedFiles(View.ROOT) : new Selection(build, view).matching(patterns);
        return classes.isEmpty() ? files : new ClassFilter(build, classes).apply(view, files);
    }

    private int[] matching(List<String> patterns) throws PakfsException {
        NavigableMap<byte[], Integer> byPath = new TreeMap<>(Arrays::compareUnsigned);
        for (String pattern : patterns) {
            List<Integer> matches = matchesOfGlob(pattern);
            matches.addAll(filesOfPackage(pattern, matches.isEmpty()));
            if (matches.isEmpty()) {
                throw Lookup.unknown(build.packages(), pattern, "file or package");
            }
            matches.forEach(file -> byPath.put(view.path(file).getBytes(UTF_8), file));
        }
        return byPath.values().stream().mapToInt(Integer::intValue).toArray();
    }

    /** A generated file matches by its own path, or by that of the file that it is made from. */
    private List<Integer> matchesOfGlob(String pattern) throws PakfsException {
        Tree tree = build.tree();
        List<Candidate> candidates = new ArrayList<>();
        Deque<Candidate> folders = new ArrayDeque<>(List.of(new Candidate(Tree.ROOT, new Glob(pattern).start())));
        while (!folders.isEmpty()) {
            Candidate folder = folders.pop();
            for (int index = 0; index < tree.childCount(folder.node); index++) {
                int child = tree.child(folder.node, index);
                if (tree.isFile(child)) {
                    candidates.add(new Candidate(child, folder.prefix));
                } else {
                    Glob.Prefix inside = folder.prefix.then(new String(tree.name(child), UTF_8) + "/");
                    if (inside.mayMatchBelow()) {
                        folders.push(new Candidate(child, inside));
                    }
                }
            }
        }
        return TaskPool.map(candidates, this::matchesFrom).stream()
                .flatMap(List::stream)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private List<Integer> matchesFrom(Candidate stored) throws PakfsException {
        String name = new String(build.tree().name(stored.node), UTF_8);
        // Asking for generated files reads a header. Their names start as the stored one does, which often rules them
        // out.
        if (!stored.prefix.then(ContainerFiles.stem(name)).mayMatchInFolder()) {
            return List.of();
        }
        boolean allMatch = stored.prefix.then(name).isMatch();
        return Arrays.stream(view.filesFrom(stored.node))
                .filter(file -> allMatch
                        || stored.prefix
                                .then(new String(view.name(file), UTF_8))
                                .isMatch())
                .boxed()
                .toList();
    }

    /** A package's name, or the path of its header, stands for all its files. */
    private List<Integer> filesOfPackage(String pattern, boolean mayBeShortName) throws PakfsException {
        List<Integer> files = new ArrayList<>();
        if (!pattern.contains("*")
                && PackageFile.of(pattern).map(PackageFile::isHeader).orElse(true)) {
            PackageGraph graph = build.packages();
            PackageNode node = mayBeShortName ? Lookup.knownPackage(graph, pattern) : Lookup.wholeName(graph, pattern);
            for (int stored : graph.files(node)) {
                Arrays.stream(view.filesFrom(stored)).forEach(files::add);
            }
        }
        return files;
    }
}
