package dev.pakfs.asset.header;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** The engine's old checksums of text, which a legacy header stores. No reader checks them. */
final class EngineCrc {
    private static final int POLYNOMIAL = 0x04C11DB7;
    private static final int[] TABLE =
            IntStream.range(0, 256).map(EngineCrc::tableEntry).toArray();

    private EngineCrc() {}

    /** The two hashes after a name: in the low half one that ignores case, and in the high half one that does not. */
    static int ofName(String name) {
        int caseless = 0;
        for (byte each : NameBatch.encode(upperCase(name))) {
            // The engine shifts the wrong way for this table.
            caseless = (caseless >>> 8) ^ TABLE[(caseless ^ each) & 0xFF];
        }
        var wide = new ByteWriter();
        name.chars().forEach(wide::i32);
        var exact = new CRC32();
        exact.update(wide.toArray());
        return (caseless & 0xFFFF) | (int) exact.getValue() << 16;
    }

    /** The summary's package source, which the cooker derives from the last part of the package's name. */
    static int ofPackageSource(String packageName) {
        int crc = -1;
        for (byte each : upperCase(packageName.substring(packageName.lastIndexOf('/') + 1))
                .getBytes(UTF_16LE)) {
            crc = (crc << 8) ^ TABLE[((crc >>> 24) ^ each) & 0xFF];
        }
        return ~crc;
    }

    private static int tableEntry(int index) {
        int entry = index << 24;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            entry = entry < 0 ? (entry << 1) ^ POLYNOMIAL : entry << 1;
        }
        return entry;
    }

    /** The engine changes only the letters of ASCII. */
    private static String upperCase(String text) {
        var upper = new StringBuilder();
        text.chars().forEach(c -> upper.append((char) (c < 0x80 ? Character.toUpperCase(c) : c)));
        return upper.toString();
    }
}
