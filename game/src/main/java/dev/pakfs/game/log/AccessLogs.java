package dev.pakfs.game.log;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The logs of one mount, either of which may be absent. Each formats its lines later, on a thread of its own. */
public final class AccessLogs {
    private final @Nullable FileOpenLog fileOpenLog;
    private final @Nullable Trace trace;

    public AccessLogs(@Nullable LogFile fileOpenLog, @Nullable LogFile trace) {
        this.fileOpenLog = fileOpenLog == null ? null : new FileOpenLog(fileOpenLog);
        this.trace = trace == null ? null : new Trace(trace);
    }

    public boolean isOn() {
        return fileOpenLog != null || trace != null;
    }

    public boolean isTracing() {
        return trace != null;
    }

    /** {@code first} may be true again for a path, as when its layer has changed. */
    public void opened(Supplier<AccessRecord> access, boolean first, int thread) {
        if (first && fileOpenLog != null) {
            fileOpenLog.add(access);
        }
        if (trace != null) {
            trace.opened(access, thread);
        }
    }

    /** An entry of a container, whose bytes a client has read for the first time. */
    public void entryRead(Supplier<AccessRecord> access, boolean candidate, int thread) {
        if (fileOpenLog != null) {
            fileOpenLog.add(access);
        }
        if (trace != null) {
            trace.entryRead(access, candidate, thread);
        }
    }

    public void read(Supplier<AccessRecord> access, Trace.Read read, int thread) {
        if (trace != null) {
            trace.read(access, read, thread);
        }
    }

    public void missed(String path, int thread) {
        if (trace != null) {
            trace.missed(path, thread);
        }
    }
}
