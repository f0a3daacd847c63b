package dev.pakfs.game.log;

import dev.pakfs.vfs.tree.Names;
import java.util.function.Supplier;

/** Lists each file once, when it is first opened, as the engine's {@code -fileopenlog} does. */
final class FileOpenLog {
    private final LogFile log;
    // Only the log's thread uses these. The paths are known by their hashes, as there may be millions.
    private long[] listed = new long[1024];
    private int count;

    FileOpenLog(LogFile log) {
        this.log = log;
    }

    void add(Supplier<AccessRecord> later) {
        log.add(text -> {
            AccessRecord access = later.get();
            if (access.isContent()) {
                append(access.path().toCharArray(), text);
            }
        });
    }

    private void append(char[] path, StringBuilder text) {
        long hash = 0;
        for (int i = 0; i < path.length; i++) {
            char c = path[i];
            hash = (hash ^ (hash >>> 31) ^ Names.fold(c)) * 0x9E3779B97F4A7C15L;
            // The format has no escapes, so what would break a line is replaced.
            if (c == '\n' || c == '\r' || c == '"') {
                path[i] = '?';
            }
        }
        if (isNew(hash | 1)) {
            text.append("\"../../../")
                    .append(new String(path))
                    .append("\" ")
                    .append(count)
                    .append('\n');
        }
    }

    private boolean isNew(long hash) {
        if (!insert(listed, hash)) {
            return false;
        } else if (++count > listed.length / 2) {
            long[] larger = new long[2 * listed.length];
            for (long known : listed) {
                if (known != 0) {
                    insert(larger, known);
                }
            }
            listed = larger;
        }
        return true;
    }

    private static boolean insert(long[] table, long hash) {
        int slot = (int) (hash >>> 32) & (table.length - 1);
        while (table[slot] != 0 && table[slot] != hash) {
            slot = (slot + 1) & (table.length - 1);
        }
        boolean isNew = table[slot] == 0;
        table[slot] = hash;
        return isNew;
    }
}
