package dev.pakfs.asset.pixel;

import dev.pakfs.vfs.io.ByteReader;
import java.util.Arrays;

/** Decodes square ASTC blocks of the LDR profile. A block that is not valid is magenta, as the standard asks. */
final class AstcDecoder implements PixelDecoder {
    private static final int ONE_COLOUR = 0x1FC;
    private static final int MAX_COLOUR_VALUES = 18;
    private static final int NO_CHANNEL = -1;

    private final int side;
    private final int[] modes = new int[4];
    private final int[] colourValues = new int[MAX_COLOUR_VALUES];
    private final int[] weights = new int[128];
    private final AstcEndpoints[] endpoints = new AstcEndpoints[4];

    AstcDecoder(int side) {
        this.side = side;
        Arrays.setAll(endpoints, partition -> new AstcEndpoints());
    }

    @Override
    public void decode(byte[] blocks, int from, byte[] rgba, int to, int stride) {
        var block = new AstcBlock(ByteReader.i64(blocks, from), ByteReader.i64(blocks, from + 8));
        if (block.bits(0, 10) == ONE_COLOUR) {
            fill(rgba, to, stride, blocks[from + 9], blocks[from + 11], blocks[from + 13], blocks[from + 15]);
        } else if (!decodeWeighted(block, rgba, to, stride)) {
            fill(rgba, to, stride, 255, 0, 255, 255);
        }
    }

    private void fill(byte[] rgba, int to, int stride, int red, int green, int blue, int alpha) {
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                Pixels.put(rgba, to + y * stride + x * 4, red, green, blue, alpha);
            }
        }
    }

    /** Returns false if the block is not valid. */
    private boolean decodeWeighted(AstcBlock block, byte[] rgba, int to, int stride) {
        AstcGrid grid = AstcGrid.of(block, side);
        int partitions = block.bits(11, 2) + 1;
        if (grid == null || (partitions == 4 && grid.planes() == 2)) {
            return false;
        }
        int coloursEnd = readModes(block, partitions, 128 - grid.bits());
        int secondPlaneChannel = NO_CHANNEL;
        if (grid.planes() == 2) {
            coloursEnd -= 2;
            secondPlaneChannel = block.bits(coloursEnd, 2);
        }
        if (!readEndpoints(block, partitions, partitions == 1 ? 17 : 29, coloursEnd)) {
            return false;
        }
        grid.range().readWeights(block, grid.count(), weights);
        int seed = block.bits(13, 10);
        int hash = hash(seed + 1024 * (partitions - 1));
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                AstcEndpoints ends = endpoints[partitions == 1 ? 0 : partitionAt(x, y, partitions, seed, hash)];
                int weight = grid.weightAt(weights, 0, x, y, side);
                for (int channel = 0; channel < 4; channel++) {
                    int own = channel == secondPlaneChannel ? grid.weightAt(weights, 1, x, y, side) : weight;
                    rgba[to + y * stride + x * 4 + channel] = (byte) ends.interpolate(channel, own);
                }
            }
        }
        return true;
    }

    /** Reads each partition's endpoint mode. Some of their bits may lie below the weights: this returns where those start. */
    private int readModes(AstcBlock block, int partitions, int weightsStart) {
        int lowestClass = block.bits(23, 2) - 1;
        if (partitions == 1 || lowestClass < 0) {
            Arrays.fill(modes, block.bits(partitions == 1 ? 13 : 25, 4));
            return weightsStart;
        }
        int extraBits = 3 * partitions - 4;
        int packed = block.bits(weightsStart - extraBits, extraBits) << 4 | block.bits(25, 4);
        for (int i = 0; i < partitions; i++) {
            modes[i] = 4 * (lowestClass + ((packed >> i) & 1)) + ((packed >> (partitions + 2 * i)) & 3);
        }
        return weightsStart - extraBits;
    }

    /** The colour values have the finest range that fits between the two bits. Returns false if none does. */
    private boolean readEndpoints(AstcBlock block, int partitions, int start, int end) {
        int count = 0;
        for (int i = 0; i < partitions; i++) {
            count += AstcEndpoints.valueCount(modes[i]);
        }
        int finest = AstcRange.ALL.size() - 1;
        while (finest > 0 && AstcRange.ALL.get(finest).bits(count) > end - start) {
            finest--;
        }
        AstcRange range = AstcRange.ALL.get(finest);
        if (count > MAX_COLOUR_VALUES || range.levels() < 6) {
            return false;
        }
        range.readColours(block, start, count, colourValues);
        for (int i = 0, at = 0; i < partitions; at += AstcEndpoints.valueCount(modes[i++])) {
            endpoints[i].decode(modes[i], colourValues, at);
        }
        return true;
    }

    /** A block does not store its pattern of partitions: each has a sawtooth made from the hash, and the highest wins. */
    private int partitionAt(int x, int y, int partitions, int seed, int hash) {
        int zoom = side == 4 ? 2 : 1;
        int seedShift = (seed & 2) == 0 ? 5 : 4;
        int countShift = partitions == 3 ? 6 : 5;
        boolean odd = (seed & 1) == 1;
        int best = 0;
        int bestScore = -1;
        for (int i = 0; i < partitions; i++) {
            int rootX = (hash >>> (8 * i)) & 15;
            int rootY = (hash >>> (8 * i + 4)) & 15;
            int slopeX = (rootX * rootX) >> (odd ? seedShift : countShift);
            int slopeY = (rootY * rootY) >> (odd ? countShift : seedShift);
            int score = (zoom * (slopeX * x + slopeY * y) + (hash >>> (14 - 4 * i))) & 63;
            if (score > bestScore) {
                best = i;
                bestScore = score;
            }
        }
        return best;
    }

    private static int hash(int seed) {
        int hash = (seed ^ seed >>> 15) * 0xEEDE0891;
        hash ^= hash >>> 5;
        hash += hash << 16;
        hash ^= hash >>> 7;
        hash ^= hash >>> 3;
        hash ^= hash << 6;
        return hash ^ hash >>> 17;
    }
}
