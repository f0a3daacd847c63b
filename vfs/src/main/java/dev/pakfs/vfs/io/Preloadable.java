package dev.pakfs.vfs.io;

/** Bytes that may be far away. */
public interface Preloadable {
    /**
     * Starts to bring the stored bytes of a range near, and returns at once. Ranges are fetched in the order named, with
     * neighbours in one request; a failure is left to the read that meets it. Local bytes need nothing.
     */
    default void preload(long position, long length) {}
}
