package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.Localization;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.PackageVersion;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.asset.header.ZenVersions;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns a Zen package into the {@code .uasset} and {@code .uexp} that asset editors open. */
public final class ZenToLegacy {
    private static final int MARKERS_SHOWN = 3;

    private final CookedPackage zen;
    private final ZenHeader header;
    private final EngineVersion engine;
    private final Consumer<String> warnings;

    private ZenToLegacy(CookedPackage zen, EngineVersion engine, Consumer<String> warnings) {
        this.zen = zen;
        this.header = (ZenHeader) zen.header();
        this.engine = engine;
        this.warnings = warning -> warnings.accept(zen.subject() + ": " + warning);
    }

    /**
     * The result reads its export data from {@code zen}, which the caller keeps open.
     *
     * @param engine the release whose header is written. It need not be the one that cooked the package.
     */
    public static CookedPackage convert(
            CookedPackage zen, EngineVersion engine, PackageLookup build, Consumer<String> warnings)
            throws PakfsException {
        var conversion = new ZenToLegacy(zen, engine, warnings);
        conversion.checkConvertible();
        if (engine.isAtLeast(EngineVersion.UE5_0) && build.scriptObjects().isEmpty()) {
            throw Refusals.of(
                    zen, "its classes have no names without the game's script objects", "Add the game's global.utoc");
        }
        return conversion.convert(build);
    }

    /** As {@link #convert}, for a header that will only go back to Zen. Markers serve that as well as names do. */
    public static CookedPackage convertForRoundTrip(CookedPackage zen, EngineVersion engine, PackageLookup build)
            throws PakfsException {
        var conversion = new ZenToLegacy(zen, engine, warning -> {});
        conversion.checkConvertible();
        return conversion.convert(build);
    }

    private CookedPackage convert(PackageLookup build) throws PakfsException {
        var finder = new ImportNames(header, build);
        List<String> packages = finder.packagesOf(header, header.name())
                .orElseThrow(() -> Refusals.of(
                        zen,
                        "a package of UE 5.0 to 5.2 does not say which packages it imports, and no container header does",
                        "Add the container that it came from"));
        var imports = new LegacyImports(header, finder, packages);
        warnOfMarkers(imports.markers());

        List<String> ownNames = ownNames();
        var names = new NameMapBuilder(new NameBatch(ownNames));
        List<LegacyImport> importTable = imports.table(names);
        List<Integer> preload = new ArrayList<>();
        List<LegacyExport> exports = exports(imports, names, preload);
        LegacyHeader legacy = LegacyHeader.cooked(
                summary().with(Map.of(SummaryField.NAMES_USED_BY_EXPORT_DATA, ownNames.size())),
                header.name(),
                engine.rowSizes(header.flags()),
                names.build(),
                importTable,
                exports,
                preload,
                dataResources());
        return CookedPackage.of(zen.subject(), padded(legacy), uexp());
    }

    private void checkConvertible() throws PakfsException {
        Refusals.checkCooked(zen, !header.cells().isEmpty());
        boolean ue5 = header.layout() != ZenLayout.UE4_26;
        if (ue5 != engine.isAtLeast(EngineVersion.UE5_0)
                || (engine.dataResourceVersion() == 0 && !header.bulkData().isEmpty())) {
            throw Refusals.of(
                    zen,
                    "it was cooked for " + header.layout().releases() + ", and a header of UE " + engine
                            + " cannot describe it",
                    "Name a nearer release");
        }
    }

    private void warnOfMarkers(List<String> markers) {
        if (!markers.isEmpty()) {
            warnings.accept("the build lacks the names of some imports, which are written as "
                    + String.join(", ", markers.subList(0, Math.min(MARKERS_SHOWN, markers.size())))
                    + (markers.size() > MARKERS_SHOWN ? " and " + (markers.size() - MARKERS_SHOWN) + " more" : "")
                    + ". Keep those names, and they convert back.");
        }
    }

