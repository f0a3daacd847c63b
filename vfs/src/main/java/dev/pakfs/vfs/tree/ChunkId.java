package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** IoStore's 12-byte address, as the two little-endian numbers that its bytes make. The last byte is the type. */
public record ChunkId(long id, int tail) {
    public static final int BYTES = 12;

    /** The folder in which chunks are shown by id. */
    public static final String FOLDER = ".chunks/";

    public static ChunkId of(long id, int type) {
        return new ChunkId(id, type << 24);
    }

    public static ChunkId at(byte[] table, int at) {
        return new ChunkId(ByteReader.i64(table, at), ByteReader.i32(table, at + 8));
    }

    /** Takes the form of {@link #toString}. */
    public static Optional<ChunkId> parse(String text) {
        return text.matches("\\p{XDigit}{24}") ? Optional.of(at(HexFormat.of().parseHex(text), 0)) : Optional.empty();
    }

    public byte[] bytes() {
        return new ByteWriter().i64(id).i32(tail).toArray();
    }

    public int type() {
        return tail >>> 24;
    }

    // Written out, as the generated ones take a cold JVM tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChunkId that && id == that.id && tail == that.tail;
    }

    @Override
    public int hashCode() {
        return (int) ((((id ^ (id >>> 29)) + tail) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    /** 24 hex digits in file order. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes());
    }
}
