package dev.pakfs.remote.store;

import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.fetch.RemoteFile;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.NamedUrls;
import dev.pakfs.remote.net.NetworkCounters;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.Store;
import java.nio.ByteBuffer;
import java.time.Duration;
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
 * The block store that a team shares, as packs in a bucket. A miss costs no request, and values that are read in the
 * order in which they were put are read ahead. Each value ends in a CRC-32C of its key and itself. Others see new
 * values when they open the store after this one has closed.
 */
public final class SharedStore implements Store {
    public static final String FOLDER = "values-1";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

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
        this.packs = new PackFolder(client, root, fetcher, pack -> true);
        this.warnings = warnings;
    }

    public static Store open(String url, Consumer<String> warnings) throws PakfsException {
        return open(Address.parse(url), warnings);
    }

    static Store open(Address address, Consumer<String> warnings) throws PakfsException {
        if (address.kind() == Address.Kind.WEB) {
            throw HttpTransport.readOnly(address);
        }
        var client = new RetryingClient(address, null, false, TIMEOUT, new NamedUrls(), new NetworkCounters());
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
        var object = new RemoteObject(client, PackFolder.pack(root, pack.name()), "", pack.size());
        var member = new Folder.Member(pack.name(), Folder.Kind.FILE, pack.size(), 0, 0, "");
        return new RemoteFile(object.address().toString(), member, PieceLayout.of(object), 0, fetcher);
    }

    @Override
    public synchronized void put(byte[] key, byte[] value) {
        if (!unwritable && packs.find(key).isEmpty()) {
            int checksum = checksum(key, value, value.length);
            byte[] stored = new ByteWriter().bytes(value).i32(checksum).toArray();
            try {
                unsent.add(packs.add(key, stored, 0, stored.length).pack());
            } catch (PakfsException e) {
                stopWriting(e);
            }
        }
    }

    private static int checksum(byte[] key, byte[] value, int length) {
        var crc = new CRC32C();
        crc.update(key);
        crc.update(value, 0, length);
        return (int) crc.getValue();
    }

    private void stopWriting(PakfsException failure) {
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
            stopWriting(e);
        }
        fetcher.close();
        client.close();
    }
}
