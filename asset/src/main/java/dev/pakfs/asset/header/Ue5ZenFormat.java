package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/**
 * Reads and writes the Zen headers of UE5. They store no version of their layout, so it is told by where the name batch
 * turns up, and by the shape of the bulk data map after it.
 */
final class Ue5ZenFormat {
    private static final int NAME_AT = 8;
    private static final int FLAGS_AT = 16;
    private static final int CELL_OFFSETS_BYTES = 8;

    private Ue5ZenFormat() {}

    static long sizeIn(ByteReader start) throws PakfsException {
        return start.seek(Integer.BYTES).u32();
    }

    static ZenHeader read(ByteReader in) throws PakfsException {
        boolean versioned = in.seek(0).bool32();
        int flags = in.seek(FLAGS_AT).i32();
        int cookedHeaderSize = in.i32();
        int hashesAt = in.i32();
        int importsAt = in.i32();
        int exportsAt = in.i32();
        int commandsAt = in.i32();
        int dependenciesAt = in.i32();
        // These two are part of the summary only from UE 5.3.
        int dependencyEntriesAt = in.i32();
        int packageNamesAt = in.i32();

        ZenLayout family = familyOf(in, versioned);
        in.seek(summaryBytes(family));
        ZenVersions versions = versioned ? ZenVersions.read(in) : null;
        int cellImportsAt = family == ZenLayout.UE5_6 ? in.i32() : commandsAt;
        int cellExportsAt = family == ZenLayout.UE5_6 ? in.i32() : commandsAt;
        NameBatch names = NameBatch.read(in);
        ZenLayout layout = seekBulkData(in, family, hashesAt);
        List<BulkDataEntry> bulkData =
                Rows.between(in, in.position(), hashesAt, BulkDataEntry.BYTES, () -> BulkDataEntry.read(in));
        List<Long> hashes = Rows.between(in, hashesAt, importsAt, Long.BYTES, in::i64);
        List<ZenImport> imports = Rows.between(
                in, importsAt, exportsAt, ZenImport.BYTES, () -> new ZenImport(ObjectRef.readObjectIndex(in, hashes)));
        List<ZenExport> exports =
                Rows.between(in, exportsAt, cellImportsAt, ZenExport.BYTES, () -> ZenExport.read(in, names, hashes));
        var cells = new ZenHeader.Cells(in.bytes(cellExportsAt - cellImportsAt), in.bytes(commandsAt - cellExportsAt));
        List<ExportCommand> commands =
                Rows.between(in, commandsAt, dependenciesAt, ExportCommand.BYTES, () -> ExportCommand.read(in));
        ZenDependencies dependencies = layout.isAtLeast(ZenLayout.UE5_3)
                ? ZenDependencies.Lists.read(in, dependenciesAt, dependencyEntriesAt, packageNamesAt)
                : ZenDependencies.Ue5Graph.read(in, commands.size());
        NameRef name = NameRef.read(in.seek(NAME_AT), names);
        return new ZenHeader(
                layout,
                name,
                name,
                flags,
                cookedHeaderSize,
                versions,
                names,
                bulkData,
                hashes,
                imports,
                exports,
                cells,
                commands,
                dependencies);
    }

