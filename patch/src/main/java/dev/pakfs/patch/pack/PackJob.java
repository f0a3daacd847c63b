package dev.pakfs.patch.pack;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.query.ModWarnings;
import dev.pakfs.game.query.Roots;
import dev.pakfs.game.source.ResponseFile;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.convert.ConvertedPackages;
import dev.pakfs.patch.convert.DecodedEdits;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.convert.PackageConversion;
import dev.pakfs.patch.convert.TargetLayout;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.inventory.Phrases;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.write.PathSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the merged files of some layers as one container. */
public final class PackJob {
    private final PackOptions options;
    private final JobContext context;
    private final Tree tree;
    private final Inventory source;

    private PackJob(PackOptions options, JobContext context, Inventory source) {
        this.options = options;
        this.context = context;
        this.tree = source.tree();
        this.source = source;
    }

    /** {@code sources} must show nameless entries. It may be null if there is a response file, which lies above it. */
    public static PackResult run(
            @Nullable Tree sources,
            @Nullable ResponseFile response,
            @Nullable Inventory base,
            PackOptions options,
            EditedFiles.Decoders decoders,
            JobContext context,
            PendingOutputs outputs)
            throws PakfsException {
        Inventory given = Inventory.of("the sources", merge(sources, response, options));
        PackSettings settings =
                PackSettings.of(options, given, base, response != null && response.encryptsAny(), context);
        TargetLayout target = TargetLayout.of(options.engine(), settings.format(), base == null ? given : base);
        var exclusions = new Exclusions(options.excludes());
        EditedFiles edited = base == null
                ? DecodedEdits.ignore(given, "To make it an edit of a game's file, add --base", decoders, context)
                : DecodedEdits.find(given, exclusions::keeps, base, decoders, context);
        var job = new PackJob(
                options,
                context,
                PackageConversion.apply(
                        edited.over(given), base, target, exclusions::keeps, options.keepsNames(), context));
        // With --codec, a response file in which no line says -compress is compressed whole.
        boolean followsCompress = response != null && (response.compressesAny() || options.codec() == null);
        var input = new PackInput(
                job.files().stream().filter(exclusions::keeps).toList(),
                job.deletions(settings.format()).stream()
                        .filter(path -> !exclusions.excludes(path))
                        .toList(),
                job.source,
                base,
                file -> file,
                file -> !(followsCompress
                                && ConvertedPackages.sourceOf(file).layer().container() instanceof ResponseFile lines)
                        || lines.compresses(ConvertedPackages.sourceOf(file).index()),
                file -> options.encrypt()
                        || (ConvertedPackages.sourceOf(file).layer().container() instanceof ResponseFile lines
                                && lines.encrypts(
                                        ConvertedPackages.sourceOf(file).index())));
        job.check(input);
        PackageCheck.run(input, target, context);
        var container = new ContainerPlan(options.output(), settings, input, context);
        ContainerPlan.Receipt receipt = container.write(outputs);
        if (base != null && edited.hasPackages()) {
            try (var pending = new PendingLayers(List.of(container), outputs, context)) {
                edited.verify(base, Layers.stack(base.tree(), pending.layers()));
            }
        }
        outputs.commit();
        exclusions.report(job.source, context);
        job.noteLimits(settings);
        job.warnOfChangedKeys(input, settings);
        if (base != null) {
            ModWarnings.overridesNothing(base.tree(), job.tree, options.output())
                    .ifPresent(context.options().warnings());
            ModWarnings.nameLoses(base.tree(), job.tree, options.output())
                    .ifPresent(context.options().warnings());
        }
        return PackResult.of(List.of(receipt), outputs);
    }

    private static Tree merge(@Nullable Tree sources, @Nullable ResponseFile response, PackOptions options)
            throws PakfsException {
        String mountPoint = options.storedMountPoint();
        List<Layer> layers = new ArrayList<>();
        for (Layer layer : sources == null ? List.<Layer>of() : sources.layers()) {
            layers.add(mountPoint != null && Layers.isLoose(layer) ? RemountedFolder.of(layer, mountPoint) : layer);
        }
        if (response != null) {
            layers.add(response.layer());
        }
        refuseNameClashes(layers);
        // The merge's warnings were given when the sources were opened.
        if (sources == null) {
            return Tree.merge(layers, true, warning -> {});
        }
        return layers.equals(sources.layers())
                ? sources
                : Tree.merge(layers, true, sources.deleteRule(), warning -> {});
    }

    /** Refuses a layer with two names that the engine cannot tell apart, since a merge shows one and loses the other. */
    public static void refuseNameClashes(List<Layer> layers) throws PakfsException {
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

    private void check(PackInput input) throws PakfsException {
        if (input.files().isEmpty() && input.deletions().isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    options.output(),
                    "the sources hold nothing to pack"
                            + (options.excludes().isEmpty() ? "" : " but what --exclude leaves out"),
                    "Name a folder or a container with files");
        }
        String mountPoint = options.storedMountPoint();
        Optional<String> outside = mountPoint == null
                ? Optional.empty()
                : input.paths()
                        .filter(path -> !MountPoints.contains(mountPoint, path))
                        .findFirst();
        if (outside.isPresent()) {
            throw PakfsException.usage(
                    outside.get(),
                    "it does not lie below the mount point " + mountPoint,
                    "Choose a shorter one, such as ../../../");
        }
    }

