package dev.pakfs.game.source;

import dev.pakfs.game.keys.Keys;
import dev.pakfs.remote.net.Address;
import dev.pakfs.vfs.io.PakfsException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A container, folder or URL that the user names, with the priority that {@code SOURCE@N} sets by hand.
 *
 * @param path for a URL a made-up one with the same names, since they decide the order
 */
public record Source(
        Path path, OptionalLong priority, @Nullable Address url) {
    private static final Pattern WITH_PRIORITY = Pattern.compile("(.+)@(-?\\d{1,15})");

    public Source(Path path, OptionalLong priority) {
        this(path, priority, null);
    }

    public static Source of(Path path) {
        return new Source(path, OptionalLong.empty());
    }

    /** A file whose own name ends in {@code @N} is taken as it is. */
    public static Source parse(String text) throws PakfsException {
        if (text.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING, "\"\"", "a source must be a file, a folder or a URL", "Name one");
        }
        boolean isUrl = text.contains("://");
        if (!isUrl) {
            if (Files.exists(Path.of(text))) {
                return of(Path.of(text));
            }
            Keys.refuseAsFileName(text);
        }
        Matcher split = WITH_PRIORITY.matcher(text);
        String place = split.matches() ? split.group(1) : text;
        OptionalLong priority =
                split.matches() ? OptionalLong.of(Long.parseLong(split.group(2))) : OptionalLong.empty();
        if (!isUrl) {
            return new Source(Path.of(place), priority);
        }
        Address url = Address.parse(place);
        return new Source(madeUpPath(url), priority, url);
    }

    public boolean isUrl() {
        return url != null;
    }

    private static Path madeUpPath(Address url) {
        Path path = Path.of(File.separator + ".pakfs-url" + url.variant()).toAbsolutePath();
        path = path.resolve(spellable(url.authority()));
        for (String name : url.names()) {
            path = path.resolve(spellable(name));
        }
        return path;
    }

    private static String spellable(String name) {
        return name.replaceAll("[\\p{Cntrl}/\\\\<>:\"|?*]| $", "_");
    }

    /** For messages: a URL comes without its password and its query string. */
    @Override
    public String toString() {
        return url == null ? path.toString() : url.toString();
    }
}
