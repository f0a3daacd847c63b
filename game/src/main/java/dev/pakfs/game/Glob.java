package dev.pakfs.game;

import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.util.regex.Pattern;

/**
 * A pattern for paths, in any letter case. {@code *} and {@code ?} stay within a name, {@code **} crosses folders,
 * and {@code [a-c]} and {@code {a,b}} choose. With no slash it matches a name at any depth, and what matches a folder
 * matches all below it.
 */
final class Glob {
    private Glob() {}

    static Pattern compile(String glob) throws PakfsException {
        String text = Names.normalize(glob);
        var regex = new StringBuilder(glob.contains("/") || glob.contains("\\") ? "(?:" : "(?:.*/)?(?:");
        int openBraces = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int close = text.indexOf(']', i + 2);
            if (text.startsWith("**/", i)) {
                regex.append("(?:.*/)?");
                i += 2;
            } else if (text.startsWith("**", i)) {
                regex.append(".*");
                i++;
            } else if (c == '*' || c == '?') {
                regex.append(c == '*' ? "[^/]*" : "[^/]");
            } else if (c == '[' && close > 0) {
                regex.append('[')
                        .append(text.substring(i + 1, close).replaceFirst("^!", "^"))
                        .append(']');
                i = close;
            } else if (c == '{' || (openBraces > 0 && (c == ',' || c == '}'))) {
                regex.append(c == '{' ? "(?:" : c == ',' ? "|" : ")");
                openBraces += c == '{' ? 1 : c == '}' ? -1 : 0;
            } else {
                regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "")
                        .append(c);
            }
        }
        try {
            // A real name may hold brackets, so the text also stands for itself.
            return Pattern.compile(
                    regex + "|" + Pattern.quote(text) + ")(?:/.*)?",
                    Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
        } catch (IllegalArgumentException e) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, glob, "the pattern is malformed", "Close its brackets and braces");
        }
    }
}
