package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.tree.ChunkId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The table by which the engine finds a chunk's slot. It dictates the order of the slots, so a writer builds it first. */
final class PerfectHash {
    private static final long BASIS = 0xCBF29CE484222325L;
    private static final long PRIME = 0x100000001B3L;
    private static final int MAX_SEED = 10_000;

    private final List<byte[]> ids;
    private final int[] slots;
    private final int[] seeds;
    private final List<Integer> overflow = new ArrayList<>();
    private final BitSet taken = new BitSet();

    /** Without a table the chunks keep their order, and the engine builds a map of its own. */
    PerfectHash(List<ChunkId> chunks, boolean withTable) {
        ids = chunks.stream().map(ChunkId::bytes).toList();
        slots = IntStream.range(0, ids.size()).toArray();
        seeds = new int[withTable ? (ids.size() + 1) / 2 : 0];
        if (withTable) {
            build();
        }
    }

    /** FNV-1. Unlike the pak's path hash, it multiplies first and the seed replaces the basis. */
    static long hash(byte[] id, int seed) {
        long hash = seed == 0 ? BASIS : seed;
        for (byte b : id) {
            hash = (hash * PRIME) ^ (b & 0xFF);
        }
        return hash;
    }

    int slot(int chunk) {
        return slots[chunk];
    }

    int seedCount() {
        return seeds.length;
    }

    int overflowCount() {
        return overflow.size();
    }

    void write(ByteWriter out) {
        Arrays.stream(seeds).forEach(out::i32);
        overflow.forEach(chunk -> out.i32(slots[chunk]));
    }

    private void build() {
        Map<Integer, List<Integer>> buckets = IntStream.range(0, ids.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        chunk -> bucketOf(chunk, 0, seeds.length), TreeMap::new, Collectors.toList()));
        List<Map.Entry<Integer, List<Integer>>> largestFirst = new ArrayList<>(buckets.entrySet());
        largestFirst.sort(Comparator.comparingInt(bucket -> -bucket.getValue().size()));
        int free = 0;
        for (var bucket : largestFirst) {
            List<Integer> chunks = bucket.getValue();
            if (chunks.size() > 1) {
                seeds[bucket.getKey()] = findSeed(chunks);
            } else {
                free = assign(chunks.get(0), taken.nextClearBit(free));
                seeds[bucket.getKey()] = -free - 1;
            }
        }
        for (int chunk : overflow) {
            free = assign(chunk, taken.nextClearBit(free));
        }
    }

    /** Finds a seed that gives each chunk a free slot. Some buckets have none at all, and overflow. */
    private int findSeed(List<Integer> chunks) {
        for (int seed = 1; seed <= MAX_SEED; seed++) {
            int placed = 0;
            for (int chunk : chunks) {
                int slot = bucketOf(chunk, seed, slots.length);
                if (taken.get(slot)) {
                    break;
                }
                assign(chunk, slot);
                placed++;
            }
            if (placed == chunks.size()) {
                return seed;
            }
            chunks.subList(0, placed).forEach(chunk -> taken.clear(slots[chunk]));
        }
        int marker = -(slots.length + overflow.size()) - 1;
        overflow.addAll(chunks);
        return marker;
    }

    private int assign(int chunk, int slot) {
        taken.set(slot);
        slots[chunk] = slot;
        return slot;
    }

    private int bucketOf(int chunk, int seed, int count) {
        return (int) Long.remainderUnsigned(hash(ids.get(chunk), seed), count);
    }
}
