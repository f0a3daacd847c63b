package dev.pakfs.mount.platform;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A user's folder for the sockets, temporary writable layers and runs' mount points of all their mounts. Its path follows
 * from the user alone, so that it is the same in every shell, under sudo and from cron.
 *
 * @param uid the Unix user who must own it; empty on Windows, where it inherits the rights of the user's profile
 */
public record PrivateFolder(Path path, OptionalInt uid) {
    private static final int PRIVATE_FOLDER_MODE = 040700;

    static PrivateFolder ofUnixUser(int uid) {
        return new PrivateFolder(Path.of("/tmp", "pakfs-" + Integer.toUnsignedString(uid)), OptionalInt.of(uid));
    }

    public Path socket(long pid) {
        return path.resolve(pid + ".sock");
    }

    public Path writes(long pid) {
        return path.resolve(pid + ".writes");
    }

    public Path mountPoint(long pid) {
        return path.resolve(pid + ".run");
    }

    Path mountFile(long pid) {
        return path.resolve(pid + ".mount");
    }

    /** Makes the folder, or checks that the one which is there is private. */
    public PrivateFolder make() throws PakfsException {
        try {
            if (uid.isEmpty()) {
                Files.createDirectories(path);
            } else {
                makeFor(uid.getAsInt());
            }
            return this;
        } catch (IOException e) {
            throw PakfsException.unwritable(path, e);
        }
    }

    private void makeFor(int owner) throws IOException {
        try {
            Files.createDirectory(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException e) {
            if (!isPrivateTo(owner)) {
                throw PakfsException.output(path, "it is not a private folder of yours", "Remove it")
                        .causedBy(e);
            }
        }
    }

    private boolean isPrivateTo(int owner) throws IOException {
        Map<String, Object> found = Files.readAttributes(path, "unix:uid,mode", NOFOLLOW_LINKS);
        return Objects.equals(found.get("uid"), owner) && Objects.equals(found.get("mode"), PRIVATE_FOLDER_MODE);
    }

    /** The files with an extension. There are none if the folder is missing, or if another user could have made them. */
    public List<Path> list(String extension) {
        try (Stream<Path> files = Files.list(path)) {
            boolean trusted = uid.isEmpty() || isPrivateTo(uid.getAsInt());
            return files.filter(file -> trusted && file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** Deletes the files by which a daemon is found. */
    public void unregister(long pid) {
        socket(pid).toFile().delete();
        mountFile(pid).toFile().delete();
    }

    /** Deletes what a daemon that was killed has left, once its mount is gone. */
    public void clear(long pid) {
        unregister(pid);
        try {
            WritesFolder.delete(writes(pid));
            Files.deleteIfExists(mountPoint(pid));
        } catch (IOException e) {
            // What is left behind does no harm.
        }
    }
}
