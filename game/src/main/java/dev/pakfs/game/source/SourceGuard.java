package dev.pakfs.game.source;

import dev.pakfs.remote.net.Address;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps outputs off the inputs of a command. Sources are never modified. */
public final class SourceGuard {
    private final Set<Path> files = new HashSet<>();
    private final List<Path> folders = new ArrayList<>();
    private final List<String> urls = new ArrayList<>();

    /** An absolute path with the links resolved in as much of it as exists. */
    public static Path resolve(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : resolve(parent).resolve(absolute.getFileName()).normalize();
        }
    }

    /** Guards a file too, and the link if it is named by one. */
    public SourceGuard withFile(Path file) {
        files.add(resolve(file.resolveSibling(".")).resolve(file.getFileName()));
        files.add(resolve(file));
        return this;
    }

    /** Guards a file of a source too, unless it lies on a server. */
    public SourceGuard withFile(SourceFile file) {
        file.location().hostPath().ifPresent(this::withFile);
        return this;
    }

    public SourceGuard withFolder(Path folder) {
        folders.add(resolve(folder));
        return this;
    }

    /** Guards the containers of a source, and if {@code whole} all else in its folder. */
    void withSource(SourceListing listing, boolean whole) {
        Address url = listing.source().url();
        if (url != null) {
            urls.add(url + "/");
            return;
        } else if (whole) {
            withFolder(listing.source().path());
        }
        listing.containerFiles().forEach(this::withFile);
    }

    /** {@code output} has been through {@link #resolve}. */
    public void check(Path output) throws PakfsException {
        if (files.contains(output) || folders.stream().anyMatch(output::startsWith)) {
            throw refusal(output);
        }
    }

    /** The same for an output that may replace all that lies below it. */
    public void checkWithContents(Path output) throws PakfsException {
        check(output);
        if (Stream.concat(files.stream(), folders.stream()).anyMatch(source -> source.startsWith(output))) {
            throw refusal(output);
        }
    }

    public void check(Address output) throws PakfsException {
        if (output.onHost().isPresent()) {
            check(resolve(output.onHost().get()));
        } else if (urls.stream().anyMatch((output + "/")::startsWith)) {
            throw refusal(output);
        }
    }

    static PakfsException refusal(Object output) {
        return PakfsException.output(output, "writing it would change a source", "Choose another place");
    }
}
