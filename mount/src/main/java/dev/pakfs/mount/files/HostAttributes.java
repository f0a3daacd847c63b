package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoField;
import jnr.ffi.LastError;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Platform;
import jnr.ffi.annotations.In;

/** Reads and sets the mode, time and link target of a file in the writes folder, exactly, and never through a link. */
final class HostAttributes {
    private static final int OWNER_READS_AND_WRITES = 0600;
    private static final boolean HAS_MODES =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    /** The call of the C library that the JDK cannot make faithfully. */
    public interface Symlink {
        int symlink(@In byte[] target, @In byte[] path);
    }

    private HostAttributes() {}

    /** The attributes of a file, link or folder, under the given id. Anything else has the mode 0. */
    static Attributes read(Path path, long id) throws IOException {
        BasicFileAttributes host = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        int type = host.isDirectory() ? Attributes.FOLDER : host.isSymbolicLink() ? Attributes.LINK : Attributes.FILE;
        int permissions =
                HAS_MODES ? (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & Attributes.PERMISSIONS : 0755;
        return new Attributes(
                id,
                host.isOther() ? 0 : type | permissions,
                host.isDirectory() ? Attributes.BLOCK_SIZE : host.size(),
                host.lastModifiedTime().toInstant());
    }

    static void setMode(Path path, int mode) throws IOException {
        if (HAS_MODES) {
            Files.setAttribute(path, "unix:mode", mode & Attributes.PERMISSIONS);
        }
    }

    /** {@code mode} is the one that the file has. */
    static void setModified(Path path, int mode, Instant time) throws IOException {
        // The JDK turns a time before 1970 into 0 unless it is a whole second.
        var settable = FileTime.from(time.getEpochSecond() < 0 ? time.with(ChronoField.NANO_OF_SECOND, 0) : time);
        BasicFileAttributeView times = Files.getFileAttributeView(path, BasicFileAttributeView.class, NOFOLLOW_LINKS);
        withOwnerAccess(path, mode, () -> times.setTimes(settable, null, null));
    }

    /** Makes a change in a folder that its users do not see, and so puts the folder's time back afterwards. */
    static void keepingTime(Path folder, IoAction change) throws IOException {
        FileTime before = Files.getLastModifiedTime(folder);
        try {
            change.run();
        } finally {
            try {
                Files.setLastModifiedTime(folder, before);
            } catch (FileSystemException e) {
                // Only its owner may set a folder's time. In another user's folder the change matters more.
            }
        }
    }

    /** Runs an action that opens the file. The kernel has checked the caller's rights, so the mode must not stop it. */
    static void withOwnerAccess(Path file, int mode, IoAction action) throws IOException {
        boolean forbids = (mode & Attributes.TYPE) == Attributes.FILE
                && (mode & OWNER_READS_AND_WRITES) != OWNER_READS_AND_WRITES;
        if (forbids) {
            setMode(file, mode | OWNER_READS_AND_WRITES);
        }
        try {
            action.run();
        } finally {
            if (forbids) {
                setMode(file, mode);
            }
        }
    }

    /** A {@link Path} drops doubled and final slashes, so a target that has any goes through the C library. */
    static void createLink(Path link, String target) throws IOException {
        if (!HAS_MODES || Path.of(target).toString().equals(target)) {
            Files.createSymbolicLink(link, Path.of(target));
            return;
        }
        Symlink libc = LibraryLoader.create(Symlink.class)
                .load(Platform.getNativePlatform().getStandardCLibraryName());
        if (libc.symlink((target + "\0").getBytes(UTF_8), (link + "\0").getBytes(UTF_8)) != 0) {
            int error = LastError.getLastError(jnr.ffi.Runtime.getSystemRuntime());
            throw new FileSystemException(
                    link.toString(),
                    null,
                    jnr.constants.platform.Errno.valueOf(error).description());
        }
    }

    /** Makes a folder's names durable. Windows has no such call. */
    static void syncFolder(Path folder) throws IOException {
        if (HAS_MODES) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
