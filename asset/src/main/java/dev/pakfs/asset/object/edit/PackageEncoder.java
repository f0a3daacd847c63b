package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.convert.EngineGuess;
import dev.pakfs.asset.convert.PackageLookup;
import dev.pakfs.asset.convert.ZenToLegacy;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.json.EditedDocument;
import dev.pakfs.asset.object.json.JsonComparison;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.OriginalValues;
import dev.pakfs.asset.object.property.ValueWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Encodes the changed exports of one package, once it has made sure that it can write the original ones exactly. */
final class PackageEncoder {
    private final PackageEdit.Base base;
    private final CookedPackage original;
    private final DecodedPackage decoded;
    private final EditedDocument document;
    private final OriginalValues originals = new OriginalValues();

    PackageEncoder(PackageEdit.Base base, CookedPackage original, DecodedPackage decoded, EditedDocument document) {
        this.base = base;
        this.original = original;
        this.decoded = decoded;
        this.document = document;
        originals.add(decoded.toValue());
        base.otherCopies().forEach(copy -> originals.addTagsAndSoftPaths(copy.toValue()));
    }

    PackageAssembler.Assembled encode(List<ExportEdit> changed) throws PakfsException {
        JsonValue first = changed.isEmpty() ? document.root() : changed.get(0).json();
        if (!original.isLossless() || (original.header().flags() & PackageHeader.EDITOR_DATA_FILTERED) == 0) {
            throw first.refuse(
                    "the package is not as a stock engine cooks it, so an edit might lose some of its header",
                    "Use an asset editor");
        }
        CookedPackage legacy = original.header() instanceof ZenHeader zen ? toLegacy(zen) : original;
        var tables = new HeaderEditor(
                legacy,
                decoded,
                new ImportTargets(base.targets(), base.decoder().mappings(), base.notes()));
        Map<Integer, ExportEdit.Encoded> replaced = new HashMap<>();
        for (ExportEdit edit : changed) {
            DecodedExport export = edit.original();
            byte[] before = PackageAssembler.bytesOf(legacy, export.index());
            tables.begin(export);
            var unchanged = new ExportEdit(
                    export, document.original().member("exports").items().get(export.index()));
            if (!Arrays.equals(
                    unchanged
                            .encode(before, context(export, tables, new JsonComparison(true)))
                            .bytes(),
                    before)) {
                throw edit.json()
                        .refuse(
                                "pakfs cannot write this export back exactly as it is stored, so an edit of it is not safe",
                                "Use an asset editor");
            }
            replaced.put(export.index(), edit.encode(before, context(export, tables, document.comparison())));
        }
        Function<String, PakfsException> unsafe = problem -> first.refuse(
                "this edit cannot be made safely: " + problem,
                "Change only values that keep their size and need no new name");
        int cookedHeaderSize =
                original.header() instanceof ZenHeader zen ? zen.cookedHeaderSize() : legacy.headerSize();
        return new PackageAssembler(legacy, decoded, replaced, unsafe).assemble(tables, cookedHeaderSize);
    }

    private ValueWriter.Context context(DecodedExport export, HeaderEditor tables, JsonComparison comparison) {
        return new ValueWriter.Context(
                decoded.tables(), tables, originals, export.layout().engines(), comparison, base.notes());
    }

    private CookedPackage toLegacy(ZenHeader zen) throws PakfsException {
        PackageGraph graph = base.decoder().graph();
        return ZenToLegacy.convertForRoundTrip(
                original, EngineGuess.of(graph, base.node(), zen).engine(), PackageLookup.of(graph));
    }
}
