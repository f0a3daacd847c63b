package dev.pakfs.game;

import java.util.concurrent.atomic.AtomicInteger;

/** Something open that several generations of a live mount use. It is closed when the last lets go. */
final class Shared<T extends AutoCloseable> implements AutoCloseable {
    private final T value;
    private final AtomicInteger users = new AtomicInteger(1);

    private Shared(T value) {
        this.value = value;
    }

    static <T extends AutoCloseable> Shared<T> of(T value) {
        return new Shared<>(value);
    }

    T get() {
        return value;
    }

    /** For a further user, who must close it too. */
    Shared<T> retain() {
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
