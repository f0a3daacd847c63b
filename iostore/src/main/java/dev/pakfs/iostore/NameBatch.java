package dev.pakfs.iostore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table of names, as container headers, packages and the script objects store one.
 *
 * @param storedHashes of the first names, as a file had them. The writers compute those of the others.
 */
@SuppressWarnings("ArrayRecordComponent")
public record NameBatch(List<String> names, long[] storedHashes) {
    /** The number that follows a batch's sizes, and by which one can be recognised. */
    public static final long ALGORITHM = 0xC1640000L;

    /** The engine's own bound. Every row that refers to a name may get a copy of it. */
    private static final int MAX_LENGTH = 1024;

    private static final int WIDE = 0x80;
    // The top two bits say which table is meant, and the context says that too.
    private static final int INDEX_MASK = 0x3FFF_FFFF;
    private static final Pattern NUMBERED = Pattern.compile("(.+)_(0|[1-9]\\d{0,9})");

    public NameBatch(List<String> names) {
        this(names, new long[0]);
    }

    /** Reads the form of UE5: all hashes, then all lengths, then all strings. */
    public static NameBatch read(ByteReader in) throws PakfsException {
        long[] hashes = new long[in.count(10)];
        List<String> names = new ArrayList<>(hashes.length);
        in.skip(hashes.length == 0 ? 0 : Integer.BYTES + Long.BYTES);
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = in.i64();
        }
        int lengths = in.skip(2L * hashes.length);
        for (int i = 0; i < hashes.length; i++) {
            names.add(readText(in, in.data()[lengths + 2 * i], in.data()[lengths + 2 * i + 1]));
        }
        return new NameBatch(names, hashes);
    }

    /** Writes the form of UE5. */
    public void write(ByteWriter out) {
        out.i32(names.size());
        if (!names.isEmpty()) {
            out.i32(names.stream().mapToInt(name -> encode(name).length).sum()).bytes(splitHashes());
            names.forEach(name -> writeLength(out, name));
            names.forEach(name -> out.bytes(encode(name)));
        }
    }

    /** Reads the names of UE4's form: each length before its string, and a wide string at an even offset. */
    public static NameBatch readSplit(ByteReader in, int size) throws PakfsException {
        var blob = new ByteReader(in.bytes(size), in::fail);
        List<String> names = new ArrayList<>();
        while (blob.remaining() > 0) {
            int high = blob.u8();
            int low = blob.u8();
            blob.skip((high & WIDE) == 0 ? 0 : blob.position() & 1);
            names.add(readText(blob, high, low));
        }
        return new NameBatch(names);
    }

    /** The names of UE4's form. */
    public byte[] splitNames() {
        var out = new ByteWriter();
        for (String name : names) {
            writeLength(out, name);
            out.zeros(isWide(name) ? out.size() & 1 : 0).bytes(encode(name));
        }
        return out.toArray();
    }

    /** The algorithm and the hashes, which UE4 stores apart from the names. */
    public byte[] splitHashes() {
        var out = new ByteWriter().i64(ALGORITHM);
        for (int i = 0; i < names.size(); i++) {
            out.i64(i < storedHashes.length ? storedHashes[i] : CityHash.of(encode(Names.fold(names.get(i)))));
        }
        return out.toArray();
    }

    /** A name with the number that the engine splits off its end. */
    public static String numbered(String name, int number) {
        return number == 0 ? name : name + "_" + (Integer.toUnsignedLong(number) - 1);
    }

    /** The number that is stored for a name: 8 for {@code Tree_7}, and 0 for {@code Tree} or {@code Tree_07}. */
    public static int numberOf(String name) {
        Matcher split = NUMBERED.matcher(name);
        long number = split.matches() ? Long.parseLong(split.group(2)) + 1 : 0;
        return number <= Integer.MAX_VALUE ? (int) number : 0;
    }

    /** A name without the end that {@link #numberOf} stands for. */
    public static String baseOf(String name) {
        return numberOf(name) == 0 ? name : name.substring(0, name.lastIndexOf('_'));
    }

    /** A name's bytes: one for each character if all are ASCII, and otherwise UTF-16. */
    public static byte[] encode(String name) {
        return name.getBytes(isWide(name) ? UTF_16LE : ISO_8859_1);
    }

    /** Reads a reference into this table. */
    public String reference(ByteReader in) throws PakfsException {
        return text(in.i32(), in.i32(), in);
    }

    /** The name that a reference stands for. {@code in} words the failure. */
    public String text(int storedIndex, int number, ByteReader in) throws PakfsException {
        int index = storedIndex & INDEX_MASK;
        if (index >= names.size()) {
            throw in.fail("it refers to name " + index + " of " + names.size());
        }
        if (names.get(index).length() > MAX_LENGTH) {
            throw in.fail("a name has over " + MAX_LENGTH + " characters");
        }
        return numbered(names.get(index), number);
    }

    private static String readText(ByteReader in, int high, int low) throws PakfsException {
        boolean wide = (high & WIDE) != 0;
        int length = ((high & 0x7F) << 8 | (low & 0xFF)) * (wide ? 2 : 1);
        return new String(in.data(), in.skip(length), length, wide ? UTF_16LE : ISO_8859_1);
    }

    private static void writeLength(ByteWriter out, String name) {
        out.bigEndian(name.length() | (isWide(name) ? WIDE << 8 : 0), 2);
    }

    private static boolean isWide(String name) {
        return name.chars().anyMatch(c -> c > 0x7F);
    }
}
