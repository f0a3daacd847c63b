package dev.pakfs.remote.store;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder of packs, open for adding. Nothing in it is ever changed, and a pack goes up before its index, so
 * any number of writers may share it and one that dies leaves nothing wrong. It is for one thread at a time.
 */
public final class PackFolder {
    private static final int PACK_SIZE = 16 << 20;
    private static final int UPLOADS = 4;
    public static final String INDEX = ".index";
    private static final Pattern INDEX_NAME = Pattern.compile("([0-9a-f]{64})\\.index");

    private final RetryingClient client;
    private final Address store;
    private final List<PackIndex> packs = new ArrayList<>();
    // A store has millions of keys, so this maps 64 bits of each to its pack's number and its row.
    private final LongLongHashMap rowsByTag = new LongLongHashMap();
    private final TaskPool threads = new TaskPool("pakfs-upload", UPLOADS);
    // Each upload completes with its buffer, which is then reused.
    private final Deque<CompletableFuture<byte[]>> uploads = new ArrayDeque<>();
    private PackIndex filling = new PackIndex();
    private byte[] buffer = new byte[0];
    private long sent;

    public record Place(PackIndex pack, int row) {
        int offset() {
            return pack.offset(row);
        }

        byte[] key() {
            return pack.key(row);
        }
    }

    /** Reads the indexes of the packs that may be reused. One that is missing, cut short or damaged is ignored. */
    public PackFolder(RetryingClient client, Address store, PieceFetcher fetcher, Predicate<String> mayReuse)
            throws PakfsException {
        this.client = client;
        this.store = store;
        Map<String, Long> sizes = new HashMap<>();
        client.list(store.resolve("packs")).forEach(object -> sizes.put(object.path(), object.size()));
        List<Piece> indexes = new ArrayList<>();
        // Sorted, so that every writer picks the same copy of a value that is there twice.
        new TreeMap<>(sizes).forEach((path, size) -> {
            Matcher name = INDEX_NAME.matcher(path);
            if (name.matches()
                    && mayReuse.test(name.group(1))
                    && sizes.containsKey(name.group(1))
                    && size > 0
                    && size <= TablePage.MAX_PIECE) {
                var object = new RemoteObject(client, pack(store, path));
                indexes.add(Piece.hashed(HexFormat.of().parseHex(name.group(1)), object, 0, size.intValue()));
            }
        });
        List<CompletableFuture<byte[]>> fetched = fetcher.request(indexes);
        for (int i = 0; i < indexes.size(); i++) {
            try {
                var pack = new PackIndex(ContentHashes.hex(indexes.get(i).keyBytes()), TaskPool.await(fetched.get(i)));
                for (int row = 0; row < pack.count() && sizes.getOrDefault(pack.name(), -1L) == pack.size(); row++) {
                    remember(pack, row);
                }
            } catch (PakfsException e) {
                // A collection may have deleted it since the listing.
                Address index = indexes.get(i).object().address();
                if (e.kind() != PakfsException.Kind.DAMAGED
                        && client.readIfPresent(index, TablePage.MAX_PIECE).isPresent()) {
                    throw e;
                }
            }
        }
    }

    public static Address pack(Address store, String name) {
        return store.resolve("packs/" + name);
    }

    public static Address table(Address store, String name) {
        return store.resolve("tables/" + name);
    }

    public Optional<Place> find(byte[] key) {
        long found = rowsByTag.getOrDefault(tag(key), -1);
        return found < 0
                ? Optional.empty()
                : Optional.of(new Place(packs.get((int) (found >> 32)), (int) found))
                        .filter(place -> Arrays.equals(place.key(), key));
    }

    /** A pack's rows are remembered in order. If several packs hold a key, the first one is used. */
    private void remember(PackIndex pack, int row) {
        if (row == 0) {
            packs.add(pack);
        }
        rowsByTag.putIfAbsent(tag(pack.key(row)), (packs.size() - 1L) << 32 | row);
    }

    private static long tag(byte[] key) {
        return ByteReader.i64(key, 0) ^ ByteReader.i64(key, ContentHashes.BYTES - Long.BYTES);
    }

    /** The place is in the store only after {@link #flush}. It waits while too many uploads are under way. */
    public Place add(byte[] key, byte[] bytes, int offset, int length) throws PakfsException {
        if (filling.size() + length > PACK_SIZE || filling.count() * PackIndex.ROW > PACK_SIZE / 2) {
            send();
        }
        if (buffer.length < filling.size() + length) {
            buffer = new byte[Math.max(PACK_SIZE, length)];
        }
        System.arraycopy(bytes, offset, buffer, filling.size(), length);
        var place = new Place(filling, filling.add(key, length));
        remember(filling, place.row);
        return place;
    }

    public void flush() throws PakfsException {
        send();
        while (!uploads.isEmpty()) {
            TaskPool.await(uploads.remove());
        }
    }

    /** The bytes that have been uploaded, or are being uploaded. */
    public long sent() {
        return sent;
    }

    private void send() throws PakfsException {
        if (filling.count() == 0) {
            return;
        }
        String name = filling.name();
        byte[] index = filling.index();
        byte[] bytes = buffer;
        int size = filling.size();
        uploads.add(threads.start(() -> {
            client.put(pack(store, name), bytes, size, true);
            client.put(pack(store, name + INDEX), index, index.length, true);
            return bytes;
        }));
        sent += size + index.length;
        filling = new PackIndex();
        buffer = new byte[0];
        if (uploads.size() > UPLOADS || uploads.getFirst().isDone()) {
            buffer = TaskPool.await(uploads.remove());
        }
    }
}
