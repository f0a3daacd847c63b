package dev.pakfs.game.log;

import com.carrotsearch.hppc.LongHashSet;
import dev.pakfs.vfs.tree.Names;
import java.util.function.Supplier;

/** Lists each file once, when it is first opened, as the engine's {@code -fileopenlog} does. */
final class FileOpenLog {
    private final LogFile log;
    // Only the log's thread uses this. The paths are known by their hashes, as there may be millions.
    private final LongHashSet listed = new LongHashSet();

    FileOpenLog(LogFile log) {
        this.log = log;
    }

    void add(Supplier<AccessRecord> describe) {
        log.add(text -> {
            AccessRecord access = describe.get();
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
        if (listed.add(hash)) {
            text.append("\"../../../")
                    .append(new String(path))
                    .append("\" ")
                    .append(listed.size())
                    .append('\n');
        }
    }
}
