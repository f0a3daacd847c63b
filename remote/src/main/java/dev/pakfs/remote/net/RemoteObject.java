package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;

/** A stored object that pieces lie in. Pieces of one object share one instance. */
public final class RemoteObject {
    private final RetryingClient client;
    private final Address address;
    private final String version;
    private final long size;

    /** One that every range must find in this version and size. */
    public RemoteObject(RetryingClient client, Address address, String version, long size) {
        this.client = client;
        this.address = address;
        this.version = version;
        this.size = size;
    }

    /** One whose pieces are checked by what they hold. */
    public RemoteObject(RetryingClient client, Address address) {
        this(client, address, "", -1);
    }

    public RetryingClient client() {
        return client;
    }

    public Address address() {
        return address;
    }

    public String version() {
        return version;
    }

    public long size() {
        return size;
    }

    public PakfsException damaged(String problem) {
        return new PakfsException(
                PakfsException.Kind.DAMAGED, address, problem, "Delete it from the store, and publish the build again");
    }
}
