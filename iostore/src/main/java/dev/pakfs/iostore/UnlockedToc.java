package dev.pakfs.iostore;

import dev.pakfs.codec.Aes;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.OpenContext;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the key of an encrypted container and, with it, its directory. A key is right if the directory index parses;
 * where there is none that does, if a chunk decodes to its hash.
 *
 * @param key null if the container is plain
 */
record UnlockedToc(@Nullable AesKey key, boolean confirmed, DirectoryIndex directory) {
    private static final int CHUNKS_TO_TRY = 4;

    static UnlockedToc of(Toc toc, Partitions partitions, OpenContext context) throws PakfsException {
        String name = toc.name();
        byte[] index = toc.directoryIndex();
        if (toc.header().cipher() == CipherMode.NONE) {
            return new UnlockedToc(null, true, DirectoryIndex.read(index, name, toc.chunkCount()));
        }
        List<AesKey> keys = context.keys().toTry(toc.header().keyGuid());
        for (AesKey key : keys) {
            DirectoryIndex directory = decrypt(toc, index, key);
            if (directory != null) {
                return new UnlockedToc(key, true, directory);
            }
        }
        UnlockedToc byChunk = byChunk(toc, partitions, keys, context, index.length == 0);
        if (index.length > 0) {
            context.warn(
                    name, "its directory index is unreadable, so its chunks have no paths. --chunks shows them by id.");
        } else if (!byChunk.confirmed) {
            context.warn(name, "nothing in it can confirm the key; if the key is wrong, so are its chunks.");
        }
        return byChunk;
    }

    private static @Nullable DirectoryIndex decrypt(Toc toc, byte[] stored, AesKey key) {
        if (stored.length == 0 || stored.length % Encryption.UNIT != 0) {
            return null;
        }
        var aes = new Aes();
        Encryption encryption = toc.encryption(key, toc.blockCount());
        if (!aes.startsWithString(encryption, stored)) {
            return null;
        }
        byte[] plain = stored.clone();
        aes.decrypt(encryption, ByteBuffer.wrap(plain));
        try {
            return DirectoryIndex.read(plain, toc.name(), toc.chunkCount());
        } catch (PakfsException e) {
            return null;
        }
    }

    private static UnlockedToc byChunk(
            Toc toc, Partitions partitions, List<AesKey> keys, OpenContext context, boolean mayPresume)
            throws PakfsException {
        DirectoryIndex directory = DirectoryIndex.nameless(toc.name(), toc.chunkCount());
        boolean wrongKeyProven = !mayPresume;
        for (int slot : smallestChunks(toc)) {
            for (AesKey key : keys) {
                var chunk = new IoChunk(toc, partitions, key, slot);
                try {
                    if (chunk.verify(context.dispatcher()) || chunk.codec() != Codec.NONE) {
                        return new UnlockedToc(key, true, directory);
                    }
                } catch (PakfsException e) {
                    wrongKeyProven |= e.kind() == PakfsException.Kind.DAMAGED;
                }
            }
        }
        Optional<AesKey> presumed = context.keys().presumed(toc.header().keyGuid());
        if (wrongKeyProven || presumed.isEmpty()) {
            throw context.keys().noneFits(toc.name(), toc.header().keyGuid());
        }
        return new UnlockedToc(presumed.get(), false, directory);
    }

    private static List<Integer> smallestChunks(Toc toc) {
        return IntStream.range(0, toc.chunkCount())
                .filter(slot -> toc.range(slot).length() > 0)
                .boxed()
                .sorted(Comparator.comparingLong(slot -> toc.range(slot).length()))
                .limit(CHUNKS_TO_TRY)
                .toList();
    }
}
