package dev.pakfs.patch.inventory;

import dev.pakfs.codec.Blake3;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The content hashes of entries: the first 20 bytes of BLAKE3, as IoStore has them. A hash comes from the snapshot or
 * the table of contents where there is one, and from decoding otherwise. Only one thread may change it at a time.
 */
public final class FileHashes {
    private static final int BATCH = 1 << 13;
    private static final byte[] NO_HASH = new byte[Sha1.BYTES];

    private final JobContext context;
    // The hashes of a container's entries lie end to end, and are zeros until they are known.
    private final IdentityHashMap<Container, byte[]> decoded = new IdentityHashMap<>();
    private final IdentityHashMap<Container, IntFunction<byte[]>> stored = new IdentityHashMap<>();

    public FileHashes(JobContext context) {
        this.context = context;
    }

    /** The hash of an entry that {@link #fill} has been given. For any other it may be zeros. */
    public byte[] of(Entry entry) {
        Container container = entry.layer().container();
        byte[] hashes = decoded.get(container);
        int at = entry.index() * Sha1.BYTES;
        byte[] hash = hashes == null ? NO_HASH : Arrays.copyOfRange(hashes, at, at + Sha1.BYTES);
        return !Arrays.equals(hash, NO_HASH)
                ? hash
                : stored.getOrDefault(container, unused -> NO_HASH).apply(entry.index());
    }

    /** Both entries must have been given to {@link #fill}, unless their sizes differ. */
    public boolean haveSameContent(Entry first, Entry second) {
        return first.size() == second.size() && Arrays.equals(of(first), of(second));
    }

    /** Whether two entries are one, or have equal hashes that are known without decoding anything more. */
    public boolean areKnownEqual(Entry first, Entry second) {
        boolean sameEntry =
                first.layer().container().equals(second.layer().container()) && first.index() == second.index();
        return sameEntry || (!Arrays.equals(of(first), NO_HASH) && haveSameContent(first, second));
    }

    /** Decodes those of the entries whose hashes are not known yet. */
    public void fill(Stream<Entry> entries) throws PakfsException {
        List<Entry> unknown = new ArrayList<>();
        for (Iterator<Entry> all = entries.iterator(); all.hasNext(); ) {
            Entry entry = all.next();
            Container container = entry.layer().container();
            if (!stored.containsKey(container)) {
                stored.put(container, storedHashes(container));
            }
            if (Arrays.equals(of(entry), NO_HASH) && !(container instanceof SnapshotContainer)) {
                unknown.add(entry);
            }
        }
        decode(unknown);
    }

    /** Hashes the entries' decoded bytes, whatever their containers say. */
    public void decode(List<Entry> entries) throws PakfsException {
        try (JobContext.Task task = context.meter()
                .start("hash", entries.stream().mapToLong(Entry::size).sum())) {
            for (int first = 0; first < entries.size(); first += BATCH) {
                decode(entries.subList(first, Math.min(entries.size(), first + BATCH)), task);
            }
        }
    }

    private void decode(List<Entry> entries, JobContext.Task task) throws PakfsException {
        List<Span> spans = new ArrayList<>();
        for (Entry entry : entries) {
            for (long start = 0; start == 0 || start < entry.size(); start += Span.BYTES) {
                spans.add(new Span(entry, start));
            }
        }
        Iterator<byte[]> parts =
                TaskPool.map(spans, context.threads(), span -> span.hash(task)).iterator();
        for (Entry entry : entries) {
            var hash = new Blake3();
            for (long start = 0; start == 0 || start < entry.size(); start += Span.BYTES) {
                hash.add(parts.next());
            }
            byte[] hashes = decoded.computeIfAbsent(
                    entry.layer().container(),
                    container -> new byte[container.names().size() * Sha1.BYTES]);
            System.arraycopy(hash.finish(Sha1.BYTES), 0, hashes, entry.index() * Sha1.BYTES, Sha1.BYTES);
        }
    }

    private IntFunction<byte[]> storedHashes(Container container) throws PakfsException {
        if (container instanceof SnapshotContainer snapshot) {
            return entry -> snapshot.row(entry).hash();
        } else if (context.trustsHashes() && container instanceof IoStore store) {
            IntFunction<byte[]> hashes = store.storedHashes();
            return areBlake3(store, hashes) ? hashes : entry -> NO_HASH;
        }
        return entry -> NO_HASH;
    }

    /** Other packers write SHA-1 or zeros into any version of the format, so the smallest chunk is put to the test. */
    private static boolean areBlake3(IoStore store, IntFunction<byte[]> hashes) throws PakfsException {
        int smallest = IntStream.range(0, store.names().size())
                .filter(entry -> store.size(entry) > 0)
                .reduce((first, second) -> store.size(second) < store.size(first) ? second : first)
                .orElse(-1);
        try (Content content = smallest < 0 ? null : store.open(smallest)) {
            return content != null && Arrays.equals(ChunkHash.BLAKE3.of(content), hashes.apply(smallest));
        }
    }

    /** As much of an entry as one thread hashes. */
    private record Span(Entry entry, long start) {
        static final int BYTES = 4 << 20;

        byte[] hash(JobContext.Task task) throws PakfsException {
            int length = (int) Math.min(BYTES, entry.size() - start);
            try (Content content = entry.open()) {
                byte[] part = Blake3.part(content.bytes(start, length), length, start);
                task.bytesDone().accept(length);
                return part;
            } catch (PakfsException e) {
                throw e.reading(entry.path());
            }
        }
    }
}
