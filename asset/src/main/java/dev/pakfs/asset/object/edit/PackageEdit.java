package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.json.EditedDocument;
import dev.pakfs.asset.object.json.JsonComparison;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A package with the values of an edited JSON file, as the two files of the legacy layout. */
public final class PackageEdit {
    private final JsonComparison comparison;
    private final List<ExportEdit> exports;
    private final PackageAssembler.Assembled files;

    /**
     * What an edit is read against.
     *
     * @param decoder of the build that has the original
     * @param targets the packages that the edit may refer to: that build's, and any that the mod adds
     * @param otherCopies other versions of the package, whose tags tell the types of more properties
     * @param notes hears of what was written unchecked
     */
    public record Base(
            ObjectDecoder decoder,
            PackageNode node,
            PackageGraph targets,
            List<DecodedPackage> otherCopies,
            Consumer<String> notes) {}

    /** When the package is written. Only the last sends the unchanged exports through the serializers too. */
    enum Encoding {
        IF_CHANGED,
        ALWAYS,
        EVERY_EXPORT
    }

    private PackageEdit(JsonComparison comparison, List<ExportEdit> exports, PackageAssembler.Assembled files) {
        this.comparison = comparison;
        this.exports = exports;
        this.files = files;
    }

    /** Empty if the JSON holds the values that the package has already. {@code file} names it in every refusal. */
    public static Optional<PackageEdit> of(byte[] json, String file, Base base) throws PakfsException {
        return of(json, file, base, Encoding.IF_CHANGED);
    }

    /** As {@link #of}, but it gives the package's files even if no value differs. */
    public static PackageEdit evenIfUnchanged(byte[] json, String file, Base base) throws PakfsException {
        return of(json, file, base, Encoding.ALWAYS).orElseThrow();
    }

    static Optional<PackageEdit> of(byte[] json, String file, Base base, Encoding encoding) throws PakfsException {
        try (CookedPackage original = base.decoder.graph().open(base.node)) {
            DecodedPackage decoded = base.decoder.decode(base.node, original);
            var document = new EditedDocument(json, file, decoded.toValue());
            List<ExportEdit> exports = pair(decoded, document.root());
            List<ExportEdit> changed = new ArrayList<>();
            for (ExportEdit export : exports) {
                if (export.isChanged(document.comparison())
                        || (encoding == Encoding.EVERY_EXPORT
                                && export.original().error() == null)) {
                    changed.add(export);
                }
            }
            if (changed.isEmpty() && encoding == Encoding.IF_CHANGED) {
                return Optional.empty();
            }
            return Optional.of(new PackageEdit(
                    document.comparison(),
                    exports,
                    new PackageEncoder(base, original, decoded, document).encode(changed)));
        }
    }

    /** The {@code .uasset} or {@code .umap}. */
    public byte[] header() {
        return files.header();
    }

    /** The {@code .uexp}. */
    public byte[] exportData() {
        return files.exportData();
    }

    /** Fails unless {@code written}, the package as it was decoded from the finished mod, holds all the JSON's values. */
    public void verify(DecodedPackage written) throws PakfsException {
        for (ExportEdit export : exports) {
            DecodedExport before = export.original();
            DecodedExport after = written.exports().get(before.index());
            Optional<JsonValue> difference = export.firstDifference(after, comparison);
            if (before.error() == null && after.error() != null) {
                throw export.json()
                        .refuse(
                                "with this edit the export cannot be read back (" + after.error() + ")",
                                "Undo the edit");
            } else if (difference.isPresent() || after.undecodedBytes() != before.undecodedBytes()) {
                throw difference
                        .orElse(export.json())
                        .refuse("the package that was made does not read back with this value", "Undo that change");
            }
        }
    }

    private static List<ExportEdit> pair(DecodedPackage decoded, JsonValue root) throws PakfsException {
        JsonValue name = root.member("package");
        if (!name.string().equalsIgnoreCase(decoded.name())) {
            throw name.refuse(
                    "the file stands for " + decoded.name() + ", and an edit cannot copy or rename a package",
                    "Move the file back to its own path");
        }
        List<JsonValue> items = root.member("exports").items();
        if (items.size() != decoded.exports().size()) {
            throw root.member("exports")
                    .refuse(
                            "the package has " + decoded.exports().size()
                                    + " exports, and an edit cannot add or remove any",
                            "Restore them");
        }
        List<ExportEdit> exports = new ArrayList<>();
        for (DecodedExport export : decoded.exports()) {
            exports.add(new ExportEdit(export, items.get(export.index())));
        }
        return exports;
    }
}
