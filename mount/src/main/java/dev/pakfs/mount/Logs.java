package dev.pakfs.mount;

import dev.pakfs.game.Build;
import dev.pakfs.game.FileOpenLog;
import dev.pakfs.game.LogFile;
import dev.pakfs.game.SourceGuard;
import dev.pakfs.game.Trace;
import dev.pakfs.vfs.AccessListener;
import dev.pakfs.vfs.PakfsException;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The logs that one mount writes. */
final class Logs implements Closeable {
    private final Map<Path, LogFile> files = new ConcurrentHashMap<>();
    private final List<AccessListener> listeners = new ArrayList<>();

    /** Checks that each can be written, but changes none before {@link #start}. */
    void open(MountOptions options, MountPoint mountPoint, Build build) throws PakfsException {
        SourceGuard guard = build.guard();
        if (options.fileOpenLog() != null) {
            listeners.add(new FileOpenLog(open(options.fileOpenLog(), mountPoint, guard)));
        }
        if (options.trace() != null) {
            listeners.add(new Trace(open(options.trace(), mountPoint, guard), build::packages));
        }
    }

    List<AccessListener> listeners() {
        return listeners;
    }

    void start() throws PakfsException {
        for (LogFile file : files.values()) {
            file.start();
        }
    }

    List<PakfsException> failures() {
        List<PakfsException> failures = new ArrayList<>();
        for (LogFile file : files.values()) {
            file.failure().ifPresent(failures::add);
        }
        return failures;
    }

    private LogFile open(Path given, MountPoint mountPoint, SourceGuard guard) throws PakfsException {
        Path path = SourceGuard.resolve(given);
        mountPoint.checkOutside(path);
        guard.check(path);
        if (files.containsKey(path)) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, given, "it is named for two logs", "Give each its own file");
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
