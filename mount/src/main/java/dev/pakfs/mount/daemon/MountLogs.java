package dev.pakfs.mount.daemon;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.LogFile;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The logs that one mount writes. */
final class MountLogs implements Closeable {
    private final Map<Path, LogFile> files = new ConcurrentHashMap<>();
    private final List<PakfsException> deleted = new CopyOnWriteArrayList<>();
    private final Platform platform;

    MountLogs(Platform platform) {
        this.platform = platform;
    }

    /** Checks that each can be written, but changes none before {@link #start}. */
    AccessLogs open(MountOptions options, MountPoint mountPoint, MountedView view) throws PakfsException {
        return new AccessLogs(open(options.fileOpenLog(), mountPoint, view), open(options.trace(), mountPoint, view));
    }

    void start() throws PakfsException {
        for (LogFile file : files.values()) {
            file.start();
        }
    }

    Set<Path> paths() {
        return files.keySet();
    }

    List<PakfsException> failures() {
        return Stream.concat(files.values().stream().flatMap(file -> file.failure().stream()), deleted.stream())
                .toList();
    }

    private @Nullable LogFile open(@Nullable Path given, MountPoint mountPoint, MountedView view)
            throws PakfsException {
        if (given == null) {
            return null;
        }
        Path path = SourceGuard.resolve(given);
        mountPoint.checkOutside(path);
        view.checkOutput(path);
        if (files.containsKey(path)) {
            throw PakfsException.usage(given, "it is named for two logs", "Give each its own file");
        }
        var file = new LogFile(path);
        files.put(path, file);
        return file;
    }

    void hurry() {
        files.values().forEach(LogFile::hurry);
    }

    @Override
    public void close() {
        for (Path path : files.keySet()) {
            if (platform.isDeletedWhileOpen(path)) {
                deleted.add(PakfsException.output(
                        path,
                        "it was deleted or replaced while it was being written",
                        "Record the run again, in a folder that nothing cleans"));
            }
        }
        files.values().forEach(LogFile::close);
    }
}
