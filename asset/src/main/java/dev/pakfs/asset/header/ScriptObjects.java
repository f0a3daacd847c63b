package dev.pakfs.asset.header;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game's native classes and objects, from its global container. Zen packages know them only by hash. */
public final class ScriptObjects {
    public static final ScriptObjects NONE = new ScriptObjects();

    private static final String ROOT = "/Script/";
    private static final int ROW_BYTES = 32;
    private static final int MAX_DEPTH = 256;

    private final LongObjectHashMap<Row> rows = new LongObjectHashMap<>();
    private final LongHashSet classes = new LongHashSet();

    /**
     * One object. Both references are object indexes, with all bits set for null.
     *
     * @param defaultObjectOf for a class default object and the objects inside it, the class
     */
    public record Row(String name, long outer, long defaultObjectOf) {}

    private ScriptObjects() {}

    public static ScriptObjects read(ByteReader in, NameBatch names) throws PakfsException {
        var table = new ScriptObjects();
        int count = in.count(ROW_BYTES);
        table.rows.ensureCapacity(count);
        for (; count > 0; count--) {
            String name = names.reference(in);
            long hash = in.i64();
            var row = new Row(name, in.i64(), in.i64());
            table.rows.put(hash, row);
            table.classes.add(row.defaultObjectOf);
        }
        return table;
    }

    /** Whether a package is native, and so has no files. */
    public static boolean isScript(String packageName) {
        return packageName.regionMatches(true, 0, ROOT, 0, ROOT.length());
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** The hashes of all the objects, in no order. */
    public long[] hashes() {
        return rows.keys().toArray();
    }

    public @Nullable Row row(long hash) {
        return rows.get(hash);
    }

    /** The table stores no classes, but a class is what has a default object. */
    public boolean isClass(long hash) {
        return classes.contains(hash);
    }

    /** The names from the script package down to the object; empty if the hash is unknown. */
    public List<String> chain(long hash) {
        Deque<String> chain = new ArrayDeque<>();
        for (Row row = rows.get(hash); row != null && chain.size() < MAX_DEPTH; row = rows.get(row.outer)) {
            chain.push(row.name);
        }
        return List.copyOf(chain);
    }
}
