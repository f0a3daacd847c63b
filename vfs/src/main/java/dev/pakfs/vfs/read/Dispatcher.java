package dev.pakfs.vfs.read;

import dev.pakfs.codec.Decompressor;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves the reads of all layers. A read that misses the cache is decoded on the thread that asked, with neighbouring
 * blocks fetched together; workers decode ahead of sequential readers on the cores that are left.
 */
public final class Dispatcher implements AutoCloseable {
    private static final int MAX_RUN_BYTES = 1 << 20;
    private static final int MAX_READ_AHEAD_BYTES = 2 << 20;

    private static final int PREFETCH_RUN = 4;

    private final long cacheSize;
    private final int cores;
    private final Supplier<Decompressor> oodle;
    private final BlockCache cache;
    private final StorageLatency latency = new StorageLatency();
    private final BlocksInFlight inFlight = new BlocksInFlight();
    private final ReadAheadPool readAheadPool;
    private final Deque<BlockDecoder> idleDecoders = new ArrayDeque<>();
    private final AtomicLong hits = new AtomicLong();
    private final AtomicLong misses = new AtomicLong();
    private final AtomicLong storageReads = new AtomicLong();
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicLong blocksDecoded = new AtomicLong();
    private final AtomicLong bytesDecoded = new AtomicLong();

    private volatile boolean prefetching;

    public Dispatcher(long cacheSize, int cores, Supplier<Decompressor> oodle) {
        this.cacheSize = cacheSize;
        this.cores = cores;
        this.oodle = oodle;
        this.cache = new BlockCache(cacheSize);
        this.readAheadPool = new ReadAheadPool(cores);
    }

    /** Opens a file in blocks for one reader. It reads ahead if that reader is sequential. */
    public Content open(Blocks blocks) {
        // With one core there is no idle one to decode on.
        long window = cores == 1 ? 0 : Math.min(MAX_READ_AHEAD_BYTES, cache.queueBytes() / 4);
        return new BlockContent(this, readAheadPool, blocks, window);
    }

    /** Opens a file that is stored with no compression or encryption. */
    public Content open(Storage storage, long start, long size) {
        return new StoredContent(this, storage, start, size);
    }

    /** Another with the same decoders, which reads nothing ahead. */
    public Dispatcher withOwnCache(long bytes) {
        return new Dispatcher(bytes, 1, oodle);
    }

    /** Opens here what another dispatcher has opened. Other content, such as a loose file, is given back as it is. */
    public Content reopen(Content content) {
        if (content instanceof BlockContent inBlocks) {
            return open(inBlocks.blocks());
        }
        return content instanceof StoredContent stored ? stored.through(this) : content;
    }

    /** The part of the cache that prefetched blocks may take. */
    public long prefetchShare() {
        return cache.prefetchBytes();
    }

    /** Whether recent fetches have had to wait, as for a network or a spinning disk. */
    public boolean isStorageSlow() {
        return latency.isSlow();
    }

    public ReadStatistics statistics() {
        return new ReadStatistics(
                cacheSize,
                cache.bytesInUse(),
                hits.get(),
                misses.get(),
                storageReads.get(),
                bytesRead.get(),
                blocksDecoded.get(),
                bytesDecoded.get());
    }

    /** Forgets the counts and the newly cached blocks, so that what was read in order to start does not show. */
    public void reset() {
        cache.dropQueue();
        for (AtomicLong counter : List.of(hits, misses, storageReads, bytesRead, blocksDecoded, bytesDecoded)) {
            counter.set(0);
        }
    }

    void read(Blocks blocks, long position, ByteBuffer into) throws PakfsException {
        var demand = new DemandRead(blocks, position, into);
        int last = blocks.indexOf(position + into.remaining() - 1);
        for (int index = blocks.indexOf(position); index <= last; ) {
            Block block = blocks.get(index);
            if (cache.copy(block, demand.offsetIn(index), demand.target(index, block))) {
                hits.incrementAndGet();
                index++;
                continue;
            }
            int decoded = decodeRun(blocks, index, last, demand, false);
            if (decoded == 0) {
                inFlight.await(block);
            }
            misses.addAndGet(decoded);
            index += decoded;
        }
        into.position(into.limit());
    }

