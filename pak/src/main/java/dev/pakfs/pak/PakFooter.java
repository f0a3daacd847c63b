package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.BLOCKS;
import static dev.pakfs.pak.PakVersion.Feature.CIPHER_CHOICE;
import static dev.pakfs.pak.PakVersion.Feature.INDEX_ENCRYPTION;
import static dev.pakfs.pak.PakVersion.Feature.KEY_GUID;
import static dev.pakfs.pak.PakVersion.Feature.NAMED_CODECS;
import static dev.pakfs.pak.PakVersion.Feature.PAKCHUNK_INDEX;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of a pak (FPakInfo), which says where the index is.
 *
 * @param position where it starts, and so where all other data must end
 * @param codecs the named slots; an unused one has an empty name
 * @param cipher what encrypted parts use; it is set even if nothing is encrypted
 * @param ivs under AES-CTR, those of the primary, path hash and directory indexes
 */
record PakFooter(
        long position,
        PakVersion version,
        KeyGuid keyGuid,
        boolean indexEncrypted,
        IndexPart index,
        List<Codec> codecs,
        CipherMode cipher,
        List<byte[]> ivs) {

    static final int MAGIC = 0x5A6F12E1;
    static final int INDEX_COUNT = 3;
    /** Before codecs had names, bit i of an entry's method meant the codec at place i. */
    static final List<Codec> FLAG_CODECS = List.of(Codec.ZLIB, Codec.GZIP, Codec.OODLE);

    private static final int CODEC_SLOT = 32;

    /** The footer's bytes before its magic number. */
    static int bytesBeforeMagic(PakVersion version) {
        return (version.has(KEY_GUID) ? 16 : 0) + (version.has(INDEX_ENCRYPTION) ? 1 : 0);
    }

    /** The footer's bytes from its magic number on. */
    static int bytesFromMagic(PakVersion version) {
        return 44
                + (version == PakVersion.V9 ? 1 : 0)
                + version.codecSlots() * CODEC_SLOT
                + (version.has(PAKCHUNK_INDEX) ? 4 : 0)
                + (version.has(CIPHER_CHOICE) ? 1 + INDEX_COUNT * Encryption.IV_BYTES : 0);
    }

    static PakFooter read(ByteReader in, long position, PakVersion version, String name) throws PakfsException {
        KeyGuid keyGuid = version.has(KEY_GUID) ? KeyGuid.read(in) : KeyGuid.DEFAULT;
        int indexEncrypted = version.has(INDEX_ENCRYPTION) ? in.u8() : 0;
        if (indexEncrypted > 1) {
            throw in.fail("the encryption flag has the value " + indexEncrypted);
        }
        in.skip(8);
        IndexPart index = IndexPart.read(in);
        if (version == PakVersion.V9 && in.u8() != 0) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    name,
                    "a frozen index (UE 4.25) is not supported",
                    "Package the game without freezing its index, or extract the pak with the UnrealPak of 4.25");
        }
        List<Codec> codecs = new ArrayList<>();
        for (int i = 0; i < version.codecSlots(); i++) {
            codecs.add(Codec.named(in.padded(CODEC_SLOT)));
        }
        in.skip(version.has(PAKCHUNK_INDEX) ? 4 : 0);
        int cipherNumber = version.has(CIPHER_CHOICE) ? in.u8() : CipherMode.ECB.number();
        CipherMode cipher = CipherMode.numbered(cipherNumber)
                .orElseThrow(() -> PakfsException.unsupported(name, "cipher " + cipherNumber + " is not supported"));
        List<byte[]> ivs = new ArrayList<>();
        while (cipher == CipherMode.CTR && ivs.size() < INDEX_COUNT) {
            ivs.add(in.bytes(Encryption.IV_BYTES));
        }
        return new PakFooter(position, version, keyGuid, indexEncrypted == 1, index, codecs, cipher, ivs);
    }

    /** The failure for a pak that no stock engine wrote, where a newer pakfs would not help. */
    static PakfsException foreignLayout(String name, String problem) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                name,
                problem,
                "The game has its own layout: extract it with a tool made for that game");
    }

    void write(ByteWriter out) {
        if (version.has(KEY_GUID)) {
            keyGuid.write(out);
        }
        if (version.has(INDEX_ENCRYPTION)) {
            out.u8(indexEncrypted ? 1 : 0);
        }
        index.write(out.i32(MAGIC).i32(version.number()));
        out.zeros(version == PakVersion.V9 ? 1 : 0);
        for (int i = 0; i < version.codecSlots(); i++) {
            out.padded(i < codecs.size() ? codecs.get(i).name() : "", CODEC_SLOT);
        }
        if (version.has(PAKCHUNK_INDEX)) {
            out.i32(-1);
        }
        if (version.has(CIPHER_CHOICE)) {
            out.u8(cipher.number());
            ivs.forEach(out::bytes);
            out.zeros((INDEX_COUNT - ivs.size()) * Encryption.IV_BYTES);
        }
    }

    long end() {
        return position + bytesBeforeMagic(version) + bytesFromMagic(version);
    }

    byte @Nullable [] iv(int index) {
        return ivs.isEmpty() ? null : ivs.get(index);
    }

    /** What an entry's method field means: a slot from version 8 on, and flags before. */
    Codec codec(int method) {
        if (method == 0) {
            return Codec.NONE;
        } else if (version.has(NAMED_CODECS)) {
            if (method > 0
                    && method <= codecs.size()
                    && !codecs.get(method - 1).name().isEmpty()) {
                return codecs.get(method - 1);
            }
        } else if (version.has(BLOCKS) && (method & 7) != 0) {
            return FLAG_CODECS.get(Integer.numberOfTrailingZeros(method));
        }
        return Codec.named("number " + Integer.toUnsignedString(method));
    }
}
