package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.source.ResponseFile;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.InventoryLayer;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.write.PathSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the merged files of some layers as one container. */
public final class PackJob {
    private final PackOptions options;
    private final PackContext shop;
    private final Tree tree;
    private final Inventory source;

    private PackJob(PackOptions options, PackContext shop, Tree tree) {
        this.options = options;
        this.shop = shop;
        this.tree = tree;
        this.source = Inventory.of("the sources", tree);
    }

    /** {@code sources} must show nameless entries, and may be null if there is a response file, which lies above them. */
    public static PackResult run(
            @Nullable Tree sources,
            @Nullable ResponseFile response,
            @Nullable Inventory base,
            PackOptions options,
            PackContext shop,
            PendingOutputs staging)
            throws PakfsException {
        var pack = new PackJob(options, shop, merge(sources, response, options));
        PackSettings settings =
                PackSettings.of(options, pack.source, base, response != null && response.encryptsAny(), shop);
        // Switches count only in a file that uses them.
        boolean followsCompress = response != null && (response.compressesAny() || options.codec() == null);
        var cargo = new PackInput(
                pack.items(),
                pack.deletions(settings.format()),
                base == null ? List.of(pack.source) : List.of(pack.source, base),
                item -> !(followsCompress && item.part.container() instanceof ResponseFile lines)
                        || lines.compresses(item.source().index()),
                item -> options.encrypt()
                        || (item.part.container() instanceof ResponseFile lines
                                && lines.encrypts(item.source().index())));
        pack.check(cargo);
        ContainerPlan shipment = ContainerPlan.plan(
                options.output(), settings.format(), settings.recipe(), settings.key(), cargo, shop.threads());
        staging.begin(shipment);
        ContainerPlan.Receipt receipt = shipment.write(staging::open, shop, true);
        staging.commit();
        shipment.noteCodec(receipt.blocks(), shop.notes());
        if (options.codec() != null && settings.recipe().codec() == Codec.ZSTD) {
            shop.notes().accept("only a game with a plug-in for Zstd reads this container.");
        }
        if (settings.format().signed()) {
            shop.notes()
                    .accept(
                            "the build is signed, and the output cannot be. A game that enforces signatures will refuse it.");
        }
        if (!pack.source.globals().isEmpty()) {
            shop.notes().accept("global.utoc is not merged. Keep the game's own beside the output.");
        }
        return PackResult.of(shipment, receipt, staging);
    }

    private static Tree merge(@Nullable Tree sources, @Nullable ResponseFile response, PackOptions options)
            throws PakfsException {
        String mountPoint = options.storedMountPoint();
        List<Layer> layers = new ArrayList<>();
        for (Layer layer : sources == null ? List.<Layer>of() : sources.layers()) {
            boolean moves = mountPoint != null && layer.container().addressing() == Container.Addressing.LOOSE;
            layers.add(moves ? RemountedFolder.of(layer, requireNonNull(mountPoint)) : layer);
        }
        if (response != null) {
            layers.add(response.layer());
        }
        refuseClashes(layers);
        // Opening the sources has given their warnings.
        return sources != null && layers.equals(sources.layers()) ? sources : Tree.merge(layers, true, warning -> {});
    }

    /** A merge shows one of two names that the engine cannot tell apart, and the other would be lost. */
    public static void refuseClashes(List<Layer> layers) throws PakfsException {
        for (Layer layer : layers) {
            EntryNames names = layer.container().names();
            var paths = new PathSet(layer.name());
            for (int entry = 0; entry < names.size(); entry++) {
                if (names.hasPath(entry) && !layer.container().isDeleteRecord(entry)) {
                    paths.add(names.path(entry));
                }
            }
        }
    }

