package dev.pakfs.vfs.read;

import dev.pakfs.vfs.io.PakfsException;

/** A file as a format stores it: a range of decoded bytes, spread over blocks of one decoded size. */
public interface Blocks {
    /** The file's decoded size. */
    long size();

    /** The decoded bytes from the start of one block to the start of the next. */
    int blockSize();

    /** The decoded bytes of the first block that come before the file. */
    default int startInFirstBlock() {
        return 0;
    }

    /** The block, whose sizes have been checked against its container and so are safe to allocate. */
    Block get(int index) throws PakfsException;

    /** The index of the block that holds a byte of the file. */
    default int indexOf(long position) {
        return (int) ((position + startInFirstBlock()) / blockSize());
    }
}
