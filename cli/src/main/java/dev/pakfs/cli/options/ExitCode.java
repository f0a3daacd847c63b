package dev.pakfs.cli.options;

import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/** The exit codes of every command. Scripts rely on them, so they never change. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int NO = 1;
    public static final int USAGE = 2;
    public static final int SOURCE = 3;
    static final int KEY = 4;
    public static final int OUTPUT = 5;
    public static final int BUG = 70;

    private ExitCode() {}

    /** The highest of their codes, or {@link #DONE} if there is none. */
    public static int of(List<PakfsException> failures) {
        int highest = DONE;
        for (PakfsException failure : failures) {
            highest = Math.max(highest, of(failure));
        }
        return highest;
    }

    public static int of(PakfsException failure) {
        return switch (failure.kind()) {
            case NOT_FOUND -> NO;
            case USAGE -> USAGE;
            case MISSING, DAMAGED, UNSUPPORTED -> SOURCE;
            case KEY -> KEY;
            case OUTPUT -> OUTPUT;
        };
    }
}
