package dev.pakfs.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.pakfs.vfs.io.PakfsException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Standard output and error, in UTF-8 whatever the locale. */
public final class Terminal {
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;

    /** Standard output could not be written. It is unchecked so that it passes through code that only lists. */
    public static final class OutputFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        public OutputFailure(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** The reader has all that it wants, as with {@code head}. Windows has two wordings of its own. */
        public boolean isClosedPipe() {
            return String.valueOf(getMessage())
                    .matches("(?s).*(Broken pipe|[Pp]ipe (is being closed|has been ended)).*");
        }
    }

    /** {@code interactive} says that a person is watching standard error. */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    public void write(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw new OutputFailure(e);
        }
    }

    /** Text of our own, as it is. */
    public void text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, bytes.length);
    }

    public void line(String text) {
        text(printable(text) + "\n");
    }

    public void json(JsonElement value) {
        text(value + "\n");
    }

    /** An array of any length, one element a line, with none held in memory. */
    public void jsonArray(Stream<? extends JsonElement> elements) {
        String separator = "[\n";
        for (Iterator<? extends JsonElement> rest = elements.iterator(); rest.hasNext(); separator = ",\n") {
            text(separator + rest.next());
        }
        text(separator.startsWith("[") ? "[]\n" : "\n]\n");
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new OutputFailure(e);
        }
    }

    public void error(String message) {
        err.println("pakfs: " + printable(message));
    }

    public void error(PakfsException failure) {
        error(String.valueOf(failure.getMessage()));
        for (Throwable other : failure.getSuppressed()) {
            error(String.valueOf(other.getMessage()));
        }
    }

    public void warn(String message) {
        error("warning: " + message);
    }

    /** A remark on a result, which follows it but stays out of a pipe. */
    public void note(String message) {
        flush();
        error("note: " + message);
    }

    public Progress progress(String task, LongSupplier totalBytes) {
        return new Progress(task, interactive ? totalBytes.getAsLong() : 0, err);
    }

    /** Names come from files, and must neither break a line nor steer the terminal. */
    private static String printable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                return text.replaceAll("\\p{Cc}", "?");
            }
        }
        return text;
    }
}
