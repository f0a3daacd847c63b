package dev.pakfs.patch.deep;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.game.compare.ContentDiff;
import dev.pakfs.game.compare.FileComparer;
import dev.pakfs.game.compare.PackageComparer;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What changed inside each package and file that both builds have under one name.
 *
 * @param items in the order of their paths
 */
public record DeepDiff(List<Item> items) {
    /**
     * One package, or one file that is part of none.
     *
     * @param change stands for it among the diff's files: a package's header if that changed, or else its first file that did
     * @param cost what all its files take in the patch
     */
    public record Item(String name, Change change, long cost, ContentDiff content) {}

    /** Makes the decoder of one of the two builds, with that build's mappings. */
    public interface DecoderFactory {
        ObjectDecoder create(PackageGraph graph);
    }

    /** Neither build may be a snapshot. */
    public static DeepDiff of(
            Comparison comparison,
            Diff diff,
            DecoderFactory oldBuild,
            DecoderFactory newBuild,
            Consumer<String> warnings)
            throws PakfsException {
        Inventory before = comparison.before();
        Inventory after = comparison.after();
        // Classes and references have names only in a whole build, so each side borrows what it lacks from the other.
        Tree oldTree = over(globalLayersLacking(before, after), before.tree());
        Tree newTree = over(
                comparison.isPartial() ? before.tree().layers() : globalLayersLacking(after, before), after.tree());
        var packages = new PackageComparer(
                oldBuild.create(new PackageGraph(oldTree, warnings)),
                newBuild.create(new PackageGraph(newTree, warnings)));

        Map<String, List<Change>> byPackage = new LinkedHashMap<>();
        for (Change change : Change.sortedByPath(diff.changes())) {
            String key = change.isStaged()
                    ? "staged " + change.path()
                    : change.file().packageKey();
            byPackage.computeIfAbsent(key, absent -> new ArrayList<>()).add(change);
        }
        List<Optional<Item>> items = TaskPool.map(
                List.copyOf(byPackage.values()), comparison.context().threads(), files -> compare(files, packages));
        return new DeepDiff(items.stream().flatMap(Optional::stream).toList());
    }

    /** Those whose bytes differ although their values do not, which a cook that is not deterministic causes. */
    public List<Item> withSameValues() {
        return items.stream().filter(item -> item.content.hasSameValues()).toList();
    }

    /** Empty for what was added, removed or renamed whole, and for what did not change. */
    private static Optional<Item> compare(List<Change> files, PackageComparer packages) {
        Change first = files.stream()
                .filter(change -> change.kind().changesContent() && change.kind() != Change.Kind.RENAMED)
                .min(Comparator.comparing(change -> !change.file().isPackageHeader()))
                .orElse(null);
        if (first == null) {
            return Optional.empty();
        }
        long cost = files.stream().mapToLong(Change::cost).sum();
        PackageGraph oldGraph = packages.oldBuild().graph();
        PackageGraph newGraph = packages.newBuild().graph();
        PackageNode oldNode = first.isStaged() ? null : packageOf(first, oldGraph);
        PackageNode newNode = packageOf(first, newGraph);
        if (oldNode != null && newNode != null) {
            return Optional.of(new Item(newGraph.name(newNode), first, cost, packages.compare(oldNode, newNode)));
        } else if (first.kind() == Change.Kind.CHANGED) {
            ContentDiff content = FileComparer.compare(
                    first.path(), first.oldFile().entry(), first.file().entry());
            return Optional.of(new Item(first.path(), first, cost, content));
        }
        return Optional.empty();
    }

    /** Null if the build lacks the package. It is found by its header, since the changed file may be in one build only. */
    private static @Nullable PackageNode packageOf(Change change, PackageGraph graph) {
        List<String> paths =
                PackageFile.of(change.path()).map(PackageFile::headerPaths).orElse(List.of(change.path()));
        return paths.stream()
                .map(graph.tree()::find)
                .filter(file -> file != Tree.ABSENT)
                .flatMap(file -> graph.containing(file).stream())
                .filter(graph::isPresent)
                .findFirst()
                .orElse(null);
    }

    private static List<Layer> globalLayersLacking(Inventory build, Inventory other) {
        return build.globalChunks().isEmpty()
                ? other.globalChunks().stream().map(BuildFile::layer).distinct().toList()
                : List.of();
    }

    /** Lays a tree over further layers, whatever their priorities were. */
    private static Tree over(List<Layer> below, Tree tree) {
        if (below.isEmpty()) {
            return tree;
        }
        List<Layer> layers = new ArrayList<>();
        for (Layer layer : Stream.concat(below.stream(), tree.layers().stream()).toList()) {
            layers.add(new Layer(
                    layer.name(),
                    layer.container(),
                    new Layer.Priority(layers.size(), "", layer.priority().patch()),
                    ""));
        }
        return Tree.merge(layers, true, tree.deleteRule(), warning -> {});
    }
}
