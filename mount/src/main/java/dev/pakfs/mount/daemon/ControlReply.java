package dev.pakfs.mount.daemon;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a daemon sends back over its control socket: a value, or a failure. */
record ControlReply(@Nullable JsonElement value, @Nullable DaemonFailure failure) {
    /** The fields of a {@link PakfsException}, and its stack for {@code PAKFS_DEBUG}. */
    record DaemonFailure(PakfsException.Kind kind, String subject, String problem, String remedy, String stackTrace) {}

    static ControlReply of(Object value) {
        return new ControlReply(new Gson().toJsonTree(value), null);
    }

    static ControlReply failed(Path directory, Throwable thrown) {
        PakfsException e = explain(directory, thrown);
        return new ControlReply(
                null, new DaemonFailure(e.kind(), e.subject(), e.problem(), e.remedy(), Debug.stackTrace(thrown)));
    }

    private static PakfsException explain(Path directory, Throwable thrown) {
        if (thrown instanceof PakfsException ours) {
            return ours;
        } else if (PakfsException.isOutOfMemory(thrown)) {
            return PakfsException.output(
                    directory, "its process is out of memory", "Mount again with PAKFS_JAVA_OPTS=-Xmx8g");
        }
        return PakfsException.output(directory, PakfsException.messageOf(thrown), "Please report it");
    }

    <T> T valueAs(Class<T> type) throws PakfsException {
        if (failure != null) {
            throw new PakfsException(failure.kind, failure.subject, failure.problem, failure.remedy)
                    .causedBy(new IOException("in the daemon: " + failure.stackTrace));
        }
        return new Gson().fromJson(value, type);
    }
}
