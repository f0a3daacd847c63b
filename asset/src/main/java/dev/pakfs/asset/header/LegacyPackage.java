package dev.pakfs.asset.header;

import dev.pakfs.asset.graph.ScriptObjects;
import dev.pakfs.asset.header.PackageHeader.Export;
import dev.pakfs.asset.header.PackageHeader.Import;
import dev.pakfs.asset.header.PackageHeader.ImportedPackage;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the tables of a {@code .uasset} from a pak. Row sizes are measured, since engines of one version differ. */
final class LegacyPackage {
    static final String LAYOUT = "legacy";

    private static final List<Integer> IMPORT_ROWS = List.of(28, 32, 36, 40);
    private static final List<Integer> EXPORT_ROWS = List.of(72, 96, 104, 108, 112);
    private static final int ROW_OF_4_14 = 96;

    private final ByteReader in;
    private final LegacySummary summary;
    private final NameBatch names;

    /** The reader holds exactly the header. */
    LegacyPackage(ByteReader in) throws PakfsException {
        this.in = in;
        this.summary = LegacySummary.read(in);
        List<String> texts = new ArrayList<>();
        in.seek(summary.names().offset());
        while (texts.size() < summary.names().count()) {
            texts.add(in.string());
            in.skip(summary.version() >= 504 ? 4 : 0);
        }
        this.names = new NameBatch(texts);
    }

    PackageHeader read() throws PakfsException {
        List<Import> imports = imports();
        Map<Long, ImportedPackage> packages = new LinkedHashMap<>();
        for (Import row : imports) {
            if (row.outer().kind() == ObjectRef.Kind.NULL && !ScriptObjects.isScript(row.name())) {
                ImportedPackage imported = ImportedPackage.named(row.name());
                packages.putIfAbsent(imported.id(), imported);
            }
        }
        return new PackageHeader(
                summary.name(),
                LAYOUT,
                summary.flags(),
                names.names(),
                imports,
                exports(),
                List.copyOf(packages.values()));
    }

    private List<Import> imports() throws PakfsException {
        int rowBytes = rowBytes(summary.imports(), summary.exports().offset(), IMPORT_ROWS);
        List<Import> imports = new ArrayList<>();
        for (int i = 0; i < summary.imports().count(); i++) {
            long start = summary.imports().offset() + (long) i * rowBytes;
            String classPath = names.reference(in.seek(start)) + "." + names.reference(in);
            ObjectRef outer = packageIndex();
            String name = names.reference(in);
            boolean optional =
                    rowBytes % 8 == 0 && in.seek(start + rowBytes - 4).i32() != 0;
            imports.add(new Import(new ObjectRef(ObjectRef.Kind.IMPORT, i, 0), name, classPath, outer, optional));
        }
        return imports;
    }

    private List<Export> exports() throws PakfsException {
        LegacySummary.Table table = summary.exports();
        int rowBytes = summary.exportsEnd() == 0 ? ROW_OF_4_14 : rowBytes(table, summary.exportsEnd(), EXPORT_ROWS);
        // Versions are guessed too coarsely to tell this, but the rows of UE4 grew with it.
        boolean shortSizes = in.seek(4).i32() > -8 && rowBytes < 104;
        List<Export> exports = new ArrayList<>();
        for (int i = 0; i < table.count(); i++) {
            in.seek(table.offset() + (long) i * rowBytes);
            ObjectRef type = packageIndex();
            ObjectRef parent = packageIndex();
            ObjectRef template = summary.version() >= 508 ? packageIndex() : ObjectRef.NULL;
            ObjectRef outer = packageIndex();
            String name = names.reference(in);
            int flags = in.i32();
            exports.add(new Export(name, outer, type, parent, template, shortSizes ? in.u32() : in.i64(), flags, 0));
        }
        return exports;
    }

    private ObjectRef packageIndex() throws PakfsException {
        return ObjectRef.ofPackageIndex(in.i32());
    }

    private int rowBytes(LegacySummary.Table table, int end, List<Integer> known) throws PakfsException {
        long bytes = (long) end - table.offset();
        for (int size : known) {
            if (table.count() == 0 || bytes == (long) size * table.count()) {
                return size;
            }
        }
        throw in.fail(table.count() + " rows in " + bytes + " bytes have no size that we know");
    }
}
