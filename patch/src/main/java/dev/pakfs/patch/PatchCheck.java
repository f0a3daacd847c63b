package dev.pakfs.patch;

import dev.pakfs.codec.AesKey;
import dev.pakfs.game.source.Priorities;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.pak.Pak;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.patch.inventory.SnapshotContainer;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a staged patch as any container is opened, lays it over the old build, and compares that with the new one. */
final class PatchCheck {
    private static final long CACHE = 16 << 20;

    private PatchCheck() {}

    /** Gives the number of files in the patched build. */
    static int run(
            Comparison comparison, PatchPlan plan, ContainerPlan shipment, PendingOutputs staging, PackContext shop)
            throws PakfsException {
        List<Layer> patch = new ArrayList<>();
        try (var dispatcher = new Dispatcher(CACHE, 1, shop.options().oodle())) {
            AesKey key = shipment.key();
            var context = new OpenContext(
                    key == null ? KeyRing.EMPTY : new KeyRing(List.of(new KeyRing.Key(null, key))),
                    dispatcher,
                    warning -> {},
                    header -> {});
            open(staging, context, patch);
            List<Layer> layers = new ArrayList<>(layersOf(comparison.before()));
            layers.addAll(patch);
            Inventory patched = Inventory.of("the patched build", Tree.merge(layers, true, warning -> {}));
            Set<Container> own = patch.stream().map(Layer::container).collect(Collectors.toSet());
            List<BuildFile> fresh = patched.items().stream()
                    .filter(item -> own.contains(item.part.container()))
                    .toList();
            comparison.hashing().decode(fresh);
            String fault = fault(comparison, plan, patched);
            if (fault != null) {
                throw new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        shipment.output(),
                        "it was not written, because laid over the old build it " + fault,
                        "Ship the whole build with pack instead");
            }
            return patched.fileCount();
        } finally {
            patch.forEach(layer -> layer.container().close());
        }
    }

    private static @Nullable String fault(Comparison comparison, PatchPlan plan, Inventory patched)
            throws PakfsException {
        Inventory before = comparison.before();
        Inventory after = comparison.after();
        Set<String> staying = plan.staying().stream().map(Names::fold).collect(Collectors.toSet());
        List<BuildFile> pairs = new ArrayList<>();
        for (BuildFile item : patched.items()) {
            // What the patch did not supply is the old build's, whose hash is known.
            BuildFile actual = item.hash != null ? item : before.find(item.path);
            BuildFile wanted = after.find(item.path);
            if (wanted == null
                    && (comparison.isPartial() || item.isNameless() || staying.contains(Names.fold(item.path)))) {
                wanted = before.find(item.path);
            }
            if (wanted == null || actual == null) {
                return "still shows " + item.path;
            } else if (!actual.equals(wanted)) {
                Collections.addAll(pairs, actual, wanted);
            }
        }
        comparison.hashing().fill(pairs);
        for (int i = 0; i < pairs.size(); i += 2) {
            if (!pairs.get(i).hasContentOf(pairs.get(i + 1))) {
                return "shows other bytes for " + pairs.get(i).path + " than the new build";
            }
        }
        return Stream.concat(after.items().stream(), comparison.isPartial() ? before.items().stream() : Stream.empty())
                .filter(item -> patched.find(item.path) == null)
                .map(item -> "lacks " + item.path)
                .findFirst()
                .orElse(null);
    }

    private static void open(PendingOutputs staging, OpenContext context, List<Layer> layers) throws PakfsException {
        for (Path output : staging.outputs().stream()
                .filter(file -> !file.toString().endsWith(".ucas"))
                .toList()) {
            String name = String.valueOf(output.getFileName());
            String stem = name.substring(0, name.lastIndexOf('.'));
            HostFile file = HostFile.open(staging.staged(output), name);
            try {
                Container container = name.endsWith(".pak")
                        ? Pak.open(file, context)
                        : IoStore.open(
                                file,
                                suffix -> HostFile.open(
                                        staging.staged(output.resolveSibling(stem + suffix)), stem + suffix),
                                context);
                // By its name alone, since it must win from whichever folder it is put in.
                layers.add(new Layer(name, container, Priorities.ofContainer(Path.of(name)), name));
            } catch (PakfsException e) {
                file.close();
                throw e;
            }
        }
    }

    /** Loose files would lie above any patch, so they stand for a build that has them packed, below it. */
    private static List<Layer> layersOf(Inventory before) throws PakfsException {
        Tree tree = before.tree();
        List<Layer> layers = new ArrayList<>();
        for (Layer layer : tree == null ? SnapshotContainer.layersOf(before) : tree.layers()) {
            boolean loose = layer.container().addressing() == Container.Addressing.LOOSE;
            layers.add(
                    loose
                            ? new Layer(
                                    layer.name(), layer.container(), new Layer.Priority(0, "", false), layer.sortKey())
                            : layer);
        }
        return layers;
    }
}
