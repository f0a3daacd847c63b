package dev.pakfs.mount.daemon;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.LogFile;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.vfs.io.PakfsException;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The logs that one mount writes. */
final class MountLogs implements Closeable {
    private final Map<Path, LogFile> files = new ConcurrentHashMap<>();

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
        return files.values().stream().flatMap(file -> file.failure().stream()).toList();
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

    @Override
    public void close() {
        files.values().forEach(LogFile::close);
    }
}
