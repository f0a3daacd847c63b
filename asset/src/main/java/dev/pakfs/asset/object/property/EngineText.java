package dev.pakfs.asset.object.property;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;

/** Strings whose encoding changed between engine versions in a way that the bytes themselves show. */
public final class EngineText {
    private EngineText() {}

    /** Reads what was an FString and later became unterminated UTF-8, as the sub-path of a soft path did. */
    public static String subPath(ByteReader in) throws PakfsException {
        int length = in.i32();
        long size = length < 0 ? -2L * length : length;
        String text = new String(in.data(), in.skip(size), (int) size, length < 0 ? UTF_16LE : UTF_8);
        return text.endsWith("\0") ? text.substring(0, text.length() - 1) : text;
    }
}