    /** Decodes into the cache the blocks of a range that are neither cached nor in flight. */
    void readAhead(Blocks blocks, int first, int last) throws PakfsException {
        for (int index = first; index <= last; ) {
            index += Math.max(1, decodeRun(blocks, index, last, null, false));
        }
    }

    /** Decodes the start of a file into the cache's prefetch queue, from which other reads do not evict it. */
    void prefetch(Blocks blocks, long length) throws PakfsException {
        prefetching = true;
        int last = length == 0 ? -1 : blocks.indexOf(length - 1);
        for (int index = 0; index <= last; ) {
            readAheadPool.awaitFreeCore();
            // In short runs, since a read that wants one of these blocks waits for the run.
            index += Math.max(1, decodeRun(blocks, index, Math.min(last, index + PREFETCH_RUN - 1), null, true));
        }
    }

    /** Whether prefetching has a block in the cache or in flight. A read that would bypass the cache asks this first. */
    boolean mayHave(Block block) {
        return prefetching && (inFlight.has(block) || cache.contains(block));
    }

    /** Decodes as many blocks from {@code first} on as adjoin and are neither cached nor in flight; says how many. */
    private int decodeRun(Blocks blocks, int first, int last, @Nullable DemandRead demand, boolean prefetch)
            throws PakfsException {
        List<Block> run = new ArrayList<>();
        BlockDecoder decoder = borrowDecoder();
        int done = 0;
        try {
            startRun(blocks, first, last, run);
            if (!run.isEmpty()) {
                long start = System.nanoTime();
                countFetch(start, decoder.fetch(run));
            }
            for (; done < run.size(); done++) {
                decode(decoder, run.get(done), first + done, demand, prefetch);
            }
            return done;
        } finally {
            for (int i = done; i < run.size(); i++) {
                inFlight.end(run.get(i));
            }
            returnDecoder(decoder);
        }
    }

    private void startRun(Blocks blocks, int first, int last, List<Block> run) throws PakfsException {
        for (int index = first; index <= last; index++) {
            Block block = blocks.get(index);
            boolean fits = run.isEmpty()
                    || (run.get(run.size() - 1).adjoins(block)
                            && block.end() - run.get(0).position() <= MAX_RUN_BYTES);
            if (!fits || !inFlight.start(block)) {
                return;
            }
            // Checked only now, because a block is cached before it stops being in flight.
            if (cache.contains(block)) {
                inFlight.end(block);
                return;
            }
            run.add(block);
        }
    }

    /** Decodes a block for the read, the cache or both. Unless that fails, the block is then no longer in flight. */
    private void decode(BlockDecoder decoder, Block block, int index, @Nullable DemandRead demand, boolean prefetch)
            throws PakfsException {
        ByteBuffer target = demand == null ? null : demand.target(index, block);
        boolean whole = target != null && target.remaining() == block.size();
        ByteBuffer plain = target != null && whole && target.isDirect() ? target : decoder.scratch(block.size());
        decoder.decode(block, plain);
        blocksDecoded.incrementAndGet();
        bytesDecoded.addAndGet(block.size());
        if (demand != null && target != null && !(whole && target.isDirect())) {
            target.put(0, plain, demand.offsetIn(index), target.remaining());
        }
        // A block that is read whole is not cached, since its reader keeps it, as the page cache does.
        if (!whole || !inFlight.endUnlessAwaited(block)) {
            cache.put(block, plain, target == null ? 0 : target.remaining(), prefetch);
            inFlight.end(block);
        }
    }

    void countFetch(long startNanos, int length) {
        latency.record(System.nanoTime() - startNanos, length);
        storageReads.incrementAndGet();
        bytesRead.addAndGet(length);
    }

    private synchronized BlockDecoder borrowDecoder() {
        return idleDecoders.isEmpty() ? new BlockDecoder(oodle) : idleDecoders.pop();
    }

    private synchronized void returnDecoder(BlockDecoder decoder) {
        idleDecoders.push(decoder);
    }

    @Override
    public void close() {
        readAheadPool.close();
        synchronized (this) {
            idleDecoders.forEach(BlockDecoder::close);
            idleDecoders.clear();
        }
    }
}
