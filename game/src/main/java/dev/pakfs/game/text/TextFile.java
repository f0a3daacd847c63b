package dev.pakfs.game.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Reads a text file that a user hands us, however it was saved: as UTF-8, UTF-16 or Windows-1252, with any line ends,
 * and with the invisible marks that editors, terminals and web pages leave. It may be a pipe.
 */
public final class TextFile {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private final Path file;
    private final int maxLine;
    private final Lines lines;
    private final StringBuilder line = new StringBuilder();
    private Charset charset = ISO_8859_1;
    // A run of them is one line end if LF follows, and as many line ends otherwise.
    private long returns;

    /** Takes each line, without its end. */
    public interface Lines {
        void accept(String line) throws PakfsException;
    }

    private TextFile(Path file, int maxLine, Lines lines) {
        this.file = file;
        this.maxLine = maxLine;
        this.lines = lines;
    }

    /** The whole text, with every line ended by LF. */
    public static String read(Path file, int maxLength) throws PakfsException {
        var text = new StringBuilder();
        forEachLine(file, maxLength, line -> {
            if (text.length() + line.length() > maxLength) {
                throw tooLong(file, "it has", maxLength);
            }
            text.append(line).append('\n');
        });
        return text.toString();
    }

    /** For a file of any size. */
    public static void forEachLine(Path file, int maxLineLength, Lines lines) throws PakfsException {
        try (var in = new PushbackInputStream(Files.newInputStream(file), 2)) {
            new TextFile(file, maxLineLength, lines).split(in);
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    private void split(PushbackInputStream in) throws IOException {
        byte[] start = in.readNBytes(2);
        in.unread(start);
        charset = start.length < 2 ? charset : charset(start[0], start[1]);
        var text = new InputStreamReader(in, charset);
        char[] piece = new char[1 << 13];
        for (int length = text.read(piece); length >= 0; length = text.read(piece)) {
            take(piece, length);
        }
        if (!line.isEmpty()) {
            endLine();
        }
    }

    /** Narrow text is split as Latin-1, which keeps its bytes, and each line is decoded by itself. */
    private static Charset charset(byte first, byte second) {
        if ((first == (byte) 0xFF && second == (byte) 0xFE) || second == 0) {
            return UTF_16LE;
        }
        return (first == (byte) 0xFE && second == (byte) 0xFF) || first == 0 ? UTF_16BE : ISO_8859_1;
    }

    private void take(char[] piece, int length) throws PakfsException {
        for (int at = 0; at < length; ) {
            if (piece[at] == '\r') {
                returns++;
                at++;
            } else if (piece[at] == '\n') {
                returns = 0;
                endLine();
                at++;
            } else {
                for (; returns > 0; returns--) {
                    endLine();
                }
                int start = at;
                while (at < length && piece[at] != '\r' && piece[at] != '\n') {
                    at++;
                }
                if (line.append(piece, start, at - start).length() > maxLine) {
                    throw tooLong(file, "it has a line of", maxLine);
                }
            }
        }
    }

    private void endLine() throws PakfsException {
        String text = line.toString();
        line.setLength(0);
        if (charset.equals(ISO_8859_1)) {
            byte[] bytes = text.getBytes(ISO_8859_1);
            text = new String(bytes, UTF_8);
            text = text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes)
                    ? text
                    : new String(bytes, WINDOWS);
        }
        text = text.indexOf('\033') < 0 ? text : COLOUR.matcher(text).replaceAll("");
        lines.accept(text.replace("\uFEFF", "")
                .replace("\u200B", "")
                .replace("\032", "")
                .replace('\u00A0', ' '));
    }

    private static PakfsException tooLong(Path file, String what, int limit) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                file,
                what + " over " + limit + " characters",
                "Check that it is the text file that you meant");
    }
}
