package dev.pakfs.api;

import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path in a build. It keeps its spelling, but compares as the engine does, whatever the case of A to Z. The working
 * directory is the root. The empty path has no names here, though {@link Path} counts one for it.
 */
final class BuildPath implements Path {
    private static final Pattern SLASH = Pattern.compile("[/\\\\]");

    private final BuildFileSystem fileSystem;
    private final boolean absolute;
    private final List<String> names;

    BuildPath(BuildFileSystem fileSystem, boolean absolute, List<String> names) {
        this.fileSystem = fileSystem;
        this.absolute = absolute;
        this.names = names;
    }

    static BuildPath parse(BuildFileSystem fileSystem, String text) {
        if (text.indexOf('\0') >= 0) {
            throw new InvalidPathException(text, "a path cannot hold NUL", text.indexOf('\0'));
        }
        return new BuildPath(
                fileSystem,
                SLASH.matcher(text).lookingAt(),
                SLASH.splitAsStream(text).filter(name -> !name.isEmpty()).toList());
    }

    static BuildPath of(Path path) {
        if (Objects.requireNonNull(path) instanceof BuildPath ours) {
            return ours;
        }
        throw new ProviderMismatchException(path + " is not a path in a build");
    }

    List<String> names() {
        return names;
    }

    BuildPath child(String name) {
        return followedBy(List.of(name));
    }

    @Override
    public BuildFileSystem getFileSystem() {
        return fileSystem;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable Path getRoot() {
        return absolute ? new BuildPath(fileSystem, true, List.of()) : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return getNameCount() == 0 ? null : getName(getNameCount() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() < (absolute ? 1 : 2)
                ? null
                : new BuildPath(fileSystem, absolute, names.subList(0, names.size() - 1));
    }

    @Override
    public int getNameCount() {
        return isEmpty() ? 1 : names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int begin, int end) {
        if (begin < 0 || end <= begin || end > getNameCount()) {
            throw new IllegalArgumentException(this + " has no names from " + begin + " up to " + end);
        }
        return isEmpty() ? this : new BuildPath(fileSystem, false, names.subList(begin, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof BuildPath start
                && start.names.size() <= names.size()
                && (start.isEmpty()
                        ? equals(start)
                        : new BuildPath(fileSystem, absolute, names.subList(0, start.names.size())).equals(start));
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof BuildPath end
                && end.names.size() <= names.size()
                && ((end.absolute || end.isEmpty())
                        ? equals(end)
                        : subpath(names.size() - end.names.size(), names.size()).equals(end));
    }

    @Override
    public BuildPath normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names) {
            boolean up = name.equals("..");
            if (up && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
                kept.remove(kept.size() - 1);
            } else if (!name.equals(".") && !(up && absolute)) {
                kept.add(name);
            }
        }
        return new BuildPath(fileSystem, absolute, kept);
    }

    @Override
    public Path resolve(Path other) {
        return of(other).absolute ? other : followedBy(of(other).names);
    }

    @Override
    public Path relativize(Path other) {
        if (of(other).absolute != absolute) {
            throw new IllegalArgumentException("only one of " + this + " and " + other + " is absolute");
        } else if (isEmpty()) {
            return other;
        }
        List<String> from = normalize().names;
        List<String> to = of(other).normalize().names;
        int shared = 0;
        while (shared < Math.min(from.size(), to.size())
                && Names.fold(from.get(shared)).equals(Names.fold(to.get(shared)))) {
            shared++;
        }
        if (from.subList(shared, from.size()).contains("..")) {
            throw new IllegalArgumentException("no way is known from " + this + " to " + other);
        }
        return new BuildPath(fileSystem, false, Collections.nCopies(from.size() - shared, ".."))
                .followedBy(to.subList(shared, to.size()));
    }

    @Override
    public URI toUri() {
        try {
            return new URI(
                    fileSystem.provider().getScheme(),
                    fileSystem.name(),
                    toAbsolutePath().toString(),
                    null,
                    null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Path toAbsolutePath() {
        return new BuildPath(fileSystem, true, names);
    }

    /** In the build's own spelling. */
    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        return parse(fileSystem, "/" + BuildNode.at(this).storedPath());
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new ProviderMismatchException("a build has no watch service");
    }

    @Override
    public int compareTo(Path other) {
        return folded().compareTo(((BuildPath) other).folded());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BuildPath path && fileSystem.equals(path.fileSystem) && compareTo(path) == 0;
    }

    @Override
    public int hashCode() {
        return folded().hashCode();
    }

    @Override
    public String toString() {
        return (absolute ? "/" : "") + String.join("/", names);
    }

    private String folded() {
        return Names.fold(toString());
    }

    private boolean isEmpty() {
        return !absolute && names.isEmpty();
    }

    private BuildPath followedBy(List<String> more) {
        List<String> all = new ArrayList<>(names);
        all.addAll(more);
        return new BuildPath(fileSystem, absolute, all);
    }
}
