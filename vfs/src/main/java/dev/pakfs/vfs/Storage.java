package dev.pakfs.vfs;

/** Where stored bytes come from. It gives the bytes that were there when it was opened, or fails. */
public interface Storage extends Content {
    /** What messages call it. */
    String name();

    /** Milliseconds since 1970. */
    long modified();

    /**
     * Starts to bring a range near, if it is far away, and returns at once. Ranges are fetched in the order named, with
     * neighbours in one request; a failure is left to the read that meets it.
     */
    default void preload(long position, long length) {}
}
