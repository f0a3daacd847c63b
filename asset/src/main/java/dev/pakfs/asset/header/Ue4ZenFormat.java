package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/** Reads and writes the Zen header of UE 4.26 and 4.27. */
final class Ue4ZenFormat {
    static final int SUMMARY_BYTES = 64;

    private static final int NAMES_OFFSET_AT = 24;
    private static final int GRAPH_OFFSET_AT = 52;
    private static final int BUNDLE_BYTES = 8;

    private Ue4ZenFormat() {}

    /** The names follow the summary at once. In UE5 this field is an offset beyond the names, and so is never as small. */
    static boolean matches(byte[] start) {
        return start.length >= SUMMARY_BYTES && ByteReader.i32(start, NAMES_OFFSET_AT) == SUMMARY_BYTES;
    }

    /** The header ends with its graph data. */
    static long sizeIn(ByteReader start) throws PakfsException {
        return start.seek(GRAPH_OFFSET_AT).u32() + start.u32();
    }

    static ZenHeader read(ByteReader in) throws PakfsException {
        int flags = in.seek(2L * Long.BYTES).i32();
        int cookedHeaderSize = in.i32();
        int namesAt = in.i32();
        int namesSize = in.i32();
        int hashesAt = in.i32();
        int hashesSize = in.i32();
        int importsAt = in.i32();
        int exportsAt = in.i32();
        int bundlesAt = in.i32();
        int graphAt = in.i32();
        if (in.seek(hashesAt).i64() != NameBatch.ALGORITHM) {
            throw in.fail("it has no layout that we know");
        }
        List<Long> hashes = Rows.between(in, in.position(), (long) hashesAt + hashesSize, Long.BYTES, in::i64);
        var names = new NameBatch(
                NameBatch.readSplit(in.seek(namesAt), namesSize).names(),
                hashes.stream().mapToLong(Long::longValue).toArray());
        List<ZenImport> imports = Rows.between(
                in, importsAt, exportsAt, ZenImport.BYTES, () -> new ZenImport(ObjectRef.readObjectIndex(in, null)));
        List<ZenExport> exports =
                Rows.between(in, exportsAt, bundlesAt, ZenExport.BYTES, () -> ZenExport.read(in, names, null));
        // Nothing marks where the bundles end, but two commands for each export follow them.
        long commandsAt = Math.max(bundlesAt, graphAt - 2L * exports.size() * ExportCommand.BYTES);
        List<ZenDependencies.Bundle> bundles = Rows.between(
                in, bundlesAt, commandsAt, BUNDLE_BYTES, () -> new ZenDependencies.Bundle(0, in.i32(), in.i32()));
        List<ExportCommand> commands =
                Rows.between(in, commandsAt, graphAt, ExportCommand.BYTES, () -> ExportCommand.read(in));
        ZenDependencies graph = ZenDependencies.Ue4Graph.read(in, bundles);
        return new ZenHeader(
                ZenLayout.UE4_26,
                NameRef.read(in.seek(0), names),
                NameRef.read(in, names),
                flags,
                cookedHeaderSize,
                null,
                names,
                List.of(),
                List.of(),
                imports,
                exports,
                ZenHeader.Cells.NONE,
                commands,
                graph);
    }

    static byte[] write(ZenHeader header) {
        var graph = (ZenDependencies.Ue4Graph) header.dependencies();
        var body = new ByteWriter().zeros(SUMMARY_BYTES);
        byte[] names = header.nameMap().splitNames();
        int hashesAt = body.bytes(names).zeros(-names.length & 7).size();
        int importsAt = body.bytes(header.nameMap().splitHashes()).size();
        header.imports().forEach(row -> body.i64(row.target().objectIndex()));
        int exportsAt = body.size();
        header.exports().forEach(row -> row.write(body, header.layout()));
        int bundlesAt = body.size();
        graph.bundles().forEach(bundle -> body.i32(bundle.firstCommand()).i32(bundle.commandCount()));
        header.commands().forEach(command -> command.write(body));
        int graphAt = body.size();
        graph.write(body);

        var out = new ByteWriter();
        header.packageName().write(out);
        header.sourceName().write(out);
        out.i32(header.flags()).i32(header.cookedHeaderSize());
        out.i32(SUMMARY_BYTES).i32(names.length).i32(hashesAt).i32(importsAt - hashesAt);
        out.i32(importsAt)
                .i32(exportsAt)
                .i32(bundlesAt)
                .i32(graphAt)
                .i32(body.size() - graphAt)
                .i32(0);
        return out.bytes(body.toArray(), SUMMARY_BYTES, body.size() - SUMMARY_BYTES)
                .toArray();
    }
}
