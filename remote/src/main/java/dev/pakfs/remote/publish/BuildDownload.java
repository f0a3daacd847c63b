package dev.pakfs.remote.publish;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Copies a remote build into a folder, which appears whole or not at all. Closing it, from any thread, cleans up. */
public final class BuildDownload implements AutoCloseable {
    private static final int PARALLEL_FILES = 8;
    // A read of this size becomes several requests at once.
    private static final int BUFFER_BYTES = 4 << 20;

    private final Folder build;
    private final Path shown;
    private final Path target;
    private final Path pending;
    private boolean closed;

    /** {@code target} has its links resolved, and {@code shown} is what messages call it. */
    public BuildDownload(Folder build, Path target, Path shown) {
        this.build = build;
        this.shown = shown;
        this.target = target;
        this.pending = target.resolveSibling(".pakfs-" + UUID.randomUUID() + ".part");
    }

    public void run(LongConsumer progress) throws PakfsException {
        String[] present = target.toFile().list();
        if (present == null ? Files.exists(target) : present.length > 0) {
            throw PakfsException.output(shown, "it is there already, and is no empty folder", "Name a new folder");
        }
        try {
            List<Folder.Member> files = membersOf(Folder.Kind.FILE);
            TaskPool.forEach(files.size(), PARALLEL_FILES, i -> copy(files.get(i), progress));
            for (Folder.Member folder : membersOf(Folder.Kind.FOLDER)) {
                create(folder);
            }
            // Links come last, so that nothing is written through one.
            for (Folder.Member link : membersOf(Folder.Kind.LINK)) {
                create(link);
            }
            commit();
        } catch (InvalidPathException e) {
            throw PakfsException.output(
                            shown,
                            "a name in the build is not allowed here",
                            "Download it on the system that it is for")
                    .causedBy(e);
        } catch (IOException e) {
            throw PakfsException.unwritable(shown, e);
        }
    }

    private List<Folder.Member> membersOf(Folder.Kind kind) {
        return build.members().stream().filter(member -> member.kind() == kind).toList();
    }

    private void copy(Folder.Member file, LongConsumer progress) throws IOException {
        Path path = create(file);
        try (Storage bytes = build.open(file);
                FileChannel out = FileChannel.open(path, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(file.size(), BUFFER_BYTES));
            for (long at = 0; at < file.size(); at += buffer.capacity()) {
                bytes.read(at, buffer.clear().limit((int) Math.min(buffer.capacity(), file.size() - at)));
                for (buffer.flip(); buffer.hasRemaining(); ) {
                    progress.accept(out.write(buffer));
                }
            }
        }
        Files.setLastModifiedTime(path, FileTime.fromMillis(file.modified()));
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(permissions(file.mode()));
        }
    }

    private static Set<PosixFilePermission> permissions(int mode) {
        return PosixFilePermissions.fromString(IntStream.range(0, 9)
                .mapToObj(bit -> (mode << bit & 0400) != 0 ? "rwx".substring(bit % 3, bit % 3 + 1) : "-")
                .collect(Collectors.joining()));
    }

    private synchronized Path create(Folder.Member member) throws IOException {
        checkOpen();
        Path path = pending.resolve(member.path()).normalize();
        Path parent = path.resolveSibling("");
        if (!parent.startsWith(pending) || (member.kind() == Folder.Kind.LINK && leadsThroughLink(parent))) {
            throw new InvalidPathException(member.path(), "it leads out of the folder");
        }
        Files.createDirectories(parent);
        return switch (member.kind()) {
            case FILE -> Files.createFile(path);
            case FOLDER -> Files.createDirectories(path);
            case LINK -> Files.createSymbolicLink(path, Path.of(member.target()));
        };
    }

    /** Where letter case is ignored, one link could lie below another that the manifest spells differently. */
    private boolean leadsThroughLink(Path folder) {
        return Stream.iterate(folder, above -> above.startsWith(pending), Path::getParent)
                .anyMatch(Files::isSymbolicLink);
    }

    private synchronized void commit() throws IOException {
        checkOpen();
        Files.createDirectories(pending);
        Files.deleteIfExists(target);
        Files.move(pending, target);
    }

    private void checkOpen() throws PakfsException {
        if (closed) {
            throw PakfsException.output(shown, "it was not written, as the run was stopped", "Run it again");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try (Stream<Path> left = Files.walk(pending)) {
            left.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        } catch (IOException e) {
            // There is nothing to clean up after a download that succeeded, or that never began.
        }
    }
}
