package dev.pakfs.asset.object.registry;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;

/** Bounds the characters of a registry. Its rows share names and tags, so a small file can stand for much text. */
final class TextLimit {
    private static final long MAX_TEXT = 1 << 30;
    private static final int MAX_TEXT_PER_BYTE = 128;

    private final ByteReader in;
    private long left;

    TextLimit(ByteReader in) {
        this.in = in;
        this.left = Math.min(MAX_TEXT, (long) MAX_TEXT_PER_BYTE * in.data().length);
    }

    /** Counts a text that was put together from names, and gives it back. */
    String counted(String text) throws PakfsException {
        spend(text.length());
        return text;
    }

    void spend(int characters) throws PakfsException {
        left -= characters;
        if (left < 0) {
            throw in.fail("its assets hold more text than the limit for a file of its size");
        }
    }
}
