package dev.pakfs.mount.files;

/** What a file is opened for. */
public enum OpenMode {
    READ,
    WRITE,
    READ_WRITE;

    /** From the flags of {@code open}, whose lowest two bits are the same on every system. */
    public static OpenMode of(int flags) {
        return switch (flags & 3) {
            case 0 -> READ;
            case 1 -> WRITE;
            default -> READ_WRITE;
        };
    }
}
