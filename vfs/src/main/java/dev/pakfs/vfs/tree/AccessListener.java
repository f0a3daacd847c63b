package dev.pakfs.vfs.tree;

/**
 * Is told of the opens and reads of one view's files, by their node numbers, on the thread that serves them. It must not
 * wait for I/O. {@code thread} is the id of the caller's thread, as the kernel gives it.
 */
public interface AccessListener {
    void opened(int file, int thread);

    default void read(int file, int thread, long position, int length) {}

    /** A client has looked for a path that is not there. */
    default void missed(String path, int thread) {}

    /** Whether the file's reads must reach {@link #read}, and not be served from the page cache. */
    default boolean wantsReads(int file) {
        return false;
    }
}
