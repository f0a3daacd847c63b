package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.BLOCKS;
import static dev.pakfs.pak.PakVersion.Feature.DELETE_RECORDS;
import static dev.pakfs.pak.PakVersion.Feature.NO_TIMESTAMPS;
import static dev.pakfs.pak.PakVersion.Feature.RELATIVE_BLOCKS;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import org.jspecify.annotations.Nullable;

/**
 * Where one file is stored, in the full form or in the encoded one of later indexes.
 *
 * @param offset of the header that precedes the payload
 * @param hash null in the encoded form, where only the header has it
 * @param blockBounds the start and end of each block, counted from {@code offset} whatever the version
 */
@SuppressWarnings("ArrayRecordComponent")
record PakEntry(
        long offset,
        long storedSize,
        long size,
        int method,
        byte @Nullable [] hash,
        long[] blockBounds,
        int flags,
        int blockSize,
        byte @Nullable [] iv) {

    static final int ENCRYPTED = 1;
    static final int DELETED = 2;
    static final int MIN_BYTES = 48;
    /** Where the hash lies in a full entry from version 8b on. */
    static final int HASH_FIELD = 28;

    static final PakEntry DELETE_RECORD = new PakEntry(0, 0, 0, 0, null, new long[0], DELETED, 0, null);

    private static final int BLOCK_SIZE_UNIT = 2048;
    private static final int EXPLICIT_BLOCK_SIZE = 63;
    private static final int MAX_ENCODED_BLOCKS = 0xFFFF;
    private static final int SHORT_STORED_SIZE = 1 << 29;
    private static final int SHORT_SIZE = 1 << 30;
    private static final int SHORT_OFFSET = 1 << 31;

    static long headerSize(PakVersion version, boolean compressed, int blockCount) {
        if (!version.has(BLOCKS)) {
            return version.has(NO_TIMESTAMPS) ? MIN_BYTES : MIN_BYTES + 8;
        }
        return (version == PakVersion.V8A ? 50 : 53) + (compressed ? 4 + 16L * blockCount : 0);
    }

    long headerSize(PakVersion version) {
        return headerSize(version, method != 0, blockCount());
    }

    int blockCount() {
        return blockBounds.length / 2;
    }

    boolean isEncrypted() {
        return (flags & ENCRYPTED) != 0;
    }

    boolean isDeleted() {
        return (flags & DELETED) != 0;
    }

    PakEntry withIv(byte[] value) {
        return new PakEntry(offset, storedSize, size, method, hash, blockBounds, flags, blockSize, value);
    }

    static PakEntry read(ByteReader in, PakVersion version) throws PakfsException {
        return read(in, version, false);
    }

    /** With {@code emptyFilesCountBlocks} an empty file has a block count although it is not compressed, as repak writes. */
    static PakEntry read(ByteReader in, PakVersion version, boolean emptyFilesCountBlocks) throws PakfsException {
        long offset = in.i64();
        long storedSize = in.i64();
        long size = in.i64();
        int method = version == PakVersion.V8A ? in.u8() : in.i32();
        in.skip(version.has(NO_TIMESTAMPS) ? 0 : 8);
        byte[] hash = in.bytes(Sha1.BYTES);
        if (!version.has(BLOCKS)) {
            return new PakEntry(offset, storedSize, size, method, hash, new long[0], 0, 0, null);
        }
        if (emptyFilesCountBlocks && method == 0 && size == 0 && storedSize == 0 && in.i32() != 0) {
            throw in.fail("an empty file has blocks");
        }
        long[] edges = new long[method == 0 ? 0 : 2 * in.count(16)];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = in.i64() - (version.has(RELATIVE_BLOCKS) ? 0 : offset);
        }
        int flags = in.u8() & (version.has(DELETE_RECORDS) ? ENCRYPTED | DELETED : ENCRYPTED);
        return new PakEntry(offset, storedSize, size, method, hash, edges, flags, in.i32(), null);
    }

    /** The header in front of the payload says 0 for its own offset. */
    void write(ByteWriter out, PakVersion version, boolean asHeader) {
        out.i64(asHeader ? 0 : offset).i64(storedSize).i64(size);
        out.littleEndian(method, version == PakVersion.V8A ? 1 : 4);
        out.zeros(version.has(NO_TIMESTAMPS) ? 0 : 8);
        out.bytes(hash == null ? new byte[Sha1.BYTES] : hash);
        if (version.has(BLOCKS)) {
            if (method != 0) {
                out.i32(blockCount());
                for (long edge : blockBounds) {
                    out.i64(edge + (version.has(RELATIVE_BLOCKS) ? 0 : offset));
                }
            }
            out.u8(flags).i32(blockSize);
        }
    }

    static PakEntry readEncoded(ByteReader in, PakFooter footer) throws PakfsException {
        int bits = in.i32();
        int count = bits >>> 6 & MAX_ENCODED_BLOCKS;
        boolean encrypted = (bits >>> 22 & 1) != 0;
        int method = bits >>> 23 & 63;
        int blockSize = (bits & 63) == EXPLICIT_BLOCK_SIZE ? in.i32() : (bits & 63) * BLOCK_SIZE_UNIT;
        long offset = (bits & SHORT_OFFSET) != 0 ? in.u32() : in.i64();
        long size = (bits & SHORT_SIZE) != 0 ? in.u32() : in.i64();
        byte[] iv = encrypted && footer.cipher() == CipherMode.CTR ? in.bytes(Encryption.IV_BYTES) : null;
        long storedSize = method == 0 ? size : (bits & SHORT_STORED_SIZE) != 0 ? in.u32() : in.i64();
        boolean hasBlockLengths = count > 1 || encrypted;
        int lengths = in.skip(method != 0 && hasBlockLengths ? 4L * count : 0);
        long[] edges = new long[method == 0 ? 0 : 2 * count];
        long start = headerSize(footer.version(), true, count);
        for (int i = 0; i < edges.length; i += 2) {
            long length =
                    hasBlockLengths ? Integer.toUnsignedLong(ByteReader.i32(in.data(), lengths + 2 * i)) : storedSize;
            edges[i] = start;
            edges[i + 1] = start + length;
            start += encrypted ? Encryption.padded(length) : length;
        }
        return new PakEntry(offset, storedSize, size, method, null, edges, encrypted ? ENCRYPTED : 0, blockSize, iv);
    }

    /** The length of an encoded entry, which its first four bytes decide. */
    static int encodedLength(int bits, PakFooter footer) {
        int count = bits >>> 6 & MAX_ENCODED_BLOCKS;
        boolean encrypted = (bits >>> 22 & 1) != 0;
        int length = 4
                + ((bits & 63) == EXPLICIT_BLOCK_SIZE ? 4 : 0)
                + ((bits & SHORT_OFFSET) != 0 ? 4 : 8)
                + ((bits & SHORT_SIZE) != 0 ? 4 : 8);
        length += encrypted && footer.cipher() == CipherMode.CTR ? Encryption.IV_BYTES : 0;
        if ((bits >>> 23 & 63) != 0) {
            length += ((bits & SHORT_STORED_SIZE) != 0 ? 4 : 8) + (count > 1 || encrypted ? 4 * count : 0);
        }
        return length;
    }

    boolean isEncodable() {
        return blockCount() <= MAX_ENCODED_BLOCKS;
    }

    /** Even a single block gets the pak's block size, the one form that all engines read alike. */
    void writeEncoded(ByteWriter out, int pakBlockSize) {
        int storedBlockSize = method == 0 ? 0 : pakBlockSize;
        int units = storedBlockSize % BLOCK_SIZE_UNIT == 0
                ? Math.min(storedBlockSize / BLOCK_SIZE_UNIT, EXPLICIT_BLOCK_SIZE)
                : EXPLICIT_BLOCK_SIZE;
        out.i32(units
                | blockCount() << 6
                | (flags & ENCRYPTED) << 22
                | method << 23
                | (width(storedSize) == 4 ? SHORT_STORED_SIZE : 0)
                | (width(size) == 4 ? SHORT_SIZE : 0)
                | (width(offset) == 4 ? SHORT_OFFSET : 0));
        if (units == EXPLICIT_BLOCK_SIZE) {
            out.i32(storedBlockSize);
        }
        out.littleEndian(offset, width(offset)).littleEndian(size, width(size));
        if (iv != null) {
            out.bytes(iv);
        }
        if (method != 0) {
            out.littleEndian(storedSize, width(storedSize));
        }
        for (int i = 0; (blockCount() > 1 || isEncrypted()) && i < blockBounds.length; i += 2) {
            out.i32((int) (blockBounds[i + 1] - blockBounds[i]));
        }
    }

    private static int width(long value) {
        return value >>> 32 == 0 ? 4 : 8;
    }
}
