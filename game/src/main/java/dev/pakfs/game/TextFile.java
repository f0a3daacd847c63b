package dev.pakfs.game;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a text file that a user hands us, however it was saved. */
final class TextFile {

    private TextFile() {}

    /** UTF-8, UTF-16 or Latin-1, with no byte-order mark left and every line ended by LF. It may be a pipe. */
    static String read(Path file, int maxBytes) throws PakfsException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
        if (bytes.length > maxBytes) {
            throw PakfsException.unreadable(file, new IOException("too large for a text file of this kind"));
        }
        String text = new String(bytes, charset(bytes));
        return text.replaceAll("[\\x{FEFF}\\x{200B}\\x1A]", "")
                .replace('\u00A0', ' ')
                .replaceAll("\r+\n|\r", "\n");
    }

    private static Charset charset(byte[] bytes) {
        if (bytes.length >= 2 && ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || bytes[1] == 0)) {
            return UTF_16LE;
        } else if (bytes.length >= 2 && ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || bytes[0] == 0)) {
            return UTF_16BE;
        }
        return new String(bytes, UTF_8).indexOf('\uFFFD') < 0 ? UTF_8 : ISO_8859_1;
    }
}
