package dev.pakfs.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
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

    /** Output that its maker writes piece by piece. */
    public interface Streamed {
        void writeTo(Writer out) throws IOException;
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

    /** Prints text of our own. Control characters are kept, so names from files go through {@link #line}. */
    public void text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, bytes.length);
    }

    public void line(String text) {
        text(printable(text) + "\n");
    }

    /** Prints one object, made as by {@link Json#of}. */
    public void json(Object... parts) {
        text(Json.of(parts) + "\n");
    }

    /** Prints JSON that is too large to build in memory. */
    public void writeJson(Streamed json) {
        try {
            var writer = new OutputStreamWriter(out, UTF_8);
            json.writeTo(writer);
            writer.append('\n').flush();
        } catch (IOException e) {
            throw new OutputFailure(e);
        }
    }

    /** Prints an array of any length, one element a line, with none held in memory. */
    public void jsonArray(Stream<?> elements) {
        String separator = "[\n";
        for (Iterator<?> rest = elements.iterator(); rest.hasNext(); separator = ",\n") {
            text(separator + Json.of(rest.next()));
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
        error(failure.getMessage());
        for (Throwable other : failure.getSuppressed()) {
            error(String.valueOf(other.getMessage()));
        }
        debug(failure);
    }

    /** Prints the stack of a failure, if {@code PAKFS_DEBUG} asks for it. */
    public void debug(Throwable failure) {
        if (Debug.ENABLED) {
            debug(Debug.stackTrace(failure));
        }
    }

    public void debug(String stackTraces) {
        err.print(stackTraces);
    }

    /** Passes on what another pakfs has written to its standard error. */
    public void relayErrors(byte[] bytes) {
        err.writeBytes(bytes);
    }

    public void warn(String message) {
        error("warning: " + message);
    }

    /** Prints a remark after the result, on standard error so that it stays out of a pipe. */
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
