package dev.pakfs.game;

import dev.pakfs.vfs.Names;
import java.util.Arrays;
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

    void add(Supplier<Access> later) {
        log.add(text -> {
            Access access = later.get();
            if (access.isContent() && isNew(access.path())) {
                // The format has no escapes, so what would break a line is replaced.
                String path =
                        access.path().replace('\n', '?').replace('\r', '?').replace('"', '?');
                text.append("\"../../../")
                        .append(path)
                        .append("\" ")
                        .append(count)
                        .append('\n');
            }
        });
    }

    private boolean isNew(String path) {
        long hash = 0;
        for (char c : Names.fold(path).toCharArray()) {
            hash = (hash ^ (hash >>> 31) ^ c) * 0x9E3779B97F4A7C15L;
        }
        if (!insert(listed, hash | 1)) {
            return false;
        } else if (++count > listed.length / 2) {
            long[] larger = new long[2 * listed.length];
            Arrays.stream(listed).filter(known -> known != 0).forEach(known -> insert(larger, known));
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
