package dev.pakfs.patch.convert;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the backup, swap and lock files that text editors leave beside the file that they edit. */
final class EditorLeftovers {
    /** Names that no game's file has: those of Vim, Emacs, Kate, GNOME, JetBrains, LibreOffice and sed. */
    private static final Pattern ALWAYS = Pattern.compile(
            "\\..+\\.(sw[a-px]|un~|kate-swp)|4913|#.+#|\\.#.+|\\.goutputstream-\\w+|.+___jb_(tmp|old|bak)___|\\.~lock\\..+#");

    /** A copy of another file. A game might ship such a name, so it counts only if that other file is there. */
    private static final Pattern COPY =
            Pattern.compile("(?i)(.+?)(~|\\.~\\d+~|\\.(bak|orig|old|tmp|save|swp)(\\.\\w+)?)");

    private EditorLeftovers() {}

    /** {@code isEdited} says whether a path is that of a file which the user may have had open. */
    static boolean isOne(String path, Predicate<String> isEdited) {
        int name = path.lastIndexOf('/') + 1;
        Matcher copy = COPY.matcher(path).region(name, path.length());
        return ALWAYS.matcher(path).region(name, path.length()).matches()
                || (copy.matches() && isEdited.test(path.substring(0, copy.end(1))));
    }
}
