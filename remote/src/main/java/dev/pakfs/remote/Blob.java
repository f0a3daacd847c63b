package dev.pakfs.remote;

import dev.pakfs.vfs.PakfsException;

/** A stored object that pieces lie in. Pieces of one object share one instance. */
final class Blob {
    private final Client client;
    private final Address address;
    private final String version;
    private final long size;

    /** One that every range must find in this version and size. */
    Blob(Client client, Address address, String version, long size) {
        this.client = client;
        this.address = address;
        this.version = version;
        this.size = size;
    }

    /** One whose pieces are checked by what they hold. */
    Blob(Client client, Address address) {
        this(client, address, "", -1);
    }

    Client client() {
        return client;
    }

    Address address() {
        return address;
    }

    String version() {
        return version;
    }

    long size() {
        return size;
    }

    PakfsException damaged(String problem) {
        return new PakfsException(
                PakfsException.Kind.DAMAGED, address, problem, "Delete it from the store, and publish the build again");
    }
}
