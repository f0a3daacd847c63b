package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.require;

/** Oodle's multi-arrays: several outputs, spliced together from pieces of a few pools that are each coded as one array. */
final class MultiArray {
    private static final int MAX_POOLS = 63;
    private static final int JOINT = 0x8000;

    private final DecodeBuffer buffer;
    private final ArrayDecoder arrays;
    private final Region[] pools;
    private final Region[] single;
    private final Region steps;
    private final Region widths;
    private final Region lengths;
    private final HighBits forward = HighBits.forward();
    private final HighBits backward = HighBits.backward();
    private int poolCount;
    private boolean joint;

    MultiArray(DecodeBuffer buffer, ArrayDecoder arrays) {
        this.buffer = buffer;
        this.arrays = arrays;
        pools = Region.array(buffer, MAX_POOLS);
        single = Region.array(buffer, 1);
        steps = new Region(buffer);
        widths = new Region(buffer);
        lengths = new Region(buffer);
    }

    void read(Region in, int limit, Region[] outputs, int count) {
        if (hasPools(in)) {
            splice(outputs, count, buffer.take(readParts(in, limit, count)));
        } else {
            readArrays(in, limit, outputs, count);
        }
    }

    /** Writes the only output at {@code to}, and gives its size. */
    int readTo(Region in, int limit, int to) {
        if (!hasPools(in)) {
            return arrays.readTo(in, limit, to);
        }
        int size = readParts(in, limit, 1);
        splice(single, 1, to);
        return size;
    }

    private boolean hasPools(Region in) {
        require(in.isFlagged(), "a bundle lacks its marker");
        poolCount = in.u8() & MAX_POOLS;
        return poolCount > 0;
    }

    private int readArrays(Region in, int limit, Region[] into, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            arrays.read(in, limit - total, into[i]);
            total += into[i].size();
        }
        return total;
    }

    /** Gives the size of all the pools together. */
    private int readParts(Region in, int limit, int outputs) {
        int total = readArrays(in, limit, pools, poolCount);
        int header = in.le16();
        joint = (header & JOINT) != 0;
        arrays.read(in, total, steps);
        int pieces = steps.size() - outputs;
        require(pieces > 0, "a bundle has too few steps");
        if (!joint) {
            arrays.read(in, pieces, widths);
            require(widths.size() == pieces, "a bundle has too few widths");
        }
        in.split(header & 0x3FFF, lengths);
        return total;
    }

    private void splice(Region[] outputs, int count, int to) {
        forward.open(lengths);
        backward.open(lengths);
        int turn = 0;
        for (int output = 0; output < count; output++) {
            int start = to;
            int selector;
            do {
                int step = steps.u8();
                selector = joint ? step & 15 : step;
                // In the joint form, even the step that ends an output has a length.
                int length = joint || selector != 0 ? length(turn++, joint ? step >> 4 : widths.u8()) : 0;
                if (selector != 0) {
                    require(selector <= poolCount, "a bundle names a pool that it does not have");
                    pools[selector - 1].moveTo(to, length);
                    to += length;
                }
            } while (selector != 0);
            outputs[output].set(start, to - start);
        }
        boolean usedUp = steps.isEmpty() && Math.max(forward.bytesUsed(), backward.bytesUsed()) <= lengths.size();
        for (int i = 0; i < poolCount; i++) {
            usedUp &= pools[i].isEmpty();
        }
        require(usedUp, "the steps of a bundle do not match its pools");
    }

    private int length(int turn, int width) {
        require(width <= 16, "a piece of a bundle is too long");
        return (1 << width) + (turn % 2 == 0 ? forward : backward).bits(width);
    }
}
