package dev.pakfs.vfs.io;

import java.io.PrintWriter;
import java.io.StringWriter;

/** The stack traces that {@code PAKFS_DEBUG=1} adds to the one line of a failure. */
public final class Debug {
    public static final boolean ENABLED = "1".equals(System.getenv("PAKFS_DEBUG"));

    // A library's message may quote a key, or the password or signed query of a URL.
    private static final String SECRET = "\\p{XDigit}{60,}|[\\w+/-]{43}=|(?<=://)[^/\\s]*(?=@)|(?<=\\?)\\S+";

    private Debug() {}

    /** The stack of a failure and of its causes, with whatever looks like a secret left out. */
    public static String stackTrace(Throwable failure) {
        var text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString().replaceAll(SECRET, "...").replaceAll("[\\p{Cc}&&[^\t\r\n]]", "?");
    }
}
