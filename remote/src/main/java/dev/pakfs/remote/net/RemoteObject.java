package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;

/**
 * An object on a server, with the client that reads it.
 *
 * @param version the ETag or date that every response must have; empty if the pieces are checked by their hashes
 * @param size what every response must say, if there is a version
 */
public record RemoteObject(RetryingClient client, Address address, String version, long size) {
    /** An object whose pieces are checked by their hashes. */
    public RemoteObject(RetryingClient client, Address address) {
        this(client, address, "", -1);
    }

    public PakfsException damaged(String problem) {
        return new PakfsException(
                PakfsException.Kind.DAMAGED, address, problem, "Delete it from the store, and publish the build again");
    }
}
