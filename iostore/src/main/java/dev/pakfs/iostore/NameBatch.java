package dev.pakfs.iostore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/** A table of names, as container headers, Zen packages and the script objects store one. */
public record NameBatch(List<String> names) {
    /** The number that follows a batch's sizes, and by which one can be recognised. */
    public static final long ALGORITHM = 0xC1640000L;

    /** The engine's own bound. Every row that refers to a name may get a copy of it. */
    private static final int MAX_LENGTH = 1024;

    private static final int WIDE = 0x80;
    // The top two bits say which table is meant, and the context says that too.
    private static final int INDEX_MASK = 0x3FFF_FFFF;

    /** The form of UE5: all hashes, then all lengths, then all strings. */
    public static NameBatch read(ByteReader in) throws PakfsException {
        int count = in.count(10);
        List<String> names = new ArrayList<>(count);
        if (count > 0) {
            in.skip(4 + 8 + 8L * count);
            int lengths = in.skip(2L * count);
            for (int i = 0; i < count; i++) {
                names.add(text(in, in.data()[lengths + 2 * i], in.data()[lengths + 2 * i + 1]));
            }
        }
        return new NameBatch(names);
    }

    /** The form of UE4: each length before its string, and a wide string at an even offset. */
    public static NameBatch readSplit(ByteReader in, int size) throws PakfsException {
        var blob = new ByteReader(in.bytes(size), in::fail);
        List<String> names = new ArrayList<>();
        while (blob.remaining() > 0) {
            int high = blob.u8();
            int low = blob.u8();
            blob.skip((high & WIDE) == 0 ? 0 : blob.position() & 1);
            names.add(text(blob, high, low));
        }
        return new NameBatch(names);
    }

    /** A name with the number that the engine splits off its end. */
    public static String numbered(String name, int number) {
        return number == 0 ? name : name + "_" + (Integer.toUnsignedLong(number) - 1);
    }

    /** Reads a reference into this table. */
    public String reference(ByteReader in) throws PakfsException {
        int index = in.i32() & INDEX_MASK;
        if (index >= names.size()) {
            throw in.fail("it refers to name " + index + " of " + names.size());
        }
        if (names.get(index).length() > MAX_LENGTH) {
            throw in.fail("a name has over " + MAX_LENGTH + " characters");
        }
        return numbered(names.get(index), in.i32());
    }

    private static String text(ByteReader in, int high, int low) throws PakfsException {
        boolean wide = (high & WIDE) != 0;
        int length = ((high & 0x7F) << 8 | (low & 0xFF)) * (wide ? 2 : 1);
        return new String(in.data(), in.skip(length), length, wide ? UTF_16LE : ISO_8859_1);
    }
}
