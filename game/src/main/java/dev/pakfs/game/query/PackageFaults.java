package dev.pakfs.game.query;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;

/** What can be wrong with a package although each of its files has a clear winner. */
final class PackageFaults {
    private PackageFaults() {}

    static List<Conflict> in(PackageGraph graph) {
        Tree tree = graph.tree();
        boolean usesIoStore = tree.layers().stream().anyMatch(layer -> layer.container() instanceof IoStore);
        List<Conflict> faults = new ArrayList<>();
        for (PackageNode node : graph.all()) {
            List<Integer> files = graph.files(node);
            if (files.isEmpty()) {
                continue;
            }
            int header = files.get(0);
            Layer layer = tree.entry(header).layer();
            if (usesIoStore && layer.container().addressing() == Container.Addressing.PATH) {
                faults.add(
                        new Conflict(tree.path(header), graph.name(node), Conflict.Kind.IGNORED, tree.claims(header)));
            } else if (isSplit(tree, files)) {
                List<Claim> winners =
                        files.stream().map(file -> tree.claims(file).get(0)).toList();
                faults.add(new Conflict(tree.path(header), graph.name(node), Conflict.Kind.SPLIT, winners));
            }
        }
        return faults;
    }

    /** A base keeps optional bulk data in containers of its own by design, so a patch or mod must take part. */
    private static boolean isSplit(Tree tree, List<Integer> files) {
        Entry header = tree.entry(files.get(0));
        for (int file : files) {
            Entry part = tree.entry(file);
            // Beside a package from IoStore, a pak's files are leftovers that are reported as ignored.
            boolean read = part.isChunk()
                    || !header.isChunk()
                    || part.layer().container().addressing() == Container.Addressing.LOOSE;
            if (read
                    && !part.layer().name().equals(header.layer().name())
                    && (part.layer().priority().patch()
                            || header.layer().priority().patch())) {
                return true;
            }
        }
        return false;
    }
}
