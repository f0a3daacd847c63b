package dev.pakfs.patch;

import dev.pakfs.codec.Blake3;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Sha1;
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
final class Hashing {
    private static final byte[] ABSENT = new byte[Sha1.BYTES];

    private final Workshop shop;
    private final Map<Part, Boolean> trusted = new ConcurrentHashMap<>();

    Hashing(Workshop shop) {
        this.shop = shop;
    }

    void fill(Collection<Item> items) throws PakfsException {
        Set<Item> unknown = new LinkedHashSet<>();
        for (Item item : items) {
            takeStored(item);
            if (item.hash == null) {
                unknown.add(item);
            }
        }
        decode(unknown);
    }

    /** Fills in the hash if that needs no decoding. Threads may do so for different items. */
    void takeStored(Item item) throws PakfsException {
        if (item.hash == null && isTrusted(item.part)) {
            byte[] stored = item.part.storedHash(item.source().index());
            item.hash = Arrays.equals(stored, ABSENT) ? null : stored;
        }
    }

    /** Whatever the containers say. */
    void decode(Collection<Item> items) throws PakfsException {
        List<Span> spans = new ArrayList<>();
        for (Item item : items) {
            for (long start = 0; start == 0 || start < item.size; start += Span.BYTES) {
                spans.add(new Span(item, start));
            }
        }
        try (Workshop.Stage stage = shop.meter()
                .start("hash", items.stream().mapToLong(item -> item.size).sum())) {
            Iterator<byte[]> parts =
                    InOrder.map(spans, shop.threads(), span -> span.hash(stage)).iterator();
            for (Item item : items) {
                var hash = new Blake3();
                for (long start = 0; start == 0 || start < item.size; start += Span.BYTES) {
                    hash.add(parts.next());
                }
                item.hash = hash.finish(Sha1.BYTES);
            }
        }
    }

    /** Other packers write SHA-1 or zeros into any version, so one chunk is put to the test. */
    private boolean isTrusted(Part part) throws PakfsException {
        Boolean known = trusted.get(part);
        if (known == null) {
            known = shop.trustsHashes() && part.isIoStore() && hashesItsSmallestRight(part);
            trusted.put(part, known);
        }
        return known;
    }

    private static boolean hashesItsSmallestRight(Part part) throws PakfsException {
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
    private record Span(Item item, long start) {
        static final int BYTES = 4 << 20;

        byte[] hash(Workshop.Stage stage) throws PakfsException {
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
