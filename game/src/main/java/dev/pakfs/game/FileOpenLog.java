package dev.pakfs.game;

import dev.pakfs.vfs.AccessListener;
import dev.pakfs.vfs.Tree;
import java.util.BitSet;

/** Lists each file once, when it is first opened, as the engine's {@code -fileopenlog} does. */
public final class FileOpenLog implements AccessListener {
    private final LogFile log;
    private final BitSet seen = new BitSet();
    private int count;

    public FileOpenLog(LogFile log) {
        this.log = log;
    }

    @Override
    public synchronized void opened(Tree tree, int file, int thread) {
        if (!seen.get(file)) {
            seen.set(file);
            int number = ++count;
            // The format has no escapes, so what would break a line is replaced.
            log.add(text -> text.append("\"../../../")
                    .append(tree.path(file)
                            .replace('\n', '?')
                            .replace('\r', '?')
                            .replace('"', '?'))
                    .append("\" ")
                    .append(number));
        }
    }
}
