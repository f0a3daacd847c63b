package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.keys.Keys;
import dev.pakfs.remote.net.Address;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A container, folder or URL that the user names, with the priority that {@code SOURCE@N} sets by hand. */
public final class Source {
    private static final Pattern WITH_PRIORITY = Pattern.compile("(.+)@(-?\\d{1,15})");

    private final @Nullable Path path;
    private final @Nullable Address url;
    private final OptionalLong priority;

    private Source(@Nullable Path path, @Nullable Address url, OptionalLong priority) {
        this.path = path;
        this.url = url;
        this.priority = priority;
    }

    public static Source of(Path path) {
        return new Source(path, null, OptionalLong.empty());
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
        return isUrl ? new Source(null, Address.parse(place), priority) : new Source(Path.of(place), null, priority);
    }

    /** Whether the text is a URL, or names a container or a folder that is there. */
    public static boolean exists(String text) {
        var file = new File(WITH_PRIORITY.matcher(text).replaceFirst("$1"));
        return text.contains("://")
                || new File(text).isDirectory()
                || file.isDirectory()
                || (file.isFile() && ContainerFiles.namesContainer(file.getName()));
    }

    /** Only for a source that is no URL. */
    public Path path() {
        return requireNonNull(path);
    }

    /** Null for a path. */
    public @Nullable Address url() {
        return url;
    }

    public OptionalLong priority() {
        return priority;
    }

    /** Whether it is a container and not a folder. Few questions go to the host, since a share may be out of reach. */
    boolean namesContainer() {
        return url != null
                ? url.namesContainer()
                : ContainerFiles.namesContainer(String.valueOf(path().getFileName())) && !Files.isDirectory(path());
    }

    /** For messages: a URL comes without its password and its query string. */
    @Override
    public String toString() {
        return String.valueOf(url == null ? path : url);
    }
}
