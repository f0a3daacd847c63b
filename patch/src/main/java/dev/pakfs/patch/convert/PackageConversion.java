package dev.pakfs.patch.convert;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.convert.EngineGuess;
import dev.pakfs.asset.convert.LegacyToZen;
import dev.pakfs.asset.convert.PackageLookup;
import dev.pakfs.asset.convert.ZenToLegacy;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Converts the packages that are not in the layout of the container which they are to go into. */
public final class PackageConversion {
    private static final String LAYER = "the converted packages";
    private static final long[] NO_IDS = {};

    private final Inventory source;
    private final @Nullable Inventory base;
    private final TargetLayout target;
    private final boolean keepAllNames;
    private final Map<Tree, PackageGraph> graphs = new ConcurrentHashMap<>();
    private @Nullable Tree shipped;

    /** What converting one package gave. */
    private record Converted(EngineVersion engine, List<ConvertedPackages.Member> files, List<String> warnings) {}

    private PackageConversion(Inventory source, @Nullable Inventory base, TargetLayout target, boolean keepAllNames) {
        this.source = source;
        this.base = base;
        this.target = target;
        this.keepAllNames = keepAllNames;
    }

    /**
     * The same build, with each such package replaced by its converted files.
     *
     * @param which says of a file whether its package may be converted
     * @param keepAllNames see {@link LegacyToZen#convert}
     */
    public static Inventory apply(
            Inventory source,
            @Nullable Inventory base,
            TargetLayout target,
            Predicate<BuildFile> which,
            boolean keepAllNames,
            JobContext context)
            throws PakfsException {
        var conversion = new PackageConversion(source, base, target, keepAllNames);
        List<BuildFile> candidates = source.files().stream()
                .filter(file -> conversion.mayBeInOtherLayout(file) && which.test(file))
                .toList();
        List<Converted> converted =
                TaskPool.map(candidates, context.threads(), target.zen() ? conversion::toZen : conversion::toLegacy)
                        .stream()
                        .flatMap(Optional::stream)
                        .toList();
        if (converted.isEmpty()) {
            return source;
        }
        converted.forEach(each -> each.warnings.forEach(context.options().warnings()));
        // For an edit of JSON the legacy layout is only a step on the way, which the user never saw.
        List<Converted> given = converted.stream()
                .filter(each -> !(each.files.get(0).source().layer().container() instanceof ConvertedPackages))
                .toList();
        if (!given.isEmpty()) {
            context.notes().accept(note(given, target));
        }
        var files = new ConvertedPackages(
                LAYER, converted.stream().flatMap(each -> each.files.stream()).toList());
        return source.with(new Layer(LAYER, files, new Layer.Priority(Long.MAX_VALUE, "converted", true), LAYER));
    }

    /** The new build of a patch, with what was edited in the layout of the old build's containers. */
    public static Inventory forPatch(
            Inventory before, Inventory after, boolean partial, boolean keepAllNames, JobContext context)
            throws PakfsException {
        ContainerFormat format = before.format().orElse(null);
        return format == null
                ? after
                : apply(
                        after,
                        before,
                        TargetLayout.of(null, format, before),
                        file -> partial || file.isLoose(),
                        keepAllNames,
                        context);
    }

    private static String note(List<Converted> converted, TargetLayout target) {
        EngineVersion engine = converted.get(0).engine;
        String count = converted.size() == 1 ? "1 package was" : converted.size() + " packages were";
        if (target.zen()) {
            return count + " converted from the legacy layout to Zen, for "
                    + engine.zenLayout().releases() + ".";
        }
        return count + " converted from Zen to the legacy layout of UE " + engine + "."
                + (engine.isAtLeast(EngineVersion.UE5_3)
                        ? ""
                        : " Zen lost their preload dependencies, so they suit an asset editor, and a game may fail to load them.");
    }

