package dev.pakfs.vfs.io;

import org.jspecify.annotations.Nullable;

/**
 * Values by a 32-byte key that determines them, such as a hash. A store may forget: a value that is missing or damaged
 * is a miss, and one that cannot be kept is dropped. Any thread may use it.
 */
public interface Store extends AutoCloseable {
    byte @Nullable [] get(byte[] key);

    void put(byte[] key, byte[] value);

    @Override
    void close();
}
