package dev.pakfs.patch.pack;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The order in which {@code pack} stores files. */
final class FileOrder {
    private FileOrder() {}

    /** The containers' files as they lay there, and then loose ones by path. A patched file takes its first version's place. */
    static List<BuildFile> asStored(Inventory source) {
        record Position(BuildFile file, int layer, long offset) {}
        Tree tree = source.tree();
        if (tree.layers().stream().allMatch(Layers::isLoose)) {
            return source.files();
        }
        IdentityHashMap<Layer, Integer> ranks = new IdentityHashMap<>();
        tree.layers().forEach(layer -> ranks.put(layer, ranks.size()));
        List<Position> positions = new ArrayList<>();
        for (BuildFile file : source.files()) {
            boolean patched = (file.layer().priority().patch() || file.isLoose()) && tree.isContested(file.node());
            List<Claim> claims = patched ? tree.claims(file.node()) : List.of();
            Entry first = patched ? claims.get(claims.size() - 1).entry() : file.entry();
            positions.add(new Position(
                    file,
                    ranks.getOrDefault(first.layer(), 0),
                    first.layer().container().dataOrder(first.index())));
        }
        positions.sort(Comparator.comparingInt(Position::layer).thenComparingLong(Position::offset));
        return positions.stream().map(Position::file).toList();
    }

    /** The files that some order files or logs name, in that order. */
    static Set<BuildFile> asLogged(Inventory source, List<Path> logs, PackageGraph graph, Consumer<String> warnings)
            throws PakfsException {
        Tree tree = source.tree();
        Set<BuildFile> files = new LinkedHashSet<>();
        for (Path log : logs) {
            Set<Integer> logged =
                    new LinkedHashSet<>(OpenOrder.read(log, graph, warnings).files());
            for (int node : logged) {
                Optional.ofNullable(source.find(tree.path(node))).ifPresent(files::add);
                // The engine reads a .uexp right after its header, whether the log says so or not.
                PackageFile.of(tree.path(node))
                        .filter(PackageFile::isHeader)
                        .map(header -> source.find(header.stem() + PackageFile.EXPORTS))
                        .filter(exports -> !logged.contains(exports.node()))
                        .ifPresent(files::add);
            }
        }
        return files;
    }
}
