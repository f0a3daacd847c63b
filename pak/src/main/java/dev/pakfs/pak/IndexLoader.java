package dev.pakfs.pak;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Limit;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches and decrypts a pak's indexes, and checks each against its SHA-1. */
final class IndexLoader {
    private final Storage file;
    private final PakFooter footer;
    private final KeyRing keys;
    private @Nullable AesKey key;

    /** {@code key} is null unless the right one is known already. */
    IndexLoader(Storage file, PakFooter footer, KeyRing keys, @Nullable AesKey key) {
        this.key = key;
        this.file = file;
        this.footer = footer;
        this.keys = keys;
    }

    /** The key that decrypted the primary index, if that is encrypted. */
    @Nullable
    AesKey key() {
        return key;
    }

    /** {@code number} counts the primary, path hash and directory indexes from 0. */
    ByteReader load(IndexPart part, int number) throws PakfsException {
        if (!part.endsBy(footer.position()) || (footer.indexEncrypted() && part.size() % Encryption.UNIT != 0)) {
            throw damaged("its index of " + part.size() + " bytes at byte " + part.offset() + " does not fit the file");
        }
        byte[] bytes = Limit.readIndex(file, part.offset(), part.size());
        if (footer.indexEncrypted()) {
            bytes = decrypt(bytes, part.hash(), footer.iv(number));
        } else if (!Arrays.equals(Sha1.of(bytes), part.hash())) {
            throw damaged("its index does not match its hash");
        }
        return new ByteReader(bytes, this::unknownLayout);
    }

    private byte[] decrypt(byte[] stored, byte[] hash, byte @Nullable [] iv) throws PakfsException {
        var aes = new Aes();
        boolean keyFits = key != null;
        for (AesKey candidate : key != null ? List.of(key) : keys.toTry(footer.keyGuid())) {
            var encryption = Encryption.of(candidate, iv);

            if (key != null || aes.startsWithString(encryption, stored)) {
                keyFits = true;
                byte[] plain = stored.clone();
                aes.decrypt(encryption, ByteBuffer.wrap(plain));
                if (Arrays.equals(Sha1.of(plain), hash)) {
                    key = candidate;
                    return plain;
                }
            }
        }
        throw keyFits
                ? damaged("the key fits, but its index does not match its hash")
                : keys.noneFits(file.name(), footer.keyGuid());
    }

    private PakfsException damaged(String problem) {
        long stray = file.size() - footer.end();
        return PakfsException.damaged(
                file.name(),
                stray == 0
                        ? problem
                        : "the pak magic is at byte "
                                + (footer.position() + PakFooter.bytesBeforeMagic(footer.version())) + " and " + stray
                                + " bytes follow that footer, but " + problem);
    }

    PakfsException unknownLayout(String problem) {
        return PakFooter.foreignLayout(
                file.name(), "its index matches its hash, but the layout is not supported (" + problem + ")");
    }
}
