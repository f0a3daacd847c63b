package dev.pakfs.mount.files;

import java.io.IOException;
import java.util.function.Consumer;

/** An ordinary "no" to a request, which the caller gets as an error number and nobody else need hear of. */
public final class ErrnoException extends IOException {
    private static final long serialVersionUID = 1;

    private final Errno errno;

    public ErrnoException(Errno errno) {
        this.errno = errno;
    }

    /** What to answer a request that threw. {@code problems} hears what an error number cannot say. It does not throw. */
    public static Errno errnoFor(Throwable thrown, Consumer<Throwable> problems) {
        if (thrown instanceof ErrnoException refusal) {
            return refusal.errno;
        }
        try {
            problems.accept(thrown);
        } catch (RuntimeException | Error e) {
            // The answer matters more than the report.
        }
        return Errno.EIO;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
