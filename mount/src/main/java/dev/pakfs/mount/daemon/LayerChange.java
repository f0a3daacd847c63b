package dev.pakfs.mount.daemon;

import dev.pakfs.vfs.tree.KeyRing;
import java.util.List;

/**
 * A change to a live mount's layers, as it goes over the control socket.
 *
 * @param source an absolute path, a URL or the name of a layer
 * @param keys read by the client, since a key file may be a pipe that only the client can read, and only once
 */
public record LayerChange(boolean add, String source, KeyRing keys) {
    /** {@code stale} has the paths that the kernel still knows by their old nodes. */
    record Applied(List<String> warnings, List<String> stale) {}

    /** Leaves the source out, as a URL may hold a password. */
    @Override
    public String toString() {
        return add ? "layer add" : "layer remove";
    }
}
