package dev.pakfs.mount.files;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.function.Consumer;

/** An ordinary "no" to a request, which the caller gets as an error number and nobody else need hear of. */
public final class ErrnoException extends IOException {
    private static final long serialVersionUID = 1;

    /** By the names that every system has for them. */
    public enum Reason {
        EPERM,
        ENOENT,
        EIO,
        EACCES,
        EEXIST,
        ENOTDIR,
        EISDIR,
        EINVAL,
        EFBIG,
        ENOSPC,
        ERANGE,
        ENAMETOOLONG,
        ENOSYS,
        ENOTEMPTY,
        ENODATA,
        EILSEQ,
        EOPNOTSUPP,
        /** The node has been replaced. The kernel then looks its path up anew, and the program notices nothing. */
        ESTALE,
        EDQUOT
    }

    private final Reason reason;

    public ErrnoException(Reason reason) {
        this.reason = reason;
    }

    /** What to answer a request that threw. {@code problems} hears what an error number cannot say. It does not throw. */
    public static Reason reasonFor(Throwable thrown, Consumer<String> problems) {
        if (thrown instanceof ErrnoException refusal) {
            return refusal.reason;
        }
        try {
            problems.accept(thrown instanceof PakfsException ? thrown.getMessage() : "internal error: " + thrown);
        } catch (RuntimeException | Error e) {
            // The answer matters more than the report.
        }
        return Reason.EIO;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
