package dev.pakfs.game.source;

import java.util.concurrent.atomic.AtomicInteger;

/** Something open that several views of a live mount share. It is closed when its last user closes this. */
public final class RefCounted<T extends AutoCloseable> implements AutoCloseable {
    private final T value;
    private final AtomicInteger users = new AtomicInteger(1);

    private RefCounted(T value) {
        this.value = value;
    }

    public static <T extends AutoCloseable> RefCounted<T> of(T value) {
        return new RefCounted<>(value);
    }

    public T get() {
        return value;
    }

    /** For a further user, who must close it too. */
    public RefCounted<T> retain() {
        users.incrementAndGet();
        return this;
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            try {
                value.close();
            } catch (Exception e) {
                // It was only read, so nothing is lost.
            }
        }
    }
}
