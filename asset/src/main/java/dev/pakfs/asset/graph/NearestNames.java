package dev.pakfs.asset.graph;

import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Names;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The package names that a mistyped one was most likely meant to be. */
public final class NearestNames {
    private static final int SHOWN = 3;
    private static final int SHORTLIST = 50;
    private static final int MAX_LENGTH = 256;

    private NearestNames() {}

    /** Candidates are picked by the last part of the name, which is quick to compare, and then ranked by the whole. */
    public static List<String> to(String typed, PackageGraph graph) {
        String wanted = Names.fold(typed.substring(Math.max(0, typed.length() - MAX_LENGTH)));
        String leaf = leaf(wanted);
        record Near(String name, int distance) {}
        Comparator<Near> nearestFirst = Comparator.comparingInt(Near::distance).thenComparing(Near::name);
        return TaskPool.map(
                        graph.all(),
                        node -> new Near(graph.name(node), distance(leaf, leaf(Names.fold(graph.name(node))))))
                .stream()
                .filter(near -> near.distance <= 1 + leaf.length() / 2)
                .sorted(nearestFirst)
                .limit(SHORTLIST)
                .map(near -> new Near(near.name, near.distance + distance(wanted, Names.fold(near.name))))
                .sorted(nearestFirst)
                .limit(SHOWN)
                .map(Near::name)
                .toList();
    }

    private static String leaf(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
    }

    /** The edit distance: the fewest insertions, deletions and changes. */
    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int change = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(change, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
