package dev.pakfs.patch.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.codec.Blake3;
import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.write.EncodedFile;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts files into blocks, compresses those on all cores, and hands them to one writer in order. */
final class BlockPipeline implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_FILES = 256;

    private final Iterator<PlannedFile> files;
    private final CompressionSettings compression;
    private final BlockStore store;
    private final boolean verifies;
    private final boolean hashesWithBlake3;
    private final LongConsumer progress;
    private final TaskPool.OrderedResults<List<Encoded>> batches;
    private final Deque<BlockSource> started = new ArrayDeque<>();
    private final MessageDigest identity = BlockStore.sha256();
    private final LongAdder copied = new LongAdder();
    private final IdentityHashMap<Container, Boolean> hasSameCodec = new IdentityHashMap<>();
    private Iterator<Encoded> ready = Collections.emptyIterator();
    private @Nullable BlockSource writing;

    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(EncodedFile.Piece piece, byte[] key) {}

    /** Some neighbouring blocks of one file, by their plain bytes. */
    private record Slice(BlockSource source, long start, long end) {}

    /** {@code verifies} checks the sources' own hashes. {@code hashesWithBlake3} is a property of the output. */
    BlockPipeline(
            List<PlannedFile> files,
            CompressionSettings compression,
            BlockStore store,
            boolean verifies,
            boolean hashesWithBlake3,
            int threads,
            LongConsumer progress) {
        this.files = files.stream().filter(planned -> planned.file().size() > 0).iterator();
        this.compression = compression;
        this.store = store;
        this.verifies = verifies;
        this.hashesWithBlake3 = hashesWithBlake3;
        this.progress = progress;
        this.batches = TaskPool.inOrder(new Batches(), threads);
    }

    /** The number of blocks that went from a source to the output with no change. */
    long copied() {
        return copied.sum();
    }

    /** The blocks of a file. Files must be asked for in order, each after all the blocks of the one before. */
    EncodedFile next(PlannedFile planned) {
        finishFile();
        return new EncodedFile() {
            @Override
            public long size() {
                return planned.file().size();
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
                return writing == null ? new byte[0] : writing.read(position, length);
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
            long size = slice.source.size();
            if (slice.start == 0 && verifies) {
                slice.source.verify();
            }
            for (long at = slice.start; at < slice.end; at += compression.blockSize()) {
                blocks.add(encode(slice.source, at, (int) Math.min(compression.blockSize(), size - at), sha256));
            }
            // Small files would otherwise use up the descriptors while they wait for the writer.
            if (slice.end - slice.start == size) {
                slice.source.close();
            }
        }
        return blocks;
    }

    private Encoded encode(BlockSource source, long position, int length, MessageDigest sha256) throws PakfsException {
        byte[] plain = source.read(position, length);
        byte[] key = store.keyOf(plain, sha256);
        boolean needsHashPart = hashesWithBlake3 && source.planned().chunkId() != null;
        EncodedFile.Piece same = source.asStored((int) (position / compression.blockSize()), plain);
        if (same == null) {
            return new Encoded(store.compress(key, plain, position, needsHashPart), key);
        }
        copied.increment();
        return new Encoded(
                new EncodedFile.Piece(
                        plain,
                        same.stored(),
                        same.codec(),
                        needsHashPart ? Blake3.part(plain, length, position) : null),
                key);
    }

    @Override
    public void close() {
        batches.close();
        finishFile();
        started.forEach(BlockSource::close);
    }

    /** Cuts the files into jobs of about equal size, on the writer's thread. */
    private final class Batches implements Iterator<TaskPool.Task<List<Encoded>>> {
        private @Nullable BlockSource cutting;
        private long position;

        @Override
        public boolean hasNext() {
            return cutting != null || files.hasNext();
        }

        @Override
        public TaskPool.Task<List<Encoded>> next() {
            List<Slice> slices = new ArrayList<>();
            long step = Math.max(BATCH_BYTES, compression.blockSize());
            for (long bytes = 0; bytes < BATCH_BYTES && slices.size() < BATCH_FILES && hasNext(); ) {
                if (cutting == null) {
                    PlannedFile planned = files.next();
                    boolean sameCodec = hasSameCodec.computeIfAbsent(
                            planned.file().layer().container(),
                            container ->
                                    !Collections.disjoint(container.header().codecs(), compression.kept()));
                    cutting = new BlockSource(planned, compression, sameCodec);
                    started.add(cutting);
                    position = 0;
                }
                long size = cutting.size();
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
