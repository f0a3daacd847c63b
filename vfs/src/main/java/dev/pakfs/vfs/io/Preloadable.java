package dev.pakfs.vfs.io;

/** Content whose stored bytes may lie on a server. */
public interface Preloadable {
    /**
     * Starts to download the stored bytes of a range, and returns at once. Ranges are fetched in the order named, with
     * neighbours in one request; a failure is left to the read that meets it. Local bytes need nothing.
     */
    default void preload(long position, long length) {}
}
