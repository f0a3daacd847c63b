package dev.pakfs.game;

import dev.pakfs.vfs.PakfsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A container or folder that the user names, with the priority that {@code SOURCE@N} sets by hand. */
public record Source(Path path, OptionalLong priority) {
    private static final Pattern WITH_PRIORITY = Pattern.compile("(.+)@(-?\\d{1,15})");

    public static Source of(Path path) {
        return new Source(path, OptionalLong.empty());
    }

    /** A file whose own name ends in {@code @N} is taken as it is. */
    public static Source parse(String text) throws PakfsException {
        if (text.isEmpty() || text.contains("://")) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    text.isEmpty() ? "\"\"" : text.substring(0, text.indexOf("://") + 3),
                    "a source must be a local file or folder",
                    "Name one");
        }
        Path path = Path.of(text);
        if (Files.exists(path)) {
            return of(path);
        }
        Keys.refuseAsFileName(text);
        Matcher split = WITH_PRIORITY.matcher(text);
        return split.matches()
                ? new Source(Path.of(split.group(1)), OptionalLong.of(Long.parseLong(split.group(2))))
                : of(path);
    }
}
