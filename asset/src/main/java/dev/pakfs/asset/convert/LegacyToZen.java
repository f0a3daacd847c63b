package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.Localization;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.NameRef;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.asset.header.ZenDependencies;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns a legacy package into the chunk that the engine's packer would make of it. */
public final class LegacyToZen {
    private final CookedPackage legacy;
    private final LegacyHeader header;
    private final String name;
    private final EngineVersion engine;
    private final ZenLayout layout;
    private final PackageLookup base;
    private final Consumer<String> warnings;

    /**
     * A converted package.
     *
     * @param importedIds what the container header must list as its imports, in this order
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Converted(CookedPackage zen, long[] importedIds) {}

    private LegacyToZen(
            CookedPackage legacy, String name, EngineVersion engine, PackageLookup base, Consumer<String> warnings) {
        this.legacy = legacy;
        this.header = (LegacyHeader) legacy.header();
        this.name = header.name().isEmpty() ? name : header.name();
        this.engine = engine;
        this.layout = engine.zenLayout();
        this.base = base;
        this.warnings = warning -> warnings.accept(legacy.subject() + ": " + warning);
    }

    /**
     * The result reads its export data from {@code legacy}, which the caller keeps open.
     *
     * @param name the package's name by its path, for a header from before UE 5.1, which has none
     * @param base the build that the package will be loaded with
     * @param keepAllNames keeps the names that the summary says only the header uses. An editor may have used them too.
     */
    public static Converted convert(
            CookedPackage legacy,
            String name,
            EngineVersion engine,
            PackageLookup base,
            boolean keepAllNames,
            Consumer<String> warnings)
            throws PakfsException {
        return new LegacyToZen(legacy, name, engine, base, warnings).convert(keepAllNames);
    }

    /** Whether a legacy header can become a Zen one of this release. */
    public static boolean fits(LegacyHeader header, EngineVersion engine) {
        // Editors that cannot read the longer imports of UE 5.8 are given those of 5.7.
        List<EngineVersion> possible = header.possibleEngines();
        return possible.contains(engine)
                || (engine.isAtLeast(EngineVersion.UE5_8) && possible.contains(EngineVersion.UE5_7));
    }

    /** From UE 5.8 the packer takes the header's size before the import rows get their second name. */
    static int uncountedBytes(LegacyHeader header) {
        return header.rowSizes().equals(EngineVersion.UE5_8.rowSizes(header.flags()))
                ? Long.BYTES * (header.imports().size() + 1)
                : 0;
    }

    private Converted convert(boolean keepAllNames) throws PakfsException {
        checkConvertible();
        var imports = new ZenImports(legacy, layout, base.scriptObjects(), warnings);
        var names = new NameMapBuilder(new NameBatch(
                header.names().subList(0, keepAllNames ? header.names().size() : namesOfExportData())));
        List<ZenExport> exports = new ArrayList<>();
        header.exports().forEach(export -> exports.add(export(exports.size(), imports, names)));
        NameRef packageName = names.add(name);
        NameRef sourceName = layout == ZenLayout.UE4_26 ? names.add(Localization.sourceOf(name)) : packageName;

        List<ExportDependencies> dependencies = ExportDependencies.of(legacy);
        Map<ExportCommand, Set<ExportCommand>> awaited = CommandOrder.awaited(dependencies);
        List<ExportCommand> commands = CommandOrder.sort(awaited, CommandOrder.preference(layout, exports))
                .orElseThrow(() -> Refusals.of(
                        legacy,
                        "its exports wait for each other in a cycle",
                        "Mend their dependencies, or cook it again"));
        ZenDependencies tail;
        if (layout.isAtLeast(ZenLayout.UE5_3)) {
            tail = lists(dependencies, imports);
        } else {
            // Only the whole game tells where a package must be cut into bundles, so the base's cut is kept if it can
            // be.
            ZenHeader old =
                    base.header(CityHash.id(name)).orElse(null) instanceof ZenHeader zen && zen.layout() == layout
                            ? zen
                            : null;
            if (old != null
                    && hasSameObjects(old, imports, exports)
                    && CommandOrder.satisfies(old.commands(), awaited)) {
                commands = old.commands();
                tail = BundleGraph.resized(old, exports);
            } else {
                warnIfOneBundleMayNotDo(old, imports);
                tail = BundleGraph.single(layout, dependencies, imports, base);
            }
        }
        var zen = new ZenHeader(
                layout,
                packageName,
                sourceName,
                header.flags(),
                legacy.headerSize() - uncountedBytes(header),
                layout == ZenLayout.UE4_26 ? null : header.summary().zenVersions(layout.version()),
                names.build(),
                header.bulkData(),
                imports.hashes(),
                imports.rows(),
                exports,
                ZenHeader.Cells.NONE,
                commands,
                tail);
        return new Converted(
                CookedPackage.of(legacy.subject(), zen, exportData(commands, imports)), imports.packageIds());
    }

    private void checkConvertible() throws PakfsException {
        LegacySummary summary = header.summary();
        Refusals.checkCooked(
                legacy,
                summary.get(SummaryField.CELL_EXPORT_COUNT) != 0 || summary.get(SummaryField.CELL_IMPORT_COUNT) != 0);
        if (summary.get(SummaryField.SOFT_OBJECT_PATH_COUNT) != 0) {
            throw Refusals.of(
                    legacy,
                    "its header has a table of soft object paths, whose Zen form is not known",
                    "Cook it for IoStore");
        } else if (!fits(header, engine)) {
            throw Refusals.of(
                    legacy,
                    "it was cooked for " + EngineVersion.describe(header.possibleEngines())
                            + ", and the container is for UE " + engine,
                    "Name the engine that cooked it with --engine, or cook it again");
        }
        legacy.checkExports();
    }