    static byte[] write(ZenHeader header) {
        ZenLayout layout = header.layout();
        var versions = new ByteWriter();
        if (header.versions() != null) {
            header.versions().write(versions);
        }
        int namesAt = summaryBytes(layout) + versions.size() + (layout == ZenLayout.UE5_6 ? CELL_OFFSETS_BYTES : 0);
        var body = new ByteWriter().zeros(namesAt);
        header.nameMap().write(body);
        if (layout.isAtLeast(ZenLayout.UE5_4)) {
            int padding = -body.size() & 7;
            body.i64(padding).zeros(padding);
        }
        if (layout.isAtLeast(ZenLayout.UE5_2)) {
            body.i64((long) header.bulkData().size() * BulkDataEntry.BYTES);
            header.bulkData().forEach(entry -> entry.write(body));
        }
        int hashesAt = body.size();
        header.importedHashes().forEach(body::i64);
        int importsAt = body.size();
        header.imports().forEach(row -> body.i64(row.target().objectIndex()));
        int exportsAt = body.size();
        header.exports().forEach(row -> row.write(body, layout));
        int cellImportsAt = body.size();
        int cellExportsAt = body.bytes(header.cells().imports()).size();
        int commandsAt = body.bytes(header.cells().exports()).size();
        header.commands().forEach(command -> command.write(body));
        int dependenciesAt = body.size();

        var offsets = new ByteWriter()
                .i32(hashesAt)
                .i32(importsAt)
                .i32(exportsAt)
                .i32(commandsAt)
                .i32(dependenciesAt);
        if (header.dependencies() instanceof ZenDependencies.Lists lists) {
            int entriesAt = dependenciesAt + lists.ranges().size() * DependencyRange.BYTES;
            offsets.i32(entriesAt).i32(entriesAt + lists.entries().size() * Integer.BYTES);
            lists.write(body);
        } else {
            ((ZenDependencies.Ue5Graph) header.dependencies()).write(body);
        }
        var out = new ByteWriter().i32(header.versions() == null ? 0 : 1).i32(body.size());
        header.packageName().write(out);
        out.i32(header.flags())
                .i32(header.cookedHeaderSize())
                .bytes(offsets.toArray())
                .bytes(versions.toArray());
        if (layout == ZenLayout.UE5_6) {
            out.i32(cellImportsAt).i32(cellExportsAt);
        }
        return out.bytes(body.toArray(), namesAt, body.size() - namesAt).toArray();
    }

    private static int summaryBytes(ZenLayout layout) {
        return layout.isAtLeast(ZenLayout.UE5_3) ? 52 : 44;
    }

    /** The oldest of the layouts that put the name batch where this header has it. */
    private static ZenLayout familyOf(ByteReader in, boolean versioned) throws PakfsException {
        for (ZenLayout layout : List.of(ZenLayout.UE5_0, ZenLayout.UE5_3, ZenLayout.UE5_6)) {
            long namesAt = summaryBytes(layout);
            long customVersionsAt = namesAt + 4 * Integer.BYTES;
            if (versioned && customVersionsAt + Integer.BYTES <= in.data().length) {
                long count = in.seek(customVersionsAt).u32();
                namesAt = in.position() + count * ZenVersions.CUSTOM_VERSION_BYTES;
            }
            // A name batch starts with two sizes, and then its hash algorithm.
            long algorithmAt = namesAt + (layout == ZenLayout.UE5_6 ? CELL_OFFSETS_BYTES : 0) + 2 * Integer.BYTES;
            if (algorithmAt + Long.BYTES <= in.data().length
                    && in.seek(algorithmAt).i64() == NameBatch.ALGORITHM) {
                return layout;
            }
        }
        throw in.fail("it has no layout that we know");
    }

    /** Goes from the end of the names to the first entry of the bulk data map, whose shape settles the layout. */
    private static ZenLayout seekBulkData(ByteReader in, ZenLayout family, int end) throws PakfsException {
        if (family == ZenLayout.UE5_0 && in.position() == end) {
            return family;
        }
        long sizeOrPadding = in.i64();
        if (family != ZenLayout.UE5_6 && sizeOrPadding == end - in.position()) {
            return family == ZenLayout.UE5_0 ? ZenLayout.UE5_2 : family;
        }
        in.skip(sizeOrPadding);
        if (family == ZenLayout.UE5_0 || sizeOrPadding >= Long.BYTES || in.i64() != end - in.position()) {
            throw in.fail("its bulk data map has no layout that we know");
        }
        return family == ZenLayout.UE5_3 ? ZenLayout.UE5_4 : family;
    }
}
