package dev.pakfs.pak;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Block;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Limit;
import org.jspecify.annotations.Nullable;

/** The stored bytes of one entry, checked against the file and offered as blocks. */
final class Payload implements Blocks {
    // A file that is only encrypted has no blocks of its own, and any whole number of AES units will do.
    private static final int CIPHER_BLOCK_SIZE = 1 << 16;

    private final Storage file;
    private final PakEntry entry;
    private final Codec codec;
    private final @Nullable Encryption encryption;
    private final long headerSize;
    private final long bytesToFooter;
    private final int blockSize;

    /** {@code key} is needed only if the entry is encrypted. */
    Payload(Storage file, PakFooter footer, PakEntry entry, @Nullable AesKey key) throws PakfsException {
        this.file = file;
        this.entry = entry;
        this.codec = footer.codec(entry.method());
        this.encryption = entry.isEncrypted() ? Encryption.of(requireNonNull(key), entry.iv()) : null;
        this.headerSize = entry.headerSize(footer.version());
        this.bytesToFooter = footer.position() - entry.offset();
        if (!codec.isKnown()) {
            throw PakfsException.unsupported(file.name(), "the compression method \"" + codec + "\" is not supported");
        }
        long wanted = !isCompressed() ? CIPHER_BLOCK_SIZE : entry.blockCount() > 1 ? entry.blockSize() : size();
        if (bytesToFooter < headerSize || entry.storedSize() > bytesToFooter - headerSize) {
            throw damaged("its data lies beyond the end of the file");
        }
        Limit.BLOCK_BYTES.check(file.name(), wanted);
        this.blockSize = (int) Math.max(wanted, 1);
        if (isCompressed()
                ? size() > 0 && (size() - 1) / blockSize + 1 != entry.blockCount()
                : size() != entry.storedSize()) {
            throw damaged("its sizes contradict each other");
        }
    }

    /** Where the payload starts in the file. */
    long start() {
        return entry.offset() + headerSize;
    }

    Content open(Dispatcher dispatcher) {
        return isCompressed() || encryption != null ? dispatcher.open(this) : dispatcher.open(file, start(), size());
    }

    @Override
    public long size() {
        return entry.size();
    }

    @Override
    public int blockSize() {
        return blockSize;
    }

    @Override
    public Block get(int index) throws PakfsException {
        long decoded = (long) index * blockSize;
        int size = (int) Math.min(blockSize, size() - decoded);
        long start = isCompressed() ? entry.blockBounds()[2 * index] : headerSize + decoded;
        long end = isCompressed() ? entry.blockBounds()[2 * index + 1] : start + size;
        if (start < headerSize
                || end <= start
                || end > bytesToFooter
                || end - start > 2L * Limit.BLOCK_BYTES.max()
                || (codec == Codec.NONE && end - start != size)) {
            throw damaged("block " + index + " lies outside its data");
        }
        // Under AES-CTR the whole payload is one stream.
        Encryption blockEncryption = encryption == null ? null : encryption.advancedBy(start - headerSize);
        return new Block(file, entry.offset() + start, (int) (end - start), size, codec, blockEncryption);
    }

    private boolean isCompressed() {
        return entry.method() != 0;
    }

    private PakfsException damaged(String problem) {
        return PakfsException.damaged(file.name(), "the entry at byte " + entry.offset() + " is damaged: " + problem);
    }
}
