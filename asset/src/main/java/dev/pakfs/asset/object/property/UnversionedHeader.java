package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What an unversioned list begins with: the slots of the schema that it stores, and which of them are zero and have no
 * bytes. It is a run of 16-bit fragments, each skipping some slots and taking some, and then a mask of the zeros.
 *
 * @param slots in ascending order
 * @param zeros by position in {@code slots}
 */
@SuppressWarnings("ArrayRecordComponent")
record UnversionedHeader(int[] slots, BitSet zeros) {
    private static final int MAX_RUN = 127;
    private static final int HAS_ZEROS = 0x80;
    private static final int LAST = 0x100;
    private static final int COUNT_SHIFT = 9;

    static UnversionedHeader read(ByteReader in) throws PakfsException {
        int start = in.position();
        int slotCount = 0;
        int maskBits = 0;
        for (int fragment = 0, passed = 0; (fragment & LAST) == 0; ) {
            fragment = in.u8() | in.u8() << 8;
            slotCount += fragment >> COUNT_SHIFT;
            maskBits += (fragment & HAS_ZEROS) == 0 ? 0 : fragment >> COUNT_SHIFT;
            passed += (fragment & MAX_RUN) + (fragment >> COUNT_SHIFT);
            if (passed > Schema.MAX_SLOTS) {
                throw in.fail("it selects a property past number " + Schema.MAX_SLOTS);
            }
        }
        int mask = in.skip(maskBytes(maskBits));
        byte[] data = in.data();
        var header = new UnversionedHeader(new int[slotCount], new BitSet());
        for (int at = start, slot = 0, taken = 0, bit = 0; at < mask; at += 2) {
            slot += data[at] & MAX_RUN;
            for (int count = (data[at + 1] & 0xFF) >> 1; count > 0; count--) {
                if ((data[at] & HAS_ZEROS) != 0) {
                    header.zeros.set(taken, (data[mask + bit / 8] >> (bit % 8) & 1) != 0);
                    bit++;
                }
                header.slots[taken++] = slot++;
            }
        }
        return header;
    }

    /** Makes the fragments that the engine would. A list with no properties still skips over its schema's slots. */
    void write(ByteWriter out, int schemaSlots) {
        if (slots.length == 0) {
            out.littleEndian(Math.min(schemaSlots, MAX_RUN) | LAST, 2);
        }
        var mask = new BitSet();
        int maskBits = 0;
        for (int first = 0, nextSlot = 0; first < slots.length; ) {
            int skip = slots[first] - nextSlot;
            for (; skip > MAX_RUN; skip -= MAX_RUN) {
                out.littleEndian(MAX_RUN, 2);
            }
            int end = first + 1;
            while (end < slots.length && end - first < MAX_RUN && slots[end] == slots[end - 1] + 1) {
                end++;
            }
            boolean hasZeros = !zeros.get(first, end).isEmpty();
            for (int i = first; hasZeros && i < end; i++) {
                mask.set(maskBits++, zeros.get(i));
            }
            out.littleEndian(
                    skip | (hasZeros ? HAS_ZEROS : 0) | (end == slots.length ? LAST : 0) | (end - first) << COUNT_SHIFT,
                    2);
            nextSlot = slots[end - 1] + 1;
            first = end;
        }
        out.bytes(Arrays.copyOf(mask.toByteArray(), maskBytes(maskBits)));
    }

    boolean selectsTheSameAs(UnversionedHeader other) {
        return Arrays.equals(slots, other.slots) && zeros.equals(other.zeros);
    }

    private static int maskBytes(int bits) {
        return bits <= 16 ? (bits + 7) / 8 : (bits + 31) / 32 * 4;
    }
}
