package dev.pakfs.asset.graph;

import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.EditDistance;
import dev.pakfs.vfs.tree.Names;
import java.util.Comparator;
import java.util.List;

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
                        node -> new Near(
                                graph.name(node), EditDistance.between(leaf, leaf(Names.fold(graph.name(node))))))
                .stream()
                .filter(near -> near.distance <= 1 + leaf.length() / 2)
                .sorted(nearestFirst)
                .limit(SHORTLIST)
                .map(near -> new Near(near.name, near.distance + EditDistance.between(wanted, Names.fold(near.name))))
                .sorted(nearestFirst)
                .limit(SHOWN)
                .map(Near::name)
                .toList();
    }

    private static String leaf(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
    }
}
