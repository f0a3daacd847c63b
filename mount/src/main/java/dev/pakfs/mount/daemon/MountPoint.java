package dev.pakfs.mount.daemon;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folder that a daemon mounts on. One that it had to make, it removes again. */
final class MountPoint {
    private final Path directory;
    // Deepest first.
    private final List<Path> made = new ArrayList<>();

    /** Clears a dead mount of ours from the place, and refuses a place that cannot be used. */
    MountPoint(Path given) throws PakfsException {
        directory = SourceGuard.resolve(given);
        Optional<MountTable.Row> mounted = MountTable.on(directory);
        while (mounted.isPresent()) {
            if (!mounted.get().isOurs()) {
                throw PakfsException.output(given, "another filesystem is mounted there", "Choose another folder");
            } else if (!mounted.get().isDead()) {
                throw PakfsException.output(given, "a build is already mounted there", "Run pakfs unmount on it first");
            }
            Mounts.clear(mounted.get());
            mounted = MountTable.on(directory);
        }
        if (Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
            String[] names = directory.toFile().list();
            if (names == null) {
                throw PakfsException.output(given, "it is not a folder that you can use", "Name the mount point last");
            } else if (names.length > 0) {
                throw PakfsException.output(
                        given,
                        "the folder is not empty, and a mount would hide its files",
                        "Name an empty or new one last");
            }
        }
    }

    Path directory() {
        return directory;
    }

    /** The daemon must not wait on its own mount, so nothing that it writes may lie in it. */
    void checkOutside(Path output) throws PakfsException {
        if (output.startsWith(directory)) {
            throw PakfsException.output(output, "it lies inside the mount", "Choose another place");
        }
    }

    /** Refuses an output folder that lies in the mount, or that holds it. */
    void checkApart(Path folder) throws PakfsException {
        checkOutside(folder);
        if (directory.startsWith(folder)) {
            throw PakfsException.output(folder, "the mount lies inside it", "Choose another place");
        }
    }

    void make() throws PakfsException {
        for (Path folder = directory; folder != null && !Files.exists(folder); folder = folder.getParent()) {
            made.add(folder);
        }
        try {
            Files.createDirectories(directory);
        } catch (IOException e) {
            throw PakfsException.unwritable(directory, e);
        }
    }

    void removeIfMade() {
        try {
            for (Path folder : made) {
                Files.deleteIfExists(folder);
            }
        } catch (IOException e) {
            // Someone has put it to use since.
        }
    }
}
