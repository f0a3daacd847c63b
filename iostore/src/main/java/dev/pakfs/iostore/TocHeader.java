package dev.pakfs.iostore;

import static dev.pakfs.iostore.TocVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.iostore.TocVersion.Feature.DIRECTORY_INDEX;
import static dev.pakfs.iostore.TocVersion.Feature.HASH_OVERFLOW;
import static dev.pakfs.iostore.TocVersion.Feature.PARTITIONS;
import static dev.pakfs.iostore.TocVersion.Feature.PERFECT_HASH;
import static dev.pakfs.iostore.TocVersion.Feature.SOURCE_HASHES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.KeyGuid;

/**
 * The first 144 bytes of a {@code .utoc}. Counts are unsigned, and nothing here has been compared with the file's size.
 *
 * @param partitionSize unsigned; all ones if there is one partition
 */
record TocHeader(
        TocVersion version,
        long chunkCount,
        long blockCount,
        long codecCount,
        int blockSize,
        long directorySize,
        long partitionCount,
        long containerId,
        KeyGuid keyGuid,
        int flags,
        CipherMode cipher,
        long seedCount,
        long partitionSize,
        long overflowCount,
        long ivCount) {

    static final int BYTES = 144;
    static final int CODEC_SLOT = 32;
    static final long UNLIMITED = -1;

    static final int COMPRESSED = 1;
    static final int ENCRYPTED = 2;
    static final int SIGNED = 4;
    static final int INDEXED = 8;
    static final int ON_DEMAND = 16;

    private static final String MAGIC = "-==--==--==--==-";

    static TocHeader read(Storage file) throws PakfsException {
        String name = file.name();
        byte[] bytes = file.bytes(0, (int) Math.min(file.size(), BYTES));
        checkMagic(new String(bytes, ISO_8859_1), name);
        var in = new ByteReader(bytes, problem -> PakfsException.damaged(name, "bad header: " + problem));
        int number = in.seek(MAGIC.length()).i32() & 0xFF;
        if (number < 1 || number > TocVersion.NEWEST) {
            throw PakfsException.unsupported(
                    name, "TOC version " + number + " is not supported, only 1 to " + TocVersion.NEWEST);
        }
        var version = new TocVersion(number);
        expect(in, BYTES, "a header");
        long chunkCount = in.u32();
        long blockCount = in.u32();
        expect(in, BlockEntry.BYTES, "a block entry");
        long codecCount = in.u32();
        if (in.i32() != CODEC_SLOT && codecCount > 0) {
            throw in.fail("a method's name does not take " + CODEC_SLOT + " bytes");
        }
        int blockSize = in.i32();
        long directorySize = since(version, DIRECTORY_INDEX, in.u32());
        long partitionCount = Math.max(1, since(version, PARTITIONS, in.u32()));
        long containerId = in.i64();
        KeyGuid keyGuid = KeyGuid.read(in);
        int flags = in.u8();
        CipherMode cipher = cipher(version, flags, in.u8(), name);
        in.skip(2);
        long seedCount = since(version, PERFECT_HASH, in.u32());
        long partitionSize = in.i64();
        // Mod tools leave the size of a single partition at 0.
        boolean onePartition = !version.has(PARTITIONS) || (partitionSize == 0 && partitionCount == 1);
        long overflowCount = since(version, HASH_OVERFLOW, in.u32());
        if (since(version, SOURCE_HASHES, in.u32()) != 0) {
            throw PakfsException.unsupported(name, "a TOC with source hashes is not supported");
        }
        long ivCount = since(version, CIPHER_CHOICE, in.u32());
        var header = new TocHeader(
                version,
                chunkCount,
                blockCount,
                codecCount,
                blockSize,
                directorySize,
                partitionCount,
                containerId,
                keyGuid,
                flags,
                cipher,
                seedCount,
                onePartition ? UNLIMITED : partitionSize,
                overflowCount,
                ivCount);
        header.check(in);

        return header;
    }

    void write(ByteWriter out) {
        out.bytes(MAGIC.getBytes(ISO_8859_1)).i32(version.number()).i32(BYTES);
        out.i32((int) chunkCount).i32((int) blockCount).i32(BlockEntry.BYTES);
        out.i32((int) codecCount).i32(CODEC_SLOT).i32(blockSize).i32((int) directorySize);
        out.i32((int) since(version, PARTITIONS, partitionCount)).i64(containerId);
        keyGuid.write(out);
        out.u8(flags).u8((int) since(version, CIPHER_CHOICE, cipher.number())).zeros(2);
        out.i32((int) seedCount).i64(since(version, PARTITIONS, partitionSize)).i32((int) overflowCount);
        out.i32(0).i32((int) ivCount).zeros(36);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private void check(ByteReader in) throws PakfsException {
        if (blockCount > 0 && (blockSize < 1 || blockSize >= 1 << 24)) {
            throw in.fail("the block size is " + Integer.toUnsignedString(blockSize));
        } else if (codecCount > 255 || (partitionSize == 0 && blockCount > 0)) {
            throw in.fail("the count of methods or the partition size is impossible");
        } else if (cipher == CipherMode.CTR && ivCount != blockCount + (has(INDEXED) ? 1 : 0)) {
            throw in.fail("there are " + ivCount + " IVs for " + blockCount + " blocks");
        }
    }

    private static void checkMagic(String start, String name) throws PakfsException {
        if (start.startsWith("dnamedno") || start.startsWith("UE ON-DEMAND TOC")) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    name,
                    "it is a catalogue of content that the game downloads, and holds no data",
                    "Leave it out");
        } else if (start.isEmpty()) {
            throw PakfsException.damaged(name, "the file is empty");
        } else if (!start.startsWith(MAGIC) && !MAGIC.startsWith(start)) {
            throw PakfsException.damaged(name, "it is not an IoStore table of contents");
        } else if (start.length() < BYTES) {
            throw PakfsException.damaged(name, "it is cut short inside its header");
        }
    }

    private static CipherMode cipher(TocVersion version, int flags, int number, String name) throws PakfsException {
        boolean encrypted = (flags & ENCRYPTED) != 0;
        if (!version.has(CIPHER_CHOICE)) {
            return encrypted ? CipherMode.ECB : CipherMode.NONE;
        }
        CipherMode cipher = CipherMode.numbered(number)
                .orElseThrow(() -> PakfsException.unsupported(name, "cipher " + number + " is not supported"));
        if (encrypted == (cipher == CipherMode.NONE)) {
            throw PakfsException.damaged(name, "bad header: its cipher contradicts its flags");
        }
        return cipher;
    }

    private static void expect(ByteReader in, int size, String what) throws PakfsException {
        int found = in.i32();
        if (found != size) {
            throw in.fail(what + " takes " + size + " bytes, not " + found)
                    .or("use a tool made for the game if it has its own layout");
        }
    }

    /** A field is 0 in the versions before its own. */
    private static long since(TocVersion version, TocVersion.Feature feature, long value) {
        return version.has(feature) ? value : 0;
    }
}