    private void check(PackInput cargo) throws PakfsException {
        if (cargo.items().isEmpty() && cargo.deletions().isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    options.output(),
                    "the sources hold nothing to pack",
                    "Name a folder or a container with files");
        }
        String mountPoint = options.storedMountPoint();
        Stream<String> paths = Stream.concat(
                cargo.items().stream().filter(item -> !item.isNameless()).map(item -> item.path),
                cargo.deletions().stream());
        Optional<String> outside = mountPoint == null
                ? Optional.empty()
                : paths.filter(path -> !ContainerFormat.isBelow(mountPoint, path))
                        .findFirst();
        if (outside.isPresent()) {
            throw PackOptions.usage(
                    outside.get(),
                    "it does not lie below the mount point " + mountPoint,
                    "Choose a shorter one, such as ../../../");
        }
    }

    /** Those that the order files name; then the containers' files as they lay there, and loose ones by path. */
    private List<BuildFile> items() throws PakfsException {
        List<BuildFile> rest =
                source.parts().stream().allMatch(InventoryLayer::isLoose) ? source.items() : inStoredOrder();
        if (options.orders().isEmpty() && options.roots().isEmpty()) {
            return rest;
        }
        var graph = new PackageGraph(tree, shop.options().warnings());
        Set<BuildFile> items = new LinkedHashSet<>();
        for (Path log : options.orders()) {
            List<Integer> files =
                    OpenOrder.read(log, graph, shop.options().warnings()).files();
            Set<Integer> listed = new HashSet<>(files);
            for (int file : files) {
                Optional.ofNullable(source.find(tree.path(file))).ifPresent(items::add);
                // The objects are read with the header, whether the log says so or not.
                PackageFile.of(tree.path(file))
                        .filter(PackageFile::isHeader)
                        .map(header -> header.stem() + PackageFile.EXPORTS)
                        .filter(path -> !listed.contains(tree.find(path)))
                        .map(source::find)
                        .ifPresent(items::add);
            }
        }
        items.addAll(rest);
        if (!options.roots().isEmpty()) {
            leaveOutUnreached(items, graph);
        }
        return List.copyOf(items);
    }

    /** A patched file takes the place of its first version. */
    private List<BuildFile> inStoredOrder() {
        record Placed(BuildFile item, int layer, long place) {}
        IdentityHashMap<Layer, Integer> ranks = new IdentityHashMap<>();
        tree.layers().forEach(layer -> ranks.put(layer, ranks.size()));
        List<Placed> placed = new ArrayList<>();
        for (BuildFile item : source.items()) {
            int node = item.part.isPatch || item.part.isLoose() ? tree.find(item.path) : Tree.ABSENT;
            List<Claim> claims = node != Tree.ABSENT && tree.isContested(node) ? tree.claims(node) : List.of();
            Entry first = claims.isEmpty()
                    ? item.source()
                    : claims.get(claims.size() - 1).entry();
            placed.add(new Placed(
                    item,
                    ranks.getOrDefault(first.layer(), 0),
                    first.layer().container().dataOrder(first.index())));
        }
        placed.sort(Comparator.comparingInt(Placed::layer).thenComparingLong(Placed::place));
        return placed.stream().map(Placed::item).toList();
    }

    private void leaveOutUnreached(Set<BuildFile> items, PackageGraph graph) throws PakfsException {
        List<PackageNode> roots = new ArrayList<>();
        for (String root : options.roots()) {
            roots.add(Lookup.presentPackage(graph, root));
        }
        UnusedPackages unused = UnusedPackages.of(graph, roots);
        if (graph.unparsedCount() > 0) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    "--root",
                    graph.unparsedCount() + " packages cannot be parsed, so what they import would be lost",
                    "Pack without it");
        }
        for (PackageNode node : unused.packages()) {
            graph.files(node).forEach(file -> items.remove(source.find(tree.path(file))));
        }
        shop.notes()
                .accept(
                        unused.packages().size() + " of " + unused.total()
                                + " packages are not reached, and are left out."
                                + (unused.layersWithoutSoftReferences().isEmpty()
                                        ? ""
                                        : " Soft references are not recorded, so give each package that the game loads by name as a root."));
    }

    /** A delete record has done its work once the base that it acts on is merged too. */
    private List<String> deletions(ContainerFormat format) throws PakfsException {
        List<String> paths = new ArrayList<>();
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            List<Claim> claims = tree.isFile(node) ? List.of() : tree.claims(node);
            if (claims.stream().anyMatch(claim -> claim.verdict() == Claim.Verdict.DELETES)
                    && claims.stream()
                            .noneMatch(claim -> claim.verdict() == Claim.Verdict.DELETED
                                    && !claim.entry().layer().priority().patch())) {
                paths.add(tree.path(node));
            }
        }
        if (!paths.isEmpty() && !format.pak().version().has(PakVersion.Feature.DELETE_RECORDS)) {
            throw PackOptions.usage(
                    paths.get(0),
                    "a pak of version " + format.pak().version() + " has no delete records",
                    "Choose --engine 4.21 or later");
        }
        return paths;
    }
}
