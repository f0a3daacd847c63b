package dev.pakfs.patch.inventory;

import dev.pakfs.codec.Blake3;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.Container;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives items their content hashes: from the table of contents where that has the right kind, and else by decoding. */
public final class FileHashes {
    private static final byte[] ABSENT = new byte[Sha1.BYTES];

    private final PackContext shop;
    private final Map<InventoryLayer, Boolean> trusted = new ConcurrentHashMap<>();

    public FileHashes(PackContext shop) {
        this.shop = shop;
    }

    public void fill(Collection<BuildFile> items) throws PakfsException {
        Set<BuildFile> unknown = new LinkedHashSet<>();
        for (BuildFile item : items) {
            takeStored(item);
            if (item.hash == null) {
                unknown.add(item);
            }
        }
        decode(unknown);
    }

    /** Fills in the hash if that needs no decoding. Threads may do so for different items. */
    public void takeStored(BuildFile item) throws PakfsException {
        if (item.hash == null && isTrusted(item.part)) {
            byte[] stored = item.part.storedHash(item.source().index());
            item.hash = Arrays.equals(stored, ABSENT) ? null : stored;
        }
    }

    /** Whatever the containers say. */
    public void decode(Collection<BuildFile> items) throws PakfsException {
        List<Span> spans = new ArrayList<>();
        for (BuildFile item : items) {
            for (long start = 0; start == 0 || start < item.size; start += Span.BYTES) {
                spans.add(new Span(item, start));
            }
        }
        try (PackContext.Stage stage = shop.meter()
                .start("hash", items.stream().mapToLong(item -> item.size).sum())) {
            Iterator<byte[]> parts =
                    InOrder.map(spans, shop.threads(), span -> span.hash(stage)).iterator();
            for (BuildFile item : items) {
                var hash = new Blake3();
                for (long start = 0; start == 0 || start < item.size; start += Span.BYTES) {
                    hash.add(parts.next());
                }
                item.hash = hash.finish(Sha1.BYTES);
            }
        }
    }

    /** Other packers write SHA-1 or zeros into any version, so one chunk is put to the test. */
    private boolean isTrusted(InventoryLayer part) throws PakfsException {
        Boolean known = trusted.get(part);
        if (known == null) {
            known = shop.trustsHashes() && part.isIoStore() && hashesItsSmallestRight(part);
            trusted.put(part, known);
        }
        return known;
    }

    private static boolean hashesItsSmallestRight(InventoryLayer part) throws PakfsException {
        Container container = part.container();
        int smallest = -1;
        long least = Long.MAX_VALUE;
        for (int entry = 0; entry < part.entryCount; entry++) {
            long size = container.size(entry);
            if (size > 0 && size < least) {
                smallest = entry;
                least = size;
            }
        }
        try (Content content = smallest < 0 ? null : container.open(smallest)) {
            return content != null && Arrays.equals(ChunkHash.BLAKE3.of(content), part.storedHash(smallest));
        }
    }

    /** As much of a file as one thread hashes. */
    private record Span(BuildFile item, long start) {
        static final int BYTES = 4 << 20;

        byte[] hash(PackContext.Stage stage) throws PakfsException {
            int length = (int) Math.min(BYTES, item.size - start);
            try (Content content = item.open()) {
                byte[] part = Blake3.part(content.bytes(start, length), length, start);
                stage.bytes().accept(length);
                return part;
            } catch (PakfsException e) {
                throw item.failed(e);
            }
        }
    }
}
