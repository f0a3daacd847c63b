package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the outputs of one command, which share a folder, in a hidden folder beside their places, until all are whole and may take those
 * places. Closing it, from any thread, discards what was not committed. What a killed process left is cleared by the
 * next one that writes there.
 */
public final class PendingOutputs implements AutoCloseable {
    private static final String PREFIX = ".pakfs-";
    private static final String SUFFIX = ".stage";
    private static final String LOCK = "lock";

    private final Guard guard;
    private final List<Path> outputs = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();
    private @Nullable ContainerSwap swap;
    private @Nullable FileChannel lock;
    private boolean closed;
    private long size;

    /** Refuses an output that would change a source. */
    public interface Guard {
        /** {@code output} has its links resolved. */
        void check(Path output) throws PakfsException;
    }

    public PendingOutputs(Guard guard) {
        this.guard = guard;
    }

    /** Makes the hidden folder beside an output, unless it is there already. */
    synchronized void begin(Path output) throws PakfsException {
        if (swap != null) {
            return;
        }
        Path folder = requireNonNull(output.toAbsolutePath().getParent());
        String own = PREFIX + ProcessHandle.current().pid() + "-";
        try {
            Files.createDirectories(folder);
            clearAbandoned(folder, own);
            checkOpen(output);
            Path stage = Files.createDirectory(folder.resolve(
                    own + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX));
            swap = new ContainerSwap(stage);
            swap.prepare();
            // The lock file gets its name only once it is locked, or another process would take the folder for
            // abandoned.
            lock = FileChannel.open(stage.resolve("locking"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            if (tryLock(lock)) {
                Files.move(stage.resolve("locking"), stage.resolve(LOCK));
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(output, e);
        }
    }

    /** Makes the pending version of a folder, for the caller to fill. The commit replaces the folder whole. */
    public synchronized Path folder(Path output) throws PakfsException {
        guard.check(SourceGuard.resolve(output));
        begin(output);
        folders.add(output);
        try {
            return Files.createDirectory(pendingPath(output));
        } catch (IOException e) {
            throw PakfsException.unwritable(output, e);
        }
    }

    public synchronized OutputFile open(Path output) throws PakfsException {
        checkOpen(output);
        check(output);
        outputs.add(output);
        return new PendingFile(pendingPath(output), output);
    }

    /** Where an output lies between its writing and the commit. */
    public synchronized Path pendingPath(Path output) {
        return requireNonNull(swap).newPath(String.valueOf(output.getFileName()));
    }

    public synchronized List<Path> paths() {
        return outputs.stream().sorted().toList();
    }

    /** The size of the outputs, once they are committed. */
    synchronized long size() {
        return size;
    }

    public synchronized void commit() throws PakfsException {
        Path named = outputs.get(outputs.size() - 1);
        checkOpen(named);
        try {
            for (Path output : Stream.concat(outputs.stream(), folders.stream()).toList()) {
                size += sizeOf(pendingPath(output));
            }
            for (Path folder : folders) {
                requireNonNull(swap).replaceFolder(String.valueOf(folder.getFileName()));
            }
            requireNonNull(swap)
                    .commit(outputs.stream()
                            .map(output -> String.valueOf(output.getFileName()))
                            .toList());
        } catch (IOException e) {
            throw PakfsException.unwritable(named, e);
        }
    }

    /** The size of a file, or of all files and links below a folder. */
    private static long sizeOf(Path path) throws IOException {
        long total = 0;
        try (Stream<Path> all = Files.find(path, Integer.MAX_VALUE, (file, attributes) -> !attributes.isDirectory())) {
            for (Path file : all.toList()) {
                total += Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                        .size();
            }
        }
        return total;
    }

    /** Fails if the output could not take its place. */
    void check(Path output) throws PakfsException {
        guard.check(SourceGuard.resolve(output));
        if (Files.isDirectory(output)) {
            throw PakfsException.output(output, "it is a folder", "Name a file");
        }
    }

    private void checkOpen(Path output) throws PakfsException {
        if (closed) {
            throw PakfsException.output(output, "it was not written, as the run was stopped", "Run it again");
        }
    }

    /** Removes the hidden folders of dead processes. Ours are skipped, since closing any descriptor of a file drops the process's lock on it. */
    private static void clearAbandoned(Path folder, String own) throws IOException {
        try (DirectoryStream<Path> stages = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
            for (Path stage : stages) {
                if (!String.valueOf(stage.getFileName()).startsWith(own)
                        && Files.isDirectory(stage, LinkOption.NOFOLLOW_LINKS)) {
                    try (FileChannel file = FileChannel.open(stage.resolve(LOCK), StandardOpenOption.WRITE)) {
                        if (tryLock(file)) {
                            new ContainerSwap(stage).cleanUp();
                        }
                    } catch (IOException e) {
                        // The folder is just being made or removed, or belongs to another user.
                    }
                }
            }
        }
    }

    /** False too where the filesystem has no locks; nothing is cleared there. */
    private static boolean tryLock(FileChannel file) {
        try {
            return file.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (lock != null) {
                lock.close();
            }
            if (swap != null) {
                swap.cleanUp();
            }
        } catch (IOException e) {
            // The next run that writes here tries again.
        }
    }
}
