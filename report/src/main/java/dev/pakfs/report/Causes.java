package dev.pakfs.report;

import dev.pakfs.asset.PackageGraph;
import dev.pakfs.asset.PackageNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers why each package of one run loaded, in one walk over its imports. As in {@code why --log}, the first logged
 * package that brings another in is taken for the cause. Following causes never leads round in a circle.
 */
final class Causes {
    private final PackageGraph graph;
    private final Map<PackageNode, Integer> places = new HashMap<>();
    // The package at which the walk that reached each one began.
    private final Map<PackageNode, PackageNode> starts = new HashMap<>();
    private final Map<PackageNode, Link> links = new HashMap<>();

    record Link(Item.Cause cause, PackageNode by) {}

    private Causes(PackageGraph graph) {
        this.graph = graph;
    }

    /** A package that nothing in the log brings in has no link. */
    static Map<PackageNode, Link> of(PackageGraph graph, List<PackageNode> logged) {
        // Imports may have to be read from files, so they are fetched on all cores first.
        logged.parallelStream().forEach(graph::imports);
        var causes = new Causes(graph);
        logged.forEach(node -> causes.places.put(node, causes.places.size()));
        logged.forEach(causes::walkFrom);
        causes.addSoftReferences(logged);
        return causes.links;
    }

    private void walkFrom(PackageNode start) {
        Deque<PackageNode> pending = new ArrayDeque<>();
        if (starts.putIfAbsent(start, start) == null) {
            pending.add(start);
        }
        while (!pending.isEmpty()) {
            PackageNode importer = pending.remove();
            for (PackageNode target : graph.imports(importer)) {
                if (places.containsKey(target) && !target.equals(start) && !links.containsKey(target)) {
                    boolean later = place(importer) > place(target);
                    links.put(target, new Link(later ? Item.Cause.IMPORTED_BY_LATER : Item.Cause.IMPORTED, importer));
                    if (starts.putIfAbsent(target, start) == null) {
                        pending.add(target);
                    }
                }
            }
        }
    }

    /** What no import explains may have been named by a package that was there before it. */
    private void addSoftReferences(List<PackageNode> logged) {
        for (PackageNode holder : logged) {
            for (PackageNode target : graph.softReferences(holder)) {
                if (place(target) > place(holder)
                        && !links.containsKey(target)
                        && !origin(holder).equals(target)) {
                    links.put(target, new Link(Item.Cause.SOFT_REFERENCE, holder));
                }
            }
        }
    }

    /** Where a package's chain of causes begins. {@link #starts} keeps the short cuts. */
    private PackageNode origin(PackageNode node) {
        PackageNode origin = node;
        for (Link link = links.get(origin); link != null; link = links.get(origin)) {
            PackageNode shortCut = starts.getOrDefault(origin, origin);
            origin = shortCut.equals(origin) ? link.by : shortCut;
        }
        starts.put(node, origin);
        return origin;
    }

    private int place(PackageNode node) {
        return places.getOrDefault(node, -1);
    }
}
