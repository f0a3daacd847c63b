package dev.pakfs.mount.daemon;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.security.auth.module.UnixSystem;
import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;

/**
 * A user's folder for the sockets, temporary writable layers and runs' mount points of all their mounts. Its path
 * follows from the mount table alone, so that it is the same in every shell, under sudo and from cron.
 */
record PrivateFolder(int uid) {
    static PrivateFolder own() {
        return new PrivateFolder((int) new UnixSystem().getUid());
    }

    Path socket(long pid) {
        return path().resolve(pid + ".sock");
    }

    Path writes(long pid) {
        return path().resolve(pid + ".writes");
    }

    Path mountPoint(long pid) {
        return path().resolve(pid + ".run");
    }

    private Path path() {
        return Path.of("/tmp", "pakfs-" + Integer.toUnsignedString(uid));
    }

    PrivateFolder make() throws PakfsException {
        try {
            try {
                Files.createDirectory(
                        path(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } catch (FileAlreadyExistsException e) {
                Map<String, Object> found = Files.readAttributes(path(), "unix:uid,mode", NOFOLLOW_LINKS);
                if (!Objects.equals(found.get("uid"), uid) || !Objects.equals(found.get("mode"), 040700)) {
                    throw PakfsException.output(path(), "it is not a private folder of yours", "Remove it");
                }
            }
            return this;
        } catch (IOException e) {
            throw PakfsException.unwritable(path(), e);
        }
    }

    /** Deletes what a daemon that was killed has left, once its mount is gone. */
    void clear(long pid) {
        try {
            Files.deleteIfExists(socket(pid));
            WritesFolder.delete(writes(pid));
            Files.deleteIfExists(mountPoint(pid));
        } catch (IOException e) {
            // What is left behind does no harm.
        }
    }
}
