package dev.pakfs.api;

import java.nio.file.FileSystem;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The patterns of {@link FileSystem#getPathMatcher}, in any letter case. The JDK keeps its own translation private. */
final class PathPattern {
    private PathPattern() {}

    static Pattern compile(String syntaxAndPattern) {
        int colon = syntaxAndPattern.indexOf(':');
        if (colon <= 0) {
            throw new IllegalArgumentException(syntaxAndPattern + " does not start with glob: or regex:");
        }
        String syntax = syntaxAndPattern.substring(0, colon);
        String pattern = syntaxAndPattern.substring(colon + 1);
        if (syntax.equalsIgnoreCase("glob")) {
            return Pattern.compile(translate(pattern), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        } else if (syntax.equalsIgnoreCase("regex")) {
            return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
        }
        throw new UnsupportedOperationException("the syntax " + syntax + " is neither glob nor regex");
    }

    /** A brace that stays open is left for the regular expression's parser to refuse. */
    private static String translate(String glob) {
        var regex = new StringBuilder();
        boolean inGroup = false;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            if (glob.startsWith("**", i)) {
                regex.append(".*");
                i++;
            } else if (c == '*' || c == '?') {
                regex.append(c == '*' ? "[^/]*" : "[^/]");
            } else if (c == '[') {
                int end = glob.indexOf(']', i);
                check(end > i + 1, "a bracket is empty or not closed", glob, i);
                regex.append(oneOf(glob.substring(i + 1, end)));
                i = end;
            } else if (c == '{') {
                check(!inGroup, "groups do not nest", glob, i);
                regex.append("(?:");
                inGroup = true;
            } else if (inGroup && (c == ',' || c == '}')) {
                regex.append(c == ',' ? '|' : ')');
                inGroup = c == ',';
            } else {
                check(c != '\\' || i + 1 < glob.length(), "nothing follows the backslash", glob, i);
                regex.append(literal(c == '\\' ? glob.charAt(++i) : c));
            }
        }
        return regex.toString();
    }

    private static String oneOf(String members) {
        boolean negated = members.startsWith("!");
        var regex = new StringBuilder(negated ? "(?!/)[^" : "(?!/)[");
        for (char c : members.substring(negated ? 1 : 0).toCharArray()) {
            regex.append(c == '-' ? "-" : literal(c));
        }
        return regex.append(']').toString();
    }

    private static String literal(char c) {
        return (c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "") + c;
    }

    private static void check(boolean holds, String otherwise, String glob, int index) {
        if (!holds) {
            throw new PatternSyntaxException(otherwise, glob, index);
        }
    }
}