    /** The files to pack: first those that the order files name, and then the rest. */
    private List<BuildFile> files() throws PakfsException {
        if (options.orders().isEmpty() && options.roots().isEmpty()) {
            return FileOrder.asStored(source);
        }
        var graph = new PackageGraph(tree, context.options().warnings());
        Set<BuildFile> files = FileOrder.asLogged(
                source, options.orders(), graph, context.options().warnings());
        files.addAll(FileOrder.asStored(source));
        if (!options.roots().isEmpty()) {
            leaveOutUnreached(files, graph);
        }
        return List.copyOf(files);
    }

    private void leaveOutUnreached(Set<BuildFile> files, PackageGraph graph) throws PakfsException {
        var roots = new Roots(graph);
        for (String root : options.roots()) {
            roots.addGiven(root);
        }
        EngineVersion engine = Optional.ofNullable(options.engine())
                .flatMap(EngineVersion::named)
                .orElse(null);
        var soft = new SoftReferences(
                graph, options.mappings(), engine, context.options().warnings());
        UnusedPackages unused = UnusedPackages.of(graph, roots.packages(), soft::of);
        if (graph.unparsedCount() > 0) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    "--root",
                    graph.unparsedCount() + " packages cannot be parsed, so what they import would be lost",
                    "Pack without it");
        }
        for (PackageNode node : unused.packages()) {
            graph.files(node).forEach(file -> files.remove(new BuildFile(source, file)));
        }
        context.notes()
                .accept(
                        unused.packages().size() + " of " + unused.total()
                                + " packages are not reached, and are left out. Give each package that only the game's code names as a root.");
        context.notes().accept(soft.describe());
        soft.describeUnread().ifPresent(context.notes());
    }

    /** The delete records to keep. One is dropped if the base that it acts on is among the sources. */
    private List<String> deletions(ContainerFormat format) throws PakfsException {
        List<String> paths = new ArrayList<>();
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            List<Claim> claims = tree.isFile(node) ? List.of() : tree.claims(node);
            if (claims.stream()
                            .anyMatch(claim -> claim.verdict() == Claim.Verdict.DELETES
                                    && !(claim.entry().layer().container() instanceof ConvertedPackages))
                    && claims.stream()
                            .noneMatch(claim -> claim.verdict() == Claim.Verdict.DELETED
                                    && !claim.entry().layer().priority().patch())) {
                paths.add(tree.path(node));
            }
        }
        if (!paths.isEmpty() && !format.pak().version().has(PakVersion.Feature.DELETE_RECORDS)) {
            throw PakfsException.usage(
                    paths.get(0),
                    "a pak of version " + format.pak().version() + " has no delete records",
                    "Choose --engine 4.21 or later");
        }
        return paths;
    }

    /** One container has one key, so merging pakchunks can expose content that had a key of its own. */
    private void warnOfChangedKeys(PackInput input, PackSettings settings) throws PakfsException {
        Set<String> exposed = new TreeSet<>();
        for (BuildFile file : input.files()) {
            Layer layer = ConvertedPackages.sourceOf(file).layer();
            boolean isEncrypted = settings.key() != null
                    && (input.encrypts().test(file) || (options.isIoStore() && file.chunkId() != null));
            if (layer.container()
                    .key()
                    .filter(key -> !(isEncrypted && key.equals(settings.key())))
                    .isPresent()) {
                exposed.add(layer.name());
            }
            // An edited file gives away as much as the one that it replaces.
            BuildFile replaced = input.base() == null || !Layers.isLoose(layer)
                    ? null
                    : input.base().find(file);
            ContainerFormat format = replaced == null
                    ? null
                    : replaced.inventory().formatOf(replaced.layer()).orElse(null);
            if (replaced != null
                    && format != null
                    && format.key() != null
                    && !(isEncrypted && format.hasKeyOf(settings.format()))) {
                exposed.add(replaced.layer().name());
            }
        }
        if (!exposed.isEmpty()) {
            String fate = settings.key() == null
                    ? "is not encrypted in the output. --encrypt uses the main container's key"
                    : "does not keep its own key in the output";
            context.options()
                    .warnings()
                    .accept("the encrypted content of " + Phrases.firstFew(List.copyOf(exposed)) + " " + fate
                            + ". To keep every key, use pakfs patch, or pack each container by itself with --encrypt.");
        } else if (settings.key() == null
                && input.base() != null
                && input.base().format().map(ContainerFormat::key).isPresent()) {
            context.notes().accept("the build is encrypted, and the output is not. --encrypt uses the same key.");
        }
    }

    private void noteLimits(PackSettings settings) {
        Consumer<String> notes = context.notes();
        if (options.codec() != null && settings.compression().codec() == Codec.ZSTD) {
            notes.accept("only a game with a plug-in for Zstd reads this container.");
        }
        if (settings.format().signed() && settings.signing() == null) {
            notes.accept(
                    "the build is signed, and the output is not. A game that enforces signatures will refuse it; pass --sign.");
        }
        if (!source.globalChunks().isEmpty()) {
            notes.accept("global.utoc is not merged. Keep the game's own beside the output.");
        }
    }
}
