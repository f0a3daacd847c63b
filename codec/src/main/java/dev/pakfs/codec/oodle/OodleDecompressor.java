package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.OodleChecks.corrupt;
import static dev.pakfs.codec.oodle.OodleChecks.require;
import static dev.pakfs.codec.oodle.OodleChecks.unsupported;

import dev.pakfs.codec.Decompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Kraken, Mermaid, Selkie and Leviathan streams in Java. It keeps the memory of the largest stream that it has
 * met, and allocates nothing for one that is no larger.
 */
public final class OodleDecompressor implements Decompressor {
    private static final int BLOCK = 262_144;

    private static final int MAGIC = 0x0C;
    private static final int STORED = 0x40;
    private static final int RESTART = 0x80;
    private static final int CHECKSUM = 0x80;
    private static final int SPECIAL_QUANTUM = 0x3FFFF;
    private static final int FILL = 1;

    private final DecodeBuffer buffer = new DecodeBuffer();
    private @Nullable QuantumDecoder quanta;

    public OodleDecompressor() {}

    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        if (size > DecodeBuffer.LONGEST_STREAM) {
            throw unsupported("a stream of more than " + (DecodeBuffer.LONGEST_STREAM >> 20) + " MiB");
        }
        buffer.prepare(size, Math.min(size, BLOCK), Math.min(size, QuantumDecoder.SIZE));
        int to = 0;
        while (plain.hasRemaining()) {
            int flags = bigEndian(stored, 1);
            require((flags & 0x3F) == MAGIC, "a block header is wrong");
            if ((flags & RESTART) != 0) {
                to = 0;
            }
            int blockSize = Math.min(BLOCK, plain.remaining());
            int method = bigEndian(stored, 1);
            if ((flags & STORED) != 0) {
                copyIn(stored, to, blockSize);
            } else {
                decodeQuantum(stored, method, to, blockSize);
            }
            plain.put(buffer.bytes(), to, blockSize);
            to += blockSize;
        }
        require(!stored.hasRemaining(), "the stream goes on after its last block");
    }

    private void decodeQuantum(ByteBuffer stored, int method, int to, int size) {
        if (quanta == null) {
            quanta = new QuantumDecoder(buffer);
        }
        // The other codecs frame their blocks differently, so they are refused before anything more is read.
        ChunkDecoder codec = quanta.codec(method & ~CHECKSUM);
        int header = bigEndian(stored, 3);
        if ((header & SPECIAL_QUANTUM) == SPECIAL_QUANTUM) {
            if (header >> 18 != FILL) {
                throw unsupported("special quantum " + (header >> 18));
            }
            Arrays.fill(buffer.bytes(), to, to + size, (byte) bigEndian(stored, 1));
            return;
        }
        if ((method & CHECKSUM) != 0) {
            // The checksum is skipped, because its algorithm is not public.
            bigEndian(stored, 3);
        }
        int bodySize = (header & SPECIAL_QUANTUM) + 1;
        require(bodySize <= size, "a quantum is larger than its block");
        if (bodySize == size) {
            copyIn(stored, to, size);
            return;
        }
        copyIn(stored, buffer.input(), bodySize);
        try {
            quanta.decode(codec, bodySize, to, to + size);
        } catch (IndexOutOfBoundsException e) {
            throw corrupt("a match or a list reaches outside its data");
        }
    }

    private void copyIn(ByteBuffer stored, int to, int count) {
        require(count <= stored.remaining(), "the stream is cut short");
        stored.get(buffer.bytes(), to, count);
    }

    private static int bigEndian(ByteBuffer stored, int count) {
        require(count <= stored.remaining(), "the stream is cut short");
        int value = 0;
        for (int i = 0; i < count; i++) {
            value = value << 8 | (stored.get() & 0xFF);
        }
        return value;
    }
}
