package dev.pakfs.remote.store;

import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.fetch.RemoteFile;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A store that a team shares, as {@link PackFolder} in a bucket. A miss costs no request, and values that are asked for in
 * the order in which they were put arrive ahead, in large requests. Each ends in a CRC-32C of its key and itself. What is
 * put can be got by those who open the store after this one has closed.
 */
public final class SharedStore implements Store {
    private static final String FOLDER = "values-1";

    private final Address root;
    private final RetryingClient client;
    private final PieceFetcher fetcher;
    private final PackFolder packs;
    private final Consumer<String> warnings;
    private final Map<PackIndex, Storage> files = new HashMap<>();
    private final Set<PackIndex> unsent = new HashSet<>();
    private final AtomicBoolean unreadable = new AtomicBoolean();
    private boolean unwritable;

    private SharedStore(Address root, RetryingClient client, Consumer<String> warnings) throws PakfsException {
        this.root = root;
        this.client = client;
        this.fetcher = new PieceFetcher(PieceCache.inMemory());
        this.packs = new PackFolder(client, root, fetcher);
        this.warnings = warnings;
    }

    public static Store open(String url, Consumer<String> warnings) throws PakfsException {
        return open(Address.parse(url), warnings);
    }

    static Store open(Address address, Consumer<String> warnings) throws PakfsException {
        if (address.kind() == Address.Kind.WEB) {
            throw HttpTransport.readOnly(address);
        }
        var client = new RetryingClient(address, null, false, RemoteOptions.DEFAULT.timeout());
        try {
            return new SharedStore(address.resolve(FOLDER), client, warnings);
        } catch (PakfsException e) {
            client.close();
            throw e;
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        PackFolder.Place place;
        Storage file;
        synchronized (this) {
            place = packs.find(key).orElse(null);
            if (place == null || unsent.contains(place.pack()) || unreadable.get()) {
                return null;
            }
            file = files.computeIfAbsent(place.pack(), this::file);
        }
        int size = place.pack().offset(place.row() + 1) - place.offset() - Integer.BYTES;
        if (size < 0) {
            return null;
        }
        try {
            byte[] stored = new byte[size + Integer.BYTES];
            file.read(place.offset(), ByteBuffer.wrap(stored));
            return ByteReader.i32(stored, size) == checksum(key, stored, size) ? Arrays.copyOf(stored, size) : null;
        } catch (PakfsException e) {
            if (!unreadable.getAndSet(true)) {
                warnings.accept(e.getMessage() + " Going on without what the store holds.");
            }
            return null;
        }
    }

    private Storage file(PackIndex pack) {
        var blob = new RemoteObject(client, PackFolder.pack(root, pack.name()), "", pack.size());
        var member = new Folder.Member(pack.name(), Folder.Kind.FILE, pack.size(), 0, 0, "");
        return new RemoteFile(blob.address().toString(), member, PieceLayout.of(blob), 0, fetcher);
    }

    @Override
    public synchronized void put(byte[] key, byte[] value) {
        if (!unwritable && packs.find(key).isEmpty()) {
            byte[] stored = new ByteWriter()
                    .bytes(value)
                    .i32(checksum(key, value, value.length))
                    .toArray();
            try {
                unsent.add(packs.add(key, stored, 0, stored.length).pack());
            } catch (PakfsException e) {
                giveUp(e);
            }
        }
    }

    private static int checksum(byte[] key, byte[] value, int length) {
        var crc = new CRC32C();
        crc.update(key);
        crc.update(value, 0, length);
        return (int) crc.getValue();
    }

    private void giveUp(PakfsException failure) {
        unwritable = true;
        warnings.accept(failure.getMessage() + " Until then nothing more is shared.");
    }

    @Override
    public synchronized void close() {
        try {
            if (!unwritable) {
                packs.flush();
            }
        } catch (PakfsException e) {
            giveUp(e);
        }
        fetcher.close();
        client.close();
    }
}
