package dev.pakfs.game.source;

import dev.pakfs.asset.graph.NameRecovery;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.DeleteRule;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Limit;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Merges layers, and on the way recovers the paths of entries that store none. It warns of those that stay hidden. */
public final class NamelessEntries {
    private NamelessEntries() {}

    public static Tree merge(List<Layer> layers, BuildOptions options) throws PakfsException {
        long entries = 0;
        for (Layer layer : layers) {
            entries += layer.container().names().size();
        }
        Limit.ENTRIES.check("the build", entries);
        recover(layers, options.knownPaths());
        DeleteRule rule = options.deleteRule() != null ? options.deleteRule() : deleteRuleOf(layers);
        List<String> warnings = new ArrayList<>();
        Tree tree = Tree.merge(layers, options.showNameless(), rule, warnings::add);
        // Only a merged tree can tell which chunks have no path in any layer, and where /Game lies.
        if (NameRecovery.run(tree, project(layers))) {
            warnings.clear();
            tree = Tree.merge(layers, options.showNameless(), rule, warnings::add);
        }
        warnings.forEach(options.warnings());
        if (!options.showNameless()) {
            warn(tree, options.warnings());
        }
        return tree;
    }

    /** The newer rule if a container has a format of UE 5.5 or later. Mods do not count, since other tools write them. */
    private static DeleteRule deleteRuleOf(List<Layer> layers) {
        boolean isKnownToBeNew = layers.stream()
                .filter(layer -> !layer.priority().patch())
                .map(Layer::container)
                .anyMatch(container -> container instanceof IoStore store
                        ? store.layout().version().has(TocVersion.Feature.SHORT_METAS)
                        : container instanceof Pak pak && pak.layout().version().has(PakVersion.Feature.UTF8_NAMES));
        return isKnownToBeNew ? DeleteRule.SAME_PAKCHUNK : DeleteRule.ANY_PAK;
    }

    /** The game's folder, as far as the places of its containers tell, for packages that are known only by name. */
    private static String project(List<Layer> layers) {
        for (Layer layer : layers) {
            List<String> folders = Names.segments(layer.sortKey());
            int content = Collections.lastIndexOfSubList(
                    Names.segments(Names.fold(layer.sortKey())), List.of("content", "paks"));
            if (content > 0 && !folders.get(content - 1).equalsIgnoreCase("Engine")) {
                return folders.get(content - 1);
            }
        }
        return "Game";
    }

    /** Tries every path that is known from elsewhere against the paks that store only hashes. */
    private static void recover(List<Layer> layers, List<String> knownPaths) throws PakfsException {
        for (Layer layer : layers) {
            Container pak = layer.container();
            if (pak.hasHashedNames()) {
                for (String path : knownPaths) {
                    pak.recoverName(Names.normalize(path));
                }
                for (Layer other : layers) {
                    EntryNames names = other.container().names();
                    for (int entry = 0; entry < names.size(); entry++) {
                        if (names.hasPath(entry)) {
                            pak.recoverName(names.path(entry));
                        }
                    }
                }
            }
        }
    }

    /** A container header or a shader never has a path, so only what could have one is worth a warning. */
    private static void warn(Tree tree, Consumer<String> warnings) {
        for (Layer layer : tree.layers()) {
            Container container = layer.container();
            int hidden = 0;
            for (int index = 0; index < container.names().size(); index++) {
                if (!container.names().hasPath(index) && isHiddenFile(tree, new Entry(layer, index))) {
                    hidden++;
                }
            }
            if (hidden > 0) {
                warnings.accept(layer.name() + ": names are not stored for " + hidden + " of its "
                        + container.names().size() + " entries. --chunks shows them.");
            }
        }
    }

    private static boolean isHiddenFile(Tree tree, Entry entry) {
        if (entry.layer().container() instanceof IoStore store) {
            // A container whose directory index is unreadable has warned already.
            return !store.hasLostNames()
                    && store.isPackage(entry.index())
                    && tree.claims(entry.chunkId()).stream()
                            .noneMatch(claim -> claim.entry().hasPath());
        }
        return !entry.isDeleteRecord();
    }
}
