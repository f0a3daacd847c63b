package dev.pakfs.api;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;

/** A build cannot be opened or read. The message names the file, the cause and the remedy, and never holds a key. */
public final class BuildException extends IOException {
    private static final long serialVersionUID = 1;

    /** What went wrong. Later releases may add reasons. */
    public enum Reason {
        /** A source is not there, or cannot be reached or read. */
        MISSING,
        /** A container is cut short or corrupt, or has changed since it was opened. */
        DAMAGED,
        /** A container has a version, codec or layout that pakfs does not read. */
        UNSUPPORTED,
        /** A key is missing, malformed or wrong. */
        KEY
    }

    /** What went wrong. */
    private final Reason reason;

    BuildException(PakfsException failure) {
        super(failure.getMessage(), failure.getCause());
        reason = switch (failure.kind()) {
            case DAMAGED -> Reason.DAMAGED;
            case UNSUPPORTED -> Reason.UNSUPPORTED;
            case KEY -> Reason.KEY;
            default -> Reason.MISSING;
        };
        for (Throwable other : failure.getSuppressed()) {
            addSuppressed(other instanceof PakfsException worded ? new BuildException(worded) : other);
        }
    }

    /** What a program should test, since the message's words may change. */
    public Reason reason() {
        return reason;
    }
}
