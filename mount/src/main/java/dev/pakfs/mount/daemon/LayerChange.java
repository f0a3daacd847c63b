package dev.pakfs.mount.daemon;

import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a live mount's layers, as it goes over the control socket. Keys go as the user gave them.
 *
 * @param source an absolute path, a URL or the name of a layer
 * @param keyFiles absolute paths
 */
public record LayerChange(boolean add, String source, List<String> keys, List<String> keyFiles, String keyVariable) {
    /** Leaves the keys out. */
    @Override
    public String toString() {
        return add ? "layer add" : "layer remove";
    }

    /** The daemon's reply. {@code stale} has the paths that the kernel still knows by their old nodes. */
    record Reply(
            List<String> warnings,
            List<String> stale,
            @Nullable Failure failure) {}

    /** A {@link PakfsException} of the daemon, with its stack for {@code PAKFS_DEBUG}. */
    record Failure(PakfsException.Kind kind, String subject, String problem, String remedy, String stackTrace) {
        static Reply reply(PakfsException e) {
            var failure = new Failure(e.kind(), e.subject(), e.problem(), e.remedy(), Debug.stackTrace(e));
            return new Reply(List.of(), List.of(), failure);
        }

        PakfsException toException() {
            return new PakfsException(kind, subject, problem, remedy)
                    .causedBy(new IOException("in the daemon: " + stackTrace));
        }
    }
}
