package dev.pakfs.game.text;

import com.sigpwned.chardet4j.com.ibm.icu.text.CharsetDetector;
import com.sigpwned.chardet4j.com.ibm.icu.text.CharsetMatch;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a text file or pipe that a user hands us, saved as UTF-8, UTF-16 or Windows-1252, with any line ends. */
public final class TextFile {
    private static final int BYTES_FOR_DETECTION = 1 << 22;
    // The detector gives this confidence to an encoding that nothing speaks for or against.
    private static final int NO_EVIDENCE = 10;
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+(?:\\r{0,2}\\n|\\r)?");
    private static final int MAX_LINE_END = 3;
    // Line ends, and the invisible marks that editors, terminals and web pages leave.
    private static final Pattern INVISIBLE = Pattern.compile("[\\r\\n\\uFEFF\\u200B\\x1A]|\\e\\[[\\d;]*+[mK]");

    /** Takes each line, without its end. */
    public interface Lines {
        void accept(String line) throws PakfsException;
    }

    private TextFile() {}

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
        try (InputStream in = Files.newInputStream(file)) {
            forEachLine(in, file, maxLineLength, lines);
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    /** For a file of a build, which {@code name} names in a failure. */
    public static void forEachLine(Content file, String name, int maxLength, Lines lines) throws PakfsException {
        if (file.size() > maxLength) {
            throw tooLong(name, "it has", maxLength);
        }
        forEachLine(new ByteArrayInputStream(file.bytes(0, (int) file.size())), name, maxLength, lines);
    }

    private static void forEachLine(InputStream in, Object file, int maxLineLength, Lines lines) throws PakfsException {
        try (var scanner = new Scanner(reader(in))) {
            String found;
            while ((found = scanner.findWithinHorizon(LINE, maxLineLength + MAX_LINE_END + 1)) != null
                    && !found.isEmpty()) {
                if (found.replace("\r", "").replace("\n", "").length() > maxLineLength) {
                    throw tooLong(file, "it has a line of", maxLineLength);
                }
                lines.accept(INVISIBLE.matcher(found).replaceAll("").replace('\u00A0', ' '));
            }
            if (scanner.ioException() != null) {
                throw scanner.ioException();
            }
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    /** Decodes a stream. Of all that the library detects, only Unicode counts: short texts pass for any code page. */
    public static Reader reader(InputStream in) throws IOException {
        byte[] start = in.readNBytes(BYTES_FOR_DETECTION);
        String charset = Stream.of(new CharsetDetector().setText(start).detectAll())
                .filter(match -> match.getName().startsWith("UTF") && match.getConfidence() > NO_EVIDENCE)
                .map(CharsetMatch::getName)
                .findFirst()
                .orElse("windows-1252");
        return new InputStreamReader(new SequenceInputStream(new ByteArrayInputStream(start), in), charset);
    }

    private static PakfsException tooLong(Object file, String what, int limit) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                file,
                what + " over " + limit + " characters",
                "Check that it is the text file that you meant");
    }
}
