package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import java.util.ArrayDeque;
import java.util.Deque;

/** Spots readers that open a folder's files in the order of its listing, as grep and cp do, and says what comes next. */
final class DirectoryScanDetector {
    private static final int READERS = 8;
    private static final int SCAN_AFTER = 2;
    private static final int LOOK_AHEAD = 8;

    private final ViewFilesystem filesystem;
    // For each recent reader: the file that it would open next, and how many it has opened in a row.
    private final long[] expected = new long[READERS];
    private final int[] streaks = new int[READERS];
    private final Deque<Long> upcoming = new ArrayDeque<>();
    private final long[] siblings = new long[LOOK_AHEAD];
    private int oldest;

    DirectoryScanDetector(ViewFilesystem filesystem) {
        this.filesystem = filesystem;
    }

    synchronized void opened(long file) {
        int reader = 0;
        while (reader < READERS && expected[reader] != file) {
            reader++;
        }
        if (reader == READERS) {
            reader = oldest;
            oldest = (oldest + 1) % READERS;
            streaks[reader] = 0;
        } else {
            streaks[reader]++;
        }
        filesystem.nextSiblings(file, siblings);
        expected[reader] = siblings[0];
        int streak = streaks[reader];
        for (int ahead = streak == SCAN_AFTER ? 1 : LOOK_AHEAD; streak >= SCAN_AFTER && ahead <= LOOK_AHEAD; ahead++) {
            if (upcoming.size() == READERS * LOOK_AHEAD) {
                upcoming.removeFirst();
            }
            long sibling = siblings[ahead - 1];
            if (sibling != Filesystem.ABSENT) {
                upcoming.addLast(sibling);
            }
        }
    }

    /** A node that is likely to be opened soon, or {@link Filesystem#ABSENT}. */
    synchronized long next() {
        return upcoming.isEmpty() ? Filesystem.ABSENT : upcoming.removeFirst();
    }
}