    /**
     * How many names the Zen header keeps. The engine sorts the others, which only the legacy tables use. A name among them
     * that is out of order and in no table was appended by an editor, for export data.
     */
    private int namesOfExportData() {
        List<String> names = header.names();
        long stated = header.summary().get(SummaryField.NAMES_USED_BY_EXPORT_DATA);
        if (!header.summary().has(SummaryField.NAMES_USED_BY_EXPORT_DATA) || stated < 0 || stated >= names.size()) {
            return names.size();
        }
        Set<Integer> inTables = new HashSet<>();
        header.exports().forEach(row -> inTables.add(row.objectName().index()));
        header.imports()
                .forEach(row -> Collections.addAll(
                        inTables,
                        row.classPackage().index(),
                        row.className().index(),
                        row.objectName().index(),
                        row.packageName().index()));
        boolean sorted = IntStream.range((int) stated + 1, names.size())
                .allMatch(row -> Names.fold(names.get(row - 1)).compareTo(Names.fold(names.get(row))) <= 0);
        return sorted || IntStream.range((int) stated, names.size()).allMatch(inTables::contains)
                ? (int) stated
                : names.size();
    }

    private ZenExport export(int row, ZenImports imports, NameMapBuilder names) {
        LegacyExport export = header.exports().get(row);
        long hash = 0;
        if ((export.flags() & PackageHeader.Export.PUBLIC) != 0
                || export.traits().generatesPublicHash()) {
            hash = layout == ZenLayout.UE4_26
                    ? ObjectRef.anyExport(ObjectName.join(
                                    List.of(Localization.sourceOf(name)), header.chain(ObjectRef.export(row))))
                            .hash()
                    : header.exportHash(row);
        }
        return new ZenExport(
                export.offset() + (layout.isAtLeast(ZenLayout.UE5_3) ? 0 : legacy.headerSize()),
                export.size(),
                names.keep(export.objectName()),
                imports.zenRef(export.outer()),
                imports.zenRef(export.type()),
                imports.zenRef(export.parent()),
                imports.zenRef(export.template()),
                hash,
                export.flags(),
                export.traits().notForClient()
                        ? ZenExport.NOT_FOR_CLIENT
                        : export.traits().notForServer() ? ZenExport.NOT_FOR_SERVER : 0);
    }

    /** Native objects are always loaded, and a package is no object, so the lists drop both. */
    private ZenDependencies lists(List<ExportDependencies> dependencies, ZenImports imports) {
        List<Integer> entries = new ArrayList<>();
        List<DependencyRange> ranges = new ArrayList<>();
        for (ExportDependencies lists : dependencies) {
            for (ExportDependencies.Kind kind : ExportDependencies.Kind.values()) {
                lists.list(kind)
                        .removeIf(index -> index < 0
                                && imports.rows().get(~index).target().kind() != ObjectRef.Kind.PACKAGE_EXPORT);
            }
            ranges.add(lists.appendTo(entries, false));
        }
        return ZenDependencies.Lists.of(ranges, entries, imports.packages());
    }

    private boolean hasSameObjects(ZenHeader old, ZenImports imports, List<ZenExport> exports) {
        Function<List<ZenExport>, List<Object>> identities = all -> all.stream()
                .<Object>map(export -> List.of(export.name(), export.outer(), export.type()))
                .toList();
        // In UE5 an import names its package by a place in the container header's list.
        boolean samePackages = layout == ZenLayout.UE4_26
                || Arrays.equals(base.listedImports(CityHash.id(name)).orElse(new long[0]), imports.packageIds());
        return samePackages
                && old.imports().equals(imports.rows())
                && identities.apply(old.exports()).equals(identities.apply(exports));
    }

    private void warnIfOneBundleMayNotDo(@Nullable ZenHeader old, ZenImports imports) {
        if ((old != null && old.dependencies().bundles().size() > 1)
                || BundleGraph.isOnImportCycle(CityHash.id(name), imports.packageIds(), base)) {
            warnings.accept(
                    "it lies on a cycle of imports, for which only the engine can order its exports, so the game may"
                            + " hang on it. Keep its imports and exports as the base has them, or cook it for IoStore.");
        }
    }

    private List<Content> exportData(List<ExportCommand> commands, ZenImports imports) throws PakfsException {
        if (!layout.isAtLeast(ZenLayout.UE5_3)) {
            return ExportData.inOrder(
                    legacy,
                    commands.stream()
                            .filter(ExportCommand::serializes)
                            .map(ExportCommand::export)
                            .toList());
        }
        List<Content> pieces = ExportData.asStored(legacy);
        if (wantsTag(imports)) {
            pieces.add(ExportData.TAG);
        }
        return pieces;
    }

    /** Some games' chunks end in the tag and some do not. The base's version of the package, or else an import, decides. */
    private boolean wantsTag(ZenImports imports) throws PakfsException {
        for (long id : LongStream.concat(LongStream.of(CityHash.id(name)), Arrays.stream(imports.packageIds()))
                .toArray()) {
            try (CookedPackage model = base.open(id).orElse(null)) {
                if (model != null && model.header() instanceof ZenHeader) {
                    return model.endsWithTag();
                }
            } catch (PakfsException e) {
                // A damaged package of the base is no model, and check reports it.
            }
        }
        return legacy.endsWithTag();
    }
}
