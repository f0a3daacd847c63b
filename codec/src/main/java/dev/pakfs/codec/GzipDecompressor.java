package dev.pakfs.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;

/** Decodes a block that is one RFC 1952 member, through the JDK. It is used only where libdeflate is missing. */
final class GzipDecompressor implements Decompressor {
    @Override
    public void decompress(ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        byte[] member = new byte[stored.remaining()];
        stored.get(member);
        try (var in = new GZIPInputStream(new ByteArrayInputStream(member), 1 << 14)) {
            // Asking for one more byte makes the stream check its trailer.
            byte[] decoded = in.readNBytes(size + 1);
            if (decoded.length != size) {
                throw CorruptDataException.wrongSize(Codec.GZIP, size);
            }
            plain.put(decoded);
        } catch (IOException e) {
            throw new CorruptDataException("Gzip: the stream is malformed, or fails its checksum", e);
        }
    }
}