    /** Passes over, without opening them, the packages in a container of the target's own kind. */
    private boolean mayBeInOtherLayout(BuildFile file) {
        boolean inOtherKind = file.isLoose()
                || (target.zen()
                        ? !file.staysInPak() && !file.entry().isChunk()
                        : file.entry().isChunk());
        return file.hasData() && inOtherKind && (file.isPackageHeader() || (target.zen() && isUexpAlone(file)));
    }

    /** Whether it is a {@code .uexp} whose header is not beside it, or is still the Zen package that it was made from. */
    private boolean isUexpAlone(BuildFile file) {
        return PackageFile.of(file.path())
                        .filter(part -> part.suffix().equals(PackageFile.EXPORTS))
                        .isPresent()
                && file.headerIn(source)
                        .filter(header -> !header.entry().isChunk())
                        .isEmpty();
    }

    private Optional<Converted> toZen(BuildFile file) throws PakfsException {
        BuildFile header = file.isPackageHeader() ? file : null;
        BuildFile uexp = source.find(file.withSuffix(PackageFile.EXPORTS));
        String path = file.headerIn(source)
                .or(() -> Optional.ofNullable(base).flatMap(build -> file.headerIn(build)))
                .map(BuildFile::path)
                .orElse(null);
        List<CookedPackage> opened = new ArrayList<>();
        try {
            CookedPackage legacy = path == null ? null : openLegacy(path, header, uexp, opened);
            if (path == null || legacy == null) {
                return Optional.empty();
            }
            EngineVersion engine = engineFor(file, (LegacyHeader) legacy.header());
            String name = legacy.header().name().isEmpty() ? nameOf(file, path) : "";
            PackageLookup lookup = PackageLookup.of(graph(shipped()));
            List<String> warnings = new ArrayList<>();
            LegacyToZen.Converted zen = LegacyToZen.convert(legacy, name, engine, lookup, keepAllNames, warnings::add);
            ConvertedPackages.Converter again = files -> LegacyToZen.convert(
                            requireNonNull(openLegacy(path, header, uexp, files)),
                            name,
                            engine,
                            lookup,
                            keepAllNames,
                            warning -> {})
                    .zen()
                    .whole();
            List<ConvertedPackages.Member> files = new ArrayList<>();
            files.add(new ConvertedPackages.Member(
                    path, zen.zen().whole().size(), file.entry(), again, zen.importedIds()));
            if (uexp != null) {
                files.add(new ConvertedPackages.Member(uexp.path(), 0, uexp.entry(), null, NO_IDS));
            }
            return Optional.of(new Converted(engine, files, warnings));
        } finally {
            opened.forEach(CookedPackage::close);
        }
    }

    /**
     * Opens a legacy package; null if it is none. An editor may have saved only one of its two files, and then the other
     * is the one that the legacy view shows.
     */
    private @Nullable CookedPackage openLegacy(
            String path, @Nullable BuildFile header, @Nullable BuildFile uexp, List<CookedPackage> opened)
            throws PakfsException {
        CookedPackage own = header == null ? null : header.openPackage(uexp).orElse(null);
        if (own != null) {
            opened.add(own);
        }
        if (header != null && (own == null || own.header() instanceof ZenHeader)) {
            return null;
        } else if (own != null && (uexp != null || own.exportData().size() > 0)) {
            return own;
        }
        PackageGraph graph = graph(shipped());
        PackageNode node = packageAt(graph, path).filter(graph::isPresent).orElse(null);
        CookedPackage original = node == null ? null : graph.open(node);
        if (original != null) {
            opened.add(original);
        }
        if (node == null || original == null || !(original.header() instanceof ZenHeader zen)) {
            return own;
        }
        List<EngineVersion> named = target.narrow(zen.possibleEngines());
        EngineVersion engine = named.size() == 1
                ? named.get(0)
                : EngineGuess.of(graph, node, zen).engine();
        CookedPackage view = ZenToLegacy.convert(original, engine, PackageLookup.of(graph), warning -> {});
        CookedPackage joined = own != null
                ? CookedPackage.read(own.headerData(), view.exportData(), path)
                : CookedPackage.read(view.headerData(), requireNonNull(uexp).open(), path);
        opened.add(joined);
        return joined;
    }

