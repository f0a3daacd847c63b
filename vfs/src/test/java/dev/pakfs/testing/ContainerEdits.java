package dev.pakfs.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes containers into what our writers refuse to write. */
public final class ContainerEdits {
    /** The length of a version 11 pak's footer from its magic number on. */
    public static final int FOOTER_TAIL = 204;

    private static final int MAGIC = 0x5A6F12E1;
    // An index's offset, size and hash.
    private static final int INDEX_INFO_BYTES = 36;

    private ContainerEdits() {}

    /** {@code change} gets the file's bytes, little-endian. */
    public static void bytes(Path file, Consumer<ByteBuffer> change) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        change.accept(bytes);
        Files.write(file, bytes.array());
    }

    public static void flip(Path file, int position) throws IOException {
        bytes(file, bytes -> bytes.put(position, (byte) (bytes.get(position) ^ 0x55)));
    }

    public static void resize(Path file, long change) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) + change)));
    }

    /** Both texts have the same length. */
    public static void replace(Path file, String text, String replacement) throws IOException {
        String all = Files.readString(file, ISO_8859_1);
        assertThat(all).contains(text);
        Files.writeString(file, all.replace(text, replacement), ISO_8859_1);
    }

    /**
     * Leaves a pak of version 10 to 13 no data, and indexes that match their hashes.
     *
     * @param entries the encoded ones and the full ones, each after its size or count
     */
    public static void indexes(Path pak, int count, ByteWriter entries, ByteWriter directory) throws IOException {
        byte[] old = Files.readAllBytes(pak);
        var primary = new ByteWriter().string("/").i32(count).i64(0).i32(0).i32(1);
        primary.i64(0).i64(directory.size()).zeros(Sha1.BYTES).bytes(entries.toArray());
        var out = new ByteWriter()
                .bytes(directory.toArray())
                .bytes(primary.toArray())
                .zeros(17);
        out.bytes(old, old.length - FOOTER_TAIL, 8).i64(directory.size()).i64(primary.size());
        Files.write(pak, withIndexHashes(out.zeros(FOOTER_TAIL - 24).toArray()));
    }

    /** Rewrites the plain index of a version 8b pak, and gives it a matching size and hash. */
    public static void index(Path pak, UnaryOperator<String> change) throws IOException {
        ByteBuffer old = ByteBuffer.wrap(Files.readAllBytes(pak)).order(ByteOrder.LITTLE_ENDIAN);
        int magic = old.limit() - FOOTER_TAIL;
        int start = (int) old.getLong(magic + 8);
        int end = start + (int) old.getLong(magic + 16);
        byte[] index = change.apply(new String(old.array(), start, end - start, ISO_8859_1))
                .getBytes(ISO_8859_1);
        old.putLong(magic + 16, index.length).put(magic + 24, Sha1.of(index));
        var out = new ByteWriter().bytes(old.array(), 0, start).bytes(index).bytes(old.array(), end, old.limit() - end);
        Files.write(pak, out.toArray());
    }

    /** Gives a pak's plain indexes the hashes that fit them, so that an edit gets as far as the parser. */
    public static byte[] withIndexHashes(byte[] input) {
        byte[] pak = input.clone();
        int magic = pak.length - 8 - INDEX_INFO_BYTES;
        while (magic > 0 && ByteReader.i32(pak, magic) != MAGIC) {
            magic--;
        }
        int version = magic > 0 ? ByteReader.i32(pak, magic + 4) : 0;
        if (version > 0 && (version < 4 || pak[magic - 1] == 0)) {
            if (version >= 10) {
                rehashSecondaryIndexes(pak, ByteReader.i64(pak, magic + 8));
            }
            rehash(pak, magic + 8);
        }
        return pak;
    }

    private static void rehashSecondaryIndexes(byte[] pak, long primary) {
        try {
            var in = new ByteReader(pak, problem -> PakfsException.damaged("a.pak", problem));
            in.seek(primary).string();
            in.skip(12);
            for (int i = 0; i < 2; i++) {
                if (in.bool32()) {
                    rehash(pak, in.skip(INDEX_INFO_BYTES));
                }
            }
        } catch (PakfsException e) {
            // The parser will stumble at the same place.
        }
    }

    private static void rehash(byte[] pak, int info) {
        long offset = ByteReader.i64(pak, info);
        long size = ByteReader.i64(pak, info + 8);
        if (offset >= 0 && size >= 0 && offset <= pak.length - size) {
            byte[] hash = Sha1.of(Arrays.copyOfRange(pak, (int) offset, (int) (offset + size)));
            System.arraycopy(hash, 0, pak, info + 16, hash.length);
        }
    }
}
