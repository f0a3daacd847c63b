package dev.pakfs.vfs.tree;

/** Hears of opens and reads as they happen, on the thread that serves them. It must not wait for I/O. */
public interface AccessListener {
    /** {@code thread} is the id of the caller's thread, as the kernel gives it. */
    void opened(Tree tree, int file, int thread);

    default void read(Tree tree, int file, int thread, long position, int length) {}

    /** A client has looked for a path that is not there. */
    default void missed(String path, int thread) {}

    /** Whether the file's reads must reach {@link #read}, and not be served from the kernel's cache. */
    default boolean wantsReads(int file) {
        return false;
    }
}
