package dev.pakfs.vfs.write;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the writers of all formats are told.
 *
 * @param mountPoint as stored, such as {@code ../../../}; entries' paths are relative to it
 * @param key null if and only if the cipher is none
 * @param alignment the boundary in bytes that files are padded to, or 1 for none
 * @param signing null for an unsigned container
 */
public record WriteOptions(
        String mountPoint,
        Compressor compressor,
        int blockSize,
        CipherMode cipher,
        @Nullable AesKey key,
        KeyGuid keyGuid,
        long alignment,
        @Nullable Signing signing) {

    public static final WriteOptions DEFAULT = new WriteOptions(
            "../../../", Compressor.of(Codec.NONE), 1 << 16, CipherMode.NONE, null, KeyGuid.DEFAULT, 1, null);

    public WriteOptions {
        if (blockSize < 1 || blockSize >= 1 << 24 || (key == null) != (cipher == CipherMode.NONE)) {
            throw new IllegalArgumentException(
                    "a block size from 1 byte to 16 MiB, and a key with a cipher, are needed");
        }
    }

    public WriteOptions withMountPoint(String value) {
        return new WriteOptions(value, compressor, blockSize, cipher, key, keyGuid, alignment, signing);
    }

    public WriteOptions withCompressor(Compressor value) {
        return new WriteOptions(mountPoint, value, blockSize, cipher, key, keyGuid, alignment, signing);
    }

    public WriteOptions withCodec(Codec codec) {
        return withCompressor(Compressor.of(codec));
    }

    public WriteOptions withBlockSize(int value) {
        return new WriteOptions(mountPoint, compressor, value, cipher, key, keyGuid, alignment, signing);
    }

    public WriteOptions withKey(CipherMode mode, AesKey value, KeyGuid guid) {
        return new WriteOptions(mountPoint, compressor, blockSize, mode, value, guid, alignment, signing);
    }

    public WriteOptions withShipping(long boundary, @Nullable Signing signer) {
        return new WriteOptions(mountPoint, compressor, blockSize, cipher, key, keyGuid, boundary, signer);
    }

    /** The hash that gives the IVs under AES-CTR, and null otherwise. */
    public @Nullable KeyedHash ivs() {
        return cipher == CipherMode.CTR && key != null ? KeyedHash.forIvs(key) : null;
    }

    /** The codecs that were used or, if nothing shrank, the one that was tried: a later patch follows it. */
    public List<Codec> codecsToName(List<Codec> used) {
        return used.isEmpty() && compressor.codec() != Codec.NONE ? List.of(compressor.codec()) : used;
    }
}
