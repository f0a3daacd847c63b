package dev.pakfs.patch.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.codec.Blake3;
import dev.pakfs.patch.inventory.InOrder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.write.EncodedFile;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns parcels into blocks on all cores, and hands them to one writer in order. */
final class BlockPipeline implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_FILES = 256;

    private final Iterator<PlannedFile> parcels;
    private final CompressionSettings recipe;
    private final BlockStore store;
    private final boolean verifies;
    private final boolean wantsParts;
    private final LongConsumer progress;
    private final InOrder<List<Encoded>> batches;
    private final Deque<BlockSource> started = new ArrayDeque<>();
    private final MessageDigest identity = BlockStore.sha256();
    private final LongAdder copied = new LongAdder();
    private Iterator<Encoded> ready = Collections.emptyIterator();
    private @Nullable BlockSource writing;

    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(EncodedFile.Piece piece, byte[] key) {}

    /** Some neighbouring blocks of one file, by their plain bytes. */
    private record Slice(BlockSource reading, long start, long end) {}

    /** {@code wantsParts} is for a container that hashes its chunks with BLAKE3. */
    BlockPipeline(
            List<PlannedFile> parcels,
            CompressionSettings recipe,
            BlockStore store,
            boolean verifies,
            boolean wantsParts,
            int threads,
            LongConsumer progress) {
        this.parcels = parcels.stream().filter(parcel -> parcel.item().size > 0).iterator();
        this.recipe = recipe;
        this.store = store;
        this.verifies = verifies;
        this.wantsParts = wantsParts;
        this.progress = progress;
        this.batches = new InOrder<>(new Batches(), threads);
    }

    /** The blocks that went from a source to the output with no change. */
    long copied() {
        return copied.sum();
    }

    /** The parcels must be asked for in their order, each after the last one's pieces. */
    EncodedFile next(PlannedFile parcel) {
        finishFile();
        return new EncodedFile() {
            @Override
            public long size() {
                return parcel.item().size;
            }

            @Override
            public Piece next() throws PakfsException {
                if (!ready.hasNext()) {
                    ready = batches.next().iterator();
                }
                if (writing == null) {
                    writing = started.remove();
                }
                Encoded encoded = ready.next();
                identity.update(encoded.key);
                progress.accept(encoded.piece.plain().length);
                return encoded.piece;
            }

            @Override
            public byte[] reread(long position, int length) throws PakfsException {
                return writing == null ? new byte[0] : writing.plain(position, length);
            }

            @Override
            public Optional<String> identity() {
                return size() == 0 ? Optional.empty() : Optional.of(new String(identity.digest(), ISO_8859_1));
            }
        };
    }

    private void finishFile() {
        if (writing != null) {
            writing.close();
            writing = null;
        }
        identity.reset();
    }

    private List<Encoded> encode(List<Slice> slices) throws PakfsException {
        MessageDigest sha256 = BlockStore.sha256();
        List<Encoded> blocks = new ArrayList<>();
        for (Slice slice : slices) {
            long size = slice.reading.parcel().item().size;
            if (slice.start == 0) {
                slice.reading.verify();
            }
            for (long at = slice.start; at < slice.end; at += recipe.blockSize()) {
                blocks.add(encode(slice.reading, at, (int) Math.min(recipe.blockSize(), size - at), sha256));
            }
            // Small files would otherwise use up the descriptors while they wait for the writer.
            if (slice.end - slice.start == size) {
                slice.reading.close();
            }
        }
        return blocks;
    }

    private Encoded encode(BlockSource reading, long position, int length, MessageDigest sha256) throws PakfsException {
        byte[] plain = reading.plain(position, length);
        byte[] key = store.keyOf(plain, sha256);
        boolean wantsPart = wantsParts && reading.parcel().chunkId() != null;
        EncodedFile.Piece same = reading.unchanged((int) (position / recipe.blockSize()), plain);
        if (same == null) {
            return new Encoded(store.compress(key, plain, position, wantsPart), key);
        }
        copied.increment();
        return new Encoded(
                new EncodedFile.Piece(
                        plain, same.stored(), same.codec(), wantsPart ? Blake3.part(plain, length, position) : null),
                key);
    }

    @Override
    public void close() {
        batches.close();
        finishFile();
        started.forEach(BlockSource::close);
    }

    /** Cuts the parcels into jobs of about equal size, on the writer's thread. */
    private final class Batches implements Iterator<InOrder.Job<List<Encoded>>> {
        private @Nullable BlockSource cutting;
        private long position;

        @Override
        public boolean hasNext() {
            return cutting != null || parcels.hasNext();
        }

        @Override
        public InOrder.Job<List<Encoded>> next() {
            List<Slice> slices = new ArrayList<>();
            long step = Math.max(BATCH_BYTES, recipe.blockSize());
            for (long bytes = 0; bytes < BATCH_BYTES && slices.size() < BATCH_FILES && hasNext(); ) {
                if (cutting == null) {
                    cutting = new BlockSource(parcels.next(), recipe, verifies);
                    started.add(cutting);
                    position = 0;
                }
                long size = cutting.parcel().item().size;
                long end = Math.min(size, position + step);
                slices.add(new Slice(cutting, position, end));
                bytes += end - position;
                position = end;
                cutting = end == size ? null : cutting;
            }
            return () -> encode(slices);
        }
    }
}