    /** The packer of UE4 appends the source's name to the names of a localized package. */
    private List<String> ownNames() {
        List<String> names = header.names();
        boolean appended =
                Localization.sourceOf(header.name()).equals(header.sourceName().text())
                        && !header.sourceName().equals(header.packageName())
                        && header.sourceName().index() == names.size() - 1;
        return appended ? names.subList(0, names.size() - 1) : names;
    }

    /** A package keeps the versions that it states, unless it is written as a release that they do not allow. */
    private LegacySummary summary() {
        ZenVersions stated = header.versions();
        PackageVersion version = engine.packageVersion();
        if (stated != null && header.possibleEngines().contains(engine)) {
            version = new PackageVersion(version.file(), stated.ue4(), stated.ue5());
        }
        return LegacySummary.of(
                version, stated, engine.isAtLeast(EngineVersion.UE5_1) ? header.name() : "None", header.flags());
    }

    private List<LegacyExport> exports(LegacyImports imports, NameMapBuilder names, List<Integer> preload)
            throws PakfsException {
        List<ExportDependencies> dependencies = LegacyDependencies.of(zen, imports);
        List<LegacyExport> exports = new ArrayList<>();
        long end = 0;
        for (ZenExport export : header.exports()) {
            boolean isPublic = (export.flags() & PackageHeader.Export.PUBLIC) != 0;
            boolean isAsset = isPublic
                    && export.outer().kind() == ObjectRef.Kind.NULL
                    && (export.flags() & PackageHeader.Export.CLASS_DEFAULT_OBJECT) == 0;
            exports.add(new LegacyExport(
                    imports.legacyRef(export.type()),
                    imports.legacyRef(export.parent()),
                    imports.legacyRef(export.template()),
                    imports.legacyRef(export.outer()),
                    names.keep(export.objectName()),
                    export.flags(),
                    export.size(),
                    header.layout().isAtLeast(ZenLayout.UE5_3) ? export.offset() : end,
                    LegacyExport.Traits.of(
                            export.filter() == ZenExport.NOT_FOR_CLIENT,
                            export.filter() == ZenExport.NOT_FOR_SERVER,
                            isAsset,
                            export.hash() != 0 && !isPublic),
                    dependencies.get(exports.size()).appendTo(preload, true),
                    0,
                    export.size()));
            end += export.size();
        }
        return exports;
    }

    private DataResources dataResources() {
        // Zen does not record which export owns a payload.
        int owner = header.exports().size() == 1 ? 1 : 0;
        return header.bulkData().isEmpty()
                ? DataResources.NONE
                : new DataResources(
                        engine.dataResourceVersion(),
                        header.bulkData().stream()
                                .map(entry -> new DataResources.Row(0, entry, entry.size(), owner))
                                .toList());
    }

    /** Pads the header to the size that the engine's had, since export data may hold offsets from the file's start. */
    private LegacyHeader padded(LegacyHeader legacy) throws PakfsException {
        long padding = (long) header.cookedHeaderSize() + LegacyToZen.uncountedBytes(legacy) - legacy.write().length;
        if (padding > PackageHeader.MAX_BYTES / 2) {
            throw PakfsException.damaged(
                    zen.subject(), "it claims a cooked header of " + header.cookedHeaderSize() + " bytes");
        } else if (padding < 0 && !header.layout().isAtLeast(ZenLayout.UE5_3)) {
            warnings.accept(
                    "its header grew by " + -padding + " bytes, so offsets inside its exports, as a texture has, are"
                            + " off by that much. To avoid it, add the containers that it imports from.");
        }
        return legacy.withTrailer(new byte[(int) Math.max(0, padding)]);
    }

    /** Before UE 5.3 a Zen package has its exports in the order of loading, and a legacy one in that of the table. */
    private List<Content> uexp() throws PakfsException {
        List<Integer> rows = IntStream.range(0, header.exports().size()).boxed().toList();
        List<Content> pieces =
                header.layout().isAtLeast(ZenLayout.UE5_3) ? ExportData.asStored(zen) : ExportData.inOrder(zen, rows);
        pieces.add(ExportData.TAG);
        return pieces;
    }
}
