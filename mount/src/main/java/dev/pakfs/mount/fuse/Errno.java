package dev.pakfs.mount.fuse;

/** The error numbers that we give and meet. Those that the {@code jnr} back end uses are the same on every Unix. */
final class Errno {
    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int EIO = 5;
    static final int EAGAIN = 11;
    static final int ERANGE = 34;
    static final int ENOSYS = 38;
    static final int ENODATA = 61;

    private Errno() {}
}
