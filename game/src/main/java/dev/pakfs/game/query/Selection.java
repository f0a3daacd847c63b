package dev.pakfs.game.query;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.text.Glob;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The files that some globs and packages pick. */
public final class Selection {
    private Selection() {}

    /** Whether any of the files is a package in IoStore's own layout. */
    public static boolean hasZenPackage(View view, int[] files) {
        return Arrays.stream(files)
                .mapToObj(file -> view.node(file).entry().orElse(null))
                .anyMatch(entry -> entry != null
                        && entry.layer().container() instanceof IoStore store
                        && store.isPackage(entry.index()));
    }

    /** All files if there is no pattern; sorted by path. To pick nothing is an error. */
    public static int[] of(Build build, View view, List<String> patterns) throws PakfsException {
        int[] files = view.sortedFiles(View.ROOT);
        if (files.length == 0) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    "the build",
                    "it has no file with a name",
                    "See what it has with --chunks");
        }
        var picked = new BitSet();
        for (String text : patterns) {
            var glob = new Glob(text);
            List<Integer> matches = new ArrayList<>(Arrays.stream(files)
                    .filter(file -> glob.matches(view.path(file)))
                    .boxed()
                    .toList());
            // A package's name, or the path of its header, stands for all its files.
            if (!text.contains("*")
                    && PackageFile.of(text).map(PackageFile::isHeader).orElse(true)) {
                PackageGraph graph = build.packages();
                // What matches files already is not also taken for the short name of a package.
                boolean mayBeShort =
                        matches.isEmpty() || (view.find(text) != View.ABSENT && !view.isFolder(view.find(text)));
                for (int stored :
                        graph.files(mayBeShort ? Lookup.knownPackage(graph, text) : Lookup.asPackage(graph, text))) {
                    matches.add(view.find(build.tree().path(stored)));
                }
            }
            if (matches.isEmpty()) {
                throw Lookup.unknown(build.packages(), text, "file or package");
            }
            matches.forEach(picked::set);
        }
        return patterns.isEmpty()
                ? files
                : Arrays.stream(files).filter(picked::get).toArray();
    }
}
