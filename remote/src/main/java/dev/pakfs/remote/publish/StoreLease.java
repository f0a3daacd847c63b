package dev.pakfs.remote.publish;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.net.Transport;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * An object in the store that says that a publish or a collection is running. Its holder rewrites it every few seconds,
 * so that of a killed process expires. Ages are compared by the server's clock alone.
 */
final class StoreLease implements AutoCloseable {
    /** A publish that is sending packs. */
    static final String UPLOAD = "upload-";
    /** A publish that is about to write its manifest. The name of its table follows. */
    static final String COMMIT = "commit-";

    static final String COLLECT = "collect-";

    static final String FOLDER = "leases";
    private static final byte[] CONTENT = "pakfs-lease 1\n".getBytes(US_ASCII);
    private static final long RENEW_MILLIS = 15_000;
    /** A holder that has not renewed for this long stops acting, well before others take its lease for expired. */
    private static final long HOLD_MILLIS = 60_000;

    private static final long EXPIRY_MILLIS = 180_000;

    private final RetryingClient client;
    private final Address store;
    private final String name;
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile long renewed = System.currentTimeMillis();

    /** The names of a store's leases. */
    record Leases(List<String> live, List<String> expired) {
        /** What follows the prefix in the names of the live leases of that kind. */
        List<String> of(String kind) {
            return live.stream()
                    .filter(name -> name.startsWith(kind))
                    .map(name -> name.substring(kind.length()))
                    .toList();
        }
    }

    StoreLease(RetryingClient client, Address store, String prefix) throws PakfsException {
        this.client = client;
        this.store = store;
        this.name = prefix + UUID.randomUUID();
        client.put(address(store, name), CONTENT, CONTENT.length, false);
        TaskPool.daemon("pakfs-lease", this::keepRenewing).start();
    }

    static Address address(Address store, String name) {
        return store.resolve(FOLDER + "/" + name);
    }

    /** The newest lease, which is the caller's own if it has one, tells the server's time. */
    static Leases list(RetryingClient client, Address store, boolean holdsOne) throws PakfsException {
        List<Transport.Listed> all = client.list(store.resolve(FOLDER));
        long now = holdsOne
                ? all.stream().mapToLong(Transport.Listed::modified).max().orElse(0)
                : System.currentTimeMillis();
        var leases = new Leases(new ArrayList<>(), new ArrayList<>());
        for (Transport.Listed lease : all) {
            // A name with a dot is a lease that is being written into a folder.
            if (!lease.path().startsWith(".")) {
                (lease.size() > 0 && now - lease.modified() < EXPIRY_MILLIS ? leases.live : leases.expired)
                        .add(lease.path());
            }
        }
        return leases;
    }

    /** False for good once a renewal came too late, because others may then have ignored the lease. */
    boolean isHeld() {
        return System.currentTimeMillis() - renewed < HOLD_MILLIS;
    }

    private void keepRenewing() {
        try {
            while (!released.await(RENEW_MILLIS, TimeUnit.MILLISECONDS)) {
                renew();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void renew() {
        long began = System.currentTimeMillis();
        try {
            if (released.getCount() > 0) {
                client.put(address(store, name), CONTENT, CONTENT.length, false);
                renewed = isHeld() ? began : renewed;
            }
        } catch (PakfsException e) {
            // The next renewal may succeed. If none does, the holder learns it from isHeld.
        }
    }

    /** Publishing needs no right to delete, so a lease that cannot be deleted is emptied. */
    @Override
    public synchronized void close() {
        released.countDown();
        try {
            client.delete(address(store, name));
        } catch (PakfsException denied) {
            try {
                client.put(address(store, name), CONTENT, 0, false);
            } catch (PakfsException e) {
                // The lease expires by itself.
            }
        }
    }
}
