package dev.pakfs.mount.files;

/** The error numbers that a mount answers with, by the names that every system has for them. */
public enum Errno {
    EPERM(1),
    ENOENT(2),
    EINTR(4),
    EIO(5),
    EACCES(13),
    EEXIST(17),
    ENOTDIR(20),
    EISDIR(21),
    EINVAL(22),
    ETXTBSY(26),
    EFBIG(27),
    ENOSPC(28),
    ERANGE(34),
    ENAMETOOLONG(36),
    ENOSYS(38),
    ENOTEMPTY(39),
    ENODATA(61),
    EILSEQ(84),
    EOPNOTSUPP(95),
    /** The node has been replaced. The kernel then looks its path up anew, and the program notices nothing. */
    ESTALE(116),
    EDQUOT(122);

    private final int onLinux;

    Errno(int onLinux) {
        this.onLinux = onLinux;
    }

    public int onLinux() {
        return onLinux;
    }
}
