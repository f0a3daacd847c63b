package dev.pakfs.pak;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the key for a pak whose index is plain. Its hashes cover the encrypted bytes, so a key can only be judged by
 * what it gives: a block that decodes, the padding that the engine writes, or bytes that are not noise.
 */
final class KeySearch {
    private static final int ENTRIES_TO_TRY = 32;
    private static final int SAMPLE = 4096;
    private static final int MIN_PADDING_TO_JUDGE = 6;

    private final Storage file;
    private final PakFooter footer;
    private final EntryTable entries;
    private final OpenContext context;
    private final Aes aes = new Aes();
    // Whether some entry that the right key would surely, or probably, have passed has failed.
    private boolean wrongKeyProven;
    private boolean wrongKeyLikely;

    /** The key is null if none fits. */
    record Result(@Nullable AesKey key, boolean confirmed) {}

    KeySearch(Storage file, PakFooter footer, EntryTable entries, OpenContext context) {
        this.file = file;
        this.footer = footer;
        this.entries = entries;
        this.context = context;
    }

    Result run() {
        KeyRing keys = context.keys();
        int entry = entries.nextEncrypted(0);
        for (int tried = 0; entry >= 0 && tried < ENTRIES_TO_TRY; entry = entries.nextEncrypted(entry + 1)) {
            if (entries.size(entry) > 0) {
                tried++;
                for (AesKey key : keys.toTry(footer.keyGuid())) {
                    if (confirms(entries.get(entry), key)) {
                        return new Result(key, true);
                    }
                }
            }
        }
        // Odd padding only suggests a wrong key, and naming the key by its GUID overrules that.
        boolean refuted = wrongKeyProven
                || (wrongKeyLikely && keys.givenFor(footer.keyGuid()).isEmpty());
        return new Result(refuted ? null : keys.presumed(footer.keyGuid()).orElse(null), false);
    }

    private boolean confirms(PakEntry entry, AesKey key) {
        try {
            var payload = new Payload(file, footer, entry, key);
            if (entry.method() != 0) {
                try (Content content = payload.open(context.dispatcher())) {
                    content.bytes(0, 1);
                    return true;
                }
            }
            var encryption = Encryption.of(key, entry.iv());
            byte[] first = decrypt(payload, encryption, 0, (int) Math.min(entry.size(), SAMPLE));
            return !looksRandom(first) || hasKnownPadding(payload, encryption, first);
        } catch (PakfsException e) {
            wrongKeyProven |= e.kind() == PakfsException.Kind.DAMAGED;
            wrongKeyLikely = true;
            return false;
        }
    }

    private byte[] decrypt(Payload payload, Encryption encryption, long from, int length) throws PakfsException {
        byte[] bytes = file.bytes(payload.start() + from, Encryption.padded(length));
        aes.decrypt(encryption.advancedBy(from), ByteBuffer.wrap(bytes));
        return bytes;
    }

    private boolean hasKnownPadding(Payload payload, Encryption encryption, byte[] first) throws PakfsException {
        int used = (int) (payload.size() % Encryption.UNIT);
        if (used == 0 || Encryption.UNIT - used < MIN_PADDING_TO_JUDGE) {
            return false;
        }
        wrongKeyLikely = true;
        byte[] last = decrypt(payload, encryption, payload.size() - used, used);
        boolean zeros = true;
        boolean repeats = true;
        for (int i = used; i < Encryption.UNIT; i++) {
            zeros &= last[i] == 0;
            repeats &= last[i] == first[(int) ((i - used) % payload.size())];
        }
        return zeros || repeats;
    }

    /** Counts the pairs of equal bytes. Repeated units count once, since ECB keeps them equal under any key. */
    private static boolean looksRandom(byte[] sample) {
        Set<ByteBuffer> units = new HashSet<>();
        int[] counts = new int[256];
        long pairs = 0;
        for (int at = 0; at < sample.length; at += Encryption.UNIT) {
            if (units.add(ByteBuffer.wrap(sample, at, Encryption.UNIT))) {
                for (int i = at; i < at + Encryption.UNIT; i++) {
                    pairs += counts[sample[i] & 0xFF]++;
                }
            }
        }
        double length = (double) units.size() * Encryption.UNIT;
        double expected = length * (length - 1) / 512;
        return pairs <= expected + 12 * Math.sqrt(expected) + 12;
    }
}
