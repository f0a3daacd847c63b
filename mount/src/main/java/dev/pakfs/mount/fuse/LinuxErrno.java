package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.ErrnoException;

/** Linux's error numbers, as the kernel back end gives and meets them. */
final class LinuxErrno {
    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int EAGAIN = 11;
    static final int ENOSYS = 38;

    private LinuxErrno() {}

    static int of(ErrnoException.Reason reason) {
        return switch (reason) {
            case EPERM -> 1;
            case ENOENT -> ENOENT;
            case EIO -> 5;
            case EACCES -> 13;
            case EEXIST -> 17;
            case ENOTDIR -> 20;
            case EISDIR -> 21;
            case EINVAL -> 22;
            case EFBIG -> 27;
            case ENOSPC -> 28;
            case ERANGE -> 34;
            case ENAMETOOLONG -> 36;
            case ENOSYS -> ENOSYS;
            case ENOTEMPTY -> 39;
            case ENODATA -> 61;
            case EILSEQ -> 84;
            case EOPNOTSUPP -> 95;
            case ESTALE -> 116;
            case EDQUOT -> 122;
        };
    }
}
