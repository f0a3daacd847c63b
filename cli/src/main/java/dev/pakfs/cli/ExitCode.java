package dev.pakfs.cli;

import dev.pakfs.vfs.PakfsException;

/** What scripts test. These never change. */
final class ExitCode {
    static final int DONE = 0;
    static final int NO = 1;
    static final int USAGE = 2;
    static final int SOURCE = 3;
    static final int KEY = 4;
    static final int OUTPUT = 5;
    static final int BUG = 70;

    private ExitCode() {}

    static int of(PakfsException failure) {
        return switch (failure.kind()) {
            case NOT_FOUND -> NO;
            case USAGE -> USAGE;
            case MISSING, DAMAGED, UNSUPPORTED -> SOURCE;
            case KEY -> KEY;
            case OUTPUT -> OUTPUT;
        };
    }
}
