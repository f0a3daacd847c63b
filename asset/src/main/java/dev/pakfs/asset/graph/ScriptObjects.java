package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the game's native classes and objects, from the global container. Zen packages have only their hashes. */
public final class ScriptObjects {
    private static final ChunkId UE5_TABLE = ChunkId.of(0, 5);
    private static final ChunkId UE4_TABLE = ChunkId.of(0, 7);
    private static final ChunkId UE4_NAMES = ChunkId.of(0, 8);
    private static final int ROW_BYTES = 32;
    private static final int MAX_DEPTH = 256;

    private final LongMap<Row> rows = new LongMap<>();

    private record Row(String name, long outer) {}

    /** Empty if the tree has no global container. */
    ScriptObjects(Tree tree) throws PakfsException {
        ByteReader table = chunk(tree, UE5_TABLE);
        ByteReader ue4Table = chunk(tree, UE4_TABLE);
        ByteReader ue4Names = chunk(tree, UE4_NAMES);
        if (table != null) {
            read(table, NameBatch.read(table));
        } else if (ue4Table != null && ue4Names != null) {
            read(ue4Table, NameBatch.readSplit(ue4Names, ue4Names.remaining()));
        }
    }

    ScriptObjects() {}

    public static boolean isScript(String packageName) {
        return packageName.regionMatches(true, 0, "/Script/", 0, 8);
    }

    boolean isEmpty() {
        return rows.size() == 0;
    }

    /** The names from the script package down to the object; empty if the hash is unknown. */
    List<String> chain(long hash) {
        Deque<String> chain = new ArrayDeque<>();
        for (Row row = rows.get(hash); row != null && chain.size() < MAX_DEPTH; row = rows.get(row.outer)) {
            chain.push(row.name);
        }
        return List.copyOf(chain);
    }

    private void read(ByteReader in, NameBatch names) throws PakfsException {
        for (int count = in.count(ROW_BYTES); count > 0; count--) {
            String name = names.reference(in);
            rows.put(in.i64(), new Row(name, in.i64()));
            in.skip(8);
        }
    }

    private static @Nullable ByteReader chunk(Tree tree, ChunkId id) throws PakfsException {
        List<Claim> claims = tree.claims(id);
        if (claims.isEmpty()) {
            return null;
        }
        Entry entry = claims.get(0).entry();
        try (Content content = entry.open()) {
            return new ByteReader(
                    content.bytes(0, (int) Math.min(content.size(), PackageHeader.MAX_BYTES)),
                    problem -> PakfsException.damaged(entry.layer().name(), "bad script objects: " + problem));
        }
    }
}
