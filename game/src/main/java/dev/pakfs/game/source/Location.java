package dev.pakfs.game.source;

import dev.pakfs.remote.net.Address;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a source or one of its files lies, on the host or on a server. The engine's order goes by its names. */
final class Location {
    // Absolute, and null on a server.
    private final @Nullable Path hostPath;
    private final String text;

    private Location(@Nullable Path hostPath, String text) {
        this.hostPath = hostPath;
        this.text = text;
    }

    /** Links stay in the path, since the path that the game sees decides the priority. */
    static Location of(Source source) {
        Address url = source.url();
        if (url != null) {
            return new Location(null, url.authority() + url.variant()).resolve(String.join("/", url.names()));
        }
        Path absolute = source.path().toAbsolutePath();
        // The host takes "link/.." for the parent of the link's target, and normalize() does not.
        Path normal = absolute.normalize();
        boolean isSame = normal.equals(absolute) || SourceGuard.resolve(normal).equals(SourceGuard.resolve(absolute));
        return onHost(isSame ? normal : SourceGuard.resolve(absolute));
    }

    private static Location onHost(Path path) {
        return new Location(path, path.toString().replace(File.separatorChar, '/'));
    }

    Optional<Path> hostPath() {
        return Optional.ofNullable(hostPath);
    }

    String name() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    Location parent() {
        return hostPath != null
                ? onHost(hostPath.resolveSibling(""))
                : new Location(null, text.substring(0, text.lastIndexOf('/')));
    }

    Location resolve(String path) {
        return hostPath != null
                ? onHost(hostPath.resolve(path))
                : new Location(null, path.isEmpty() ? text : text + "/" + path);
    }

    /** The same for every way to name one folder. */
    String folderId() {
        return hostPath == null ? text : onHost(SourceGuard.resolve(hostPath)).text;
    }

    /** The same for every way to name one file. Two links to a container are two files, as they are to the engine. */
    String fileId() {
        return parent().folderId() + "/" + name();
    }

    /** Whether this is the other or lies below it, by its names or through links. */
    boolean isIn(Location other) {
        return (text + "/").startsWith(other.text + "/") || (fileId() + "/").startsWith(other.folderId() + "/");
    }

    /** With forward slashes. */
    @Override
    public String toString() {
        return text;
    }
}
