package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.corrupt;
import static dev.pakfs.codec.oodle.OodleChecks.require;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes byte arrays of any type. Arrays nest, and each depth has a decoder of its own, made when first needed. */
final class ArrayDecoder {
    private static final int RAW = 0;
    private static final int TANS = 1;
    private static final int HUFFMAN = 2;
    private static final int RUN_LENGTH = 3;
    private static final int HUFFMAN_TWO_GROUPS = 4;
    private static final int COMPOSITE = 5;

    // Real streams go three deep.
    private static final int MAX_DEPTH = 8;

    private final DecodeBuffer buffer;
    private final Huffman huffman;
    private final Tans tans;
    private final int depth;
    private final Region payload;
    private final Region work;
    private @Nullable ArrayDecoder nested;
    private @Nullable MultiArray multiArray;
    private int type;

    ArrayDecoder(DecodeBuffer buffer) {
        this(buffer, new Huffman(buffer), new Tans(), 0);
    }

    private ArrayDecoder(DecodeBuffer buffer, Huffman huffman, Tans tans, int depth) {
        this.buffer = buffer;
        this.huffman = huffman;
        this.tans = tans;
        this.depth = depth;
        payload = new Region(buffer);
        work = new Region(buffer);
    }

    /** Consumes an array, and points {@code content} at its bytes. A raw array is left where it is. */
    void read(Region in, int limit, Region content) {
        int size = readHeader(in, limit);
        if (type == RAW) {
            content.set(payload.start(), size);
        } else {
            content.set(buffer.take(size), size);
            decode(content.start(), size);
        }
    }

    /** Consumes an array, writes its bytes at {@code to}, and gives their count. */
    int readTo(Region in, int limit, int to) {
        int size = readHeader(in, limit);
        decode(to, size);
        return size;
    }

    /** Consumes a multi-array, and points the first {@code count} regions at its outputs. */
    void readMultiArray(Region in, int limit, Region[] outputs, int count) {
        multiArray().read(in, limit, outputs, count);
    }

    private int readHeader(Region in, int limit) {
        boolean shortHeader = in.isFlagged();
        type = in.peek() >> 4 & 7;
        int stored;
        int size;
        if (type == RAW) {
            stored = shortHeader ? in.be16() & 0xFFF : in.be24();
            require(stored < 1 << 18, "a raw array has its reserved bits set");
            size = stored;
        } else if (shortHeader) {
            int header = in.be24();
            stored = header & 0x3FF;
            size = stored + 1 + (header >> 10 & 0x3FF);
        } else {
            long header = (long) in.be16() << 24 | in.be24();
            stored = (int) header & 0x3FFFF;
            size = 1 + ((int) (header >> 18) & 0x3FFFF);
            require(stored < size, "a coded array is no smaller than its content");
        }
        require(size <= limit, "an array is too large for its purpose");
        in.split(stored, payload);
        return size;
    }

    private void decode(int to, int size) {
        switch (type) {
            case RAW -> payload.moveTo(to, size);
            case TANS -> tans.decode(payload, to, size);
            case HUFFMAN, HUFFMAN_TWO_GROUPS -> huffman.decode(payload, type == HUFFMAN_TWO_GROUPS, to, size);
            case RUN_LENGTH -> decodeRunLength(to, size);
            case COMPOSITE -> decodeComposite(to, size);
            default -> throw corrupt("an array has an unknown type");
        }
    }

    private void decodeRunLength(int to, int size) {
        if (payload.size() == 1) {
            Arrays.fill(buffer.bytes(), to, to + size, (byte) payload.u8());
        } else if (payload.peek() == 0) {
            payload.take(1);
            RunLength.expand(payload, to, size);
        } else {
            nested().read(payload, 2 * size + 64, work);
            int packed = work.size();
            int loose = payload.size();
            int joined = buffer.take(packed + loose);
            work.moveTo(joined, packed);
            payload.moveTo(joined + packed, loose);
            work.set(joined, packed + loose);
            RunLength.expand(work, to, size);
        }
    }

    private void decodeComposite(int to, int size) {
        require((payload.peek() & 0x7F) >= 2, "a composite array has fewer than two parts");
        int done = 0;
        if (payload.isFlagged()) {
            done = multiArray().readTo(payload, size, to);
        } else {
            for (int parts = payload.u8(); parts > 0; parts--) {
                done += nested().readTo(payload, size - done, to + done);
            }
        }
        require(done == size && payload.isEmpty(), "the parts of a composite array do not add up");
    }

    private ArrayDecoder nested() {
        if (nested == null) {
            require(depth < MAX_DEPTH, "arrays are nested too deeply");
            nested = new ArrayDecoder(buffer, huffman, tans, depth + 1);
        }
        return nested;
    }

    private MultiArray multiArray() {
        if (multiArray == null) {
            multiArray = new MultiArray(buffer, nested());
        }
        return multiArray;
    }
}
