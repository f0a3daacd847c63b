package dev.pakfs.codec.oodle;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/** Writes bundles. Those with pools scatter each output over three, in pieces of random sizes. */
enum MultiArrayWriter {
    NO_POOLS,
    JOINT,
    APART;

    private static final int POOLS = 3;

    byte[] write(byte[]... outputs) {
        var bundle = new StreamFields().u8(this == NO_POOLS ? 0x80 : 0x80 + POOLS);
        if (this == NO_POOLS) {
            Stream.of(outputs).map(ArrayWriter::packed).forEach(bundle::add);
            return bundle.toArray();
        }
        var random = new Random(outputs.length);
        StreamFields[] pools = Stream.generate(StreamFields::new).limit(POOLS).toArray(StreamFields[]::new);
        var steps = new StreamFields();
        var widths = new StreamFields();
        BitWriter[] lengths = {new BitWriter(), new BitWriter()};
        for (byte[] output : outputs) {
            for (int at = 0; at < output.length; ) {
                int length = Math.min(output.length - at, 1 + random.nextInt(700));
                int pool = random.nextInt(POOLS);
                int width = BitWriter.log2(length);
                pools[pool].add(Arrays.copyOfRange(output, at, at + length));
                lengths[widths.size() % 2].put(width, length);
                widths.u8(width);
                steps.u8(pool + 1 + (this == JOINT ? width << 4 : 0));
                at += length;
            }
            if (this == JOINT) {
                // A length that means nothing, but takes its turn.
                lengths[widths.size() % 2].put(3, 5);
                widths.u8(3);
            }
            steps.u8(this == JOINT ? 3 << 4 : 0);
        }
        Stream.of(pools).forEach(pool -> bundle.add(ArrayWriter.packed(pool.toArray())));
        StreamFields bits = new StreamFields().add(lengths[0].high()).addReversed(lengths[1].high());
        bundle.little(2, bits.size() + (this == JOINT ? 0x8000 : 0)).add(ArrayWriter.briefRaw(steps.toArray()));
        if (this == APART) {
            bundle.add(ArrayWriter.briefRaw(widths.toArray()));
        }
        return bundle.add(bits.toArray()).toArray();
    }
}
