package dev.pakfs.game;

import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** The files that some globs and package names pick. */
public final class Selection {
    private Selection() {}

    /** Whether any of the files is a package in IoStore's own layout. */
    public static boolean hasZenPackage(Tree tree, int[] files) {
        return Arrays.stream(files)
                .mapToObj(tree::entry)
                .anyMatch(
                        entry -> entry.layer().container() instanceof IoStore store && store.isPackage(entry.index()));
    }

    /** All files if there is no pattern; sorted by path. A pattern that picks nothing is an error. */
    public static int[] of(Tree tree, List<String> patterns) throws PakfsException {
        int[] files = tree.sortedFiles();
        var picked = new BitSet();
        for (String text : patterns) {
            Pattern glob = Glob.compile(text);
            int[] matches = Arrays.stream(files)
                    .filter(file -> glob.matcher(tree.path(file)).matches())
                    .toArray();
            if (matches.length == 0) {
                matches = Lookup.packageFiles(tree, text).stream()
                        .filter(tree::isFile)
                        .mapToInt(file -> file)
                        .toArray();
            } else if (matches.length == 1 && matches[0] == tree.find(text) && text.matches("(?i).*\\.(uasset|umap)")) {
                // A package's own path stands for the package.
                PackageNames.of(tree.path(matches[0]))
                        .ifPresent(name -> Lookup.packageFiles(tree, name).forEach(picked::set));
            }
            if (matches.length == 0) {
                throw new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        text,
                        "no file in this build matches",
                        "List the paths with pakfs ls");
            }
            Arrays.stream(matches).forEach(picked::set);
        }
        if (files.length == 0) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    "the build",
                    "it has no file with a name",
                    "See what it has with --chunks");
        }
        return patterns.isEmpty()
                ? files
                : Arrays.stream(files).filter(picked::get).toArray();
    }
}