    private EngineVersion engineFor(BuildFile file, LegacyHeader header) throws PakfsException {
        List<EngineVersion> fitting = target.narrow(EngineVersion.where(release -> LegacyToZen.fits(header, release)));
        if (fitting.isEmpty()) {
            // The conversion says why it cannot be done.
            return requireNonNull(target.engine()).releases().get(0);
        }
        return EngineFormats.ofOneZenLayout(fitting, file.path());
    }

    /** A package's name by its path. The base knows the roots of its plugins. */
    private String nameOf(BuildFile file, String path) {
        PackageGraph ofBase = graph(shipped());
        PackageGraph ofSource = graph(source.tree());
        return packageAt(ofBase, path)
                .map(ofBase::name)
                .orElseGet(() -> ofSource.name(ofSource.containing(file.node()).orElseThrow()));
    }

    private static Optional<PackageNode> packageAt(PackageGraph graph, String path) {
        int file = graph.tree().find(path);
        return file == Tree.ABSENT ? Optional.empty() : graph.containing(file);
    }

    private Optional<Converted> toLegacy(BuildFile file) throws PakfsException {
        try (CookedPackage zen = file.openPackage(null).orElse(null)) {
            if (zen == null || !(zen.header() instanceof ZenHeader header)) {
                return Optional.empty();
            }
            PackageGraph graph = graph(source.tree());
            PackageLookup lookup = PackageLookup.of(graph).orElse(PackageLookup.of(graph(shipped())));
            List<EngineVersion> possible = target.narrow(header.layout().engines());
            if (possible.isEmpty()) {
                throw target.misfit(file, header);
            } else if (header.layout() != ZenLayout.UE4_26
                    && lookup.scriptObjects().isEmpty()) {
                throw file.refusal(
                        "it is a Zen package, and cannot be converted for a pak without the game's script objects",
                        "Write a .utoc, or add the game's global.utoc to the sources");
            }
            List<EngineVersion> likely = target.narrow(
                    graph.possibleEngines(graph.containing(file.node()).orElseThrow(), header));
            EngineVersion engine = EngineGuess.among(likely.isEmpty() ? possible : likely, lookup.scriptObjects())
                    .engine();
            List<String> warnings = new ArrayList<>();
            CookedPackage legacy = ZenToLegacy.convert(zen, engine, lookup, warnings::add);
            BiFunction<String, Function<CookedPackage, Content>, ConvertedPackages.Member> member =
                    (path, part) -> new ConvertedPackages.Member(
                            path,
                            part.apply(legacy).size(),
                            file.entry(),
                            opened -> {
                                opened.add(CookedPackage.read(file.open(), null, file.path()));
                                return part.apply(ZenToLegacy.convert(opened.get(0), engine, lookup, warning -> {}));
                            },
                            NO_IDS);
            return Optional.of(new Converted(
                    engine,
                    List.of(
                            member.apply(file.path(), CookedPackage::headerData),
                            member.apply(file.withSuffix(PackageFile.EXPORTS), CookedPackage::exportData)),
                    warnings));
        }
    }

    /** The game as it is without the edits: the base or, if there is none, the containers among the sources. */
    private synchronized Tree shipped() {
        if (shipped == null) {
            shipped = base != null && !base.isSnapshot()
                    ? base.tree()
                    : Tree.merge(
                            source.tree().layers().stream()
                                    .filter(Layers::isIoStore)
                                    .toList(),
                            true,
                            warning -> {});
        }
        return shipped;
    }

    /** A package that cannot be parsed is only one that a conversion must do without, so nothing is said of it. */
    private PackageGraph graph(Tree tree) {
        return base != null && tree.equals(base.tree())
                ? base.packages()
                : graphs.computeIfAbsent(tree, key -> new PackageGraph(key, warning -> {}));
    }
}
