package dev.pakfs.tests.fuzz;

import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The decoded size in three bytes, then an Oodle stream. What it decodes to must owe nothing to earlier streams. */
final class OodleTarget extends FuzzTarget {
    // Two blocks, since the second may reach back into the first.
    private static final int MAX_SIZE = (1 << 19) - 1;

    private final OodleDecompressor reused = new OodleDecompressor();
    private final ByteBuffer stored = ByteBuffer.allocateDirect(MAX_INPUT);
    private final ByteBuffer plain = ByteBuffer.allocateDirect(MAX_SIZE);
    private final ByteBuffer again = ByteBuffer.allocateDirect(MAX_SIZE);

    OodleTarget(Path folder) {
        super(folder);
    }

    /** Only the framing: a stored block and a filled one. We have no encoder. */
    @Override
    List<byte[]> seeds() {
        return List.of(
                sized(3, HexFormat.of().parseHex("cc06616263")),
                sized(300, HexFormat.of().parseHex("8c0607ffff61")));
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String kind : List.of("small", "arrays")) {
            Path vectors = fixtures.resolve("oodle").resolve(kind);
            List<String> lines = Files.readAllLines(vectors.resolve("index.tsv"));
            for (String line : lines.subList(1, lines.size())) {
                String[] row = line.split("\t", -1);
                int size = Integer.parseInt(row[1]);
                byte[] bytes = Files.readAllBytes(vectors.resolve(row[0] + ".bin"));
                if (size <= MAX_SIZE && bytes.length < MAX_INPUT - 8) {
                    seeds.add(sized(size, kind.equals("small") ? bytes : asStream(bytes)));
                }
            }
        }
        return seeds;
    }

    /** A Kraken block whose one chunk is the array. */
    private static byte[] asStream(byte[] array) {
        return new ByteWriter()
                .bigEndian(0x8C06, 2)
                .bigEndian(array.length - 1, 3)
                .bytes(array)
                .toArray();
    }

    private static byte[] sized(int size, byte[] stream) {
        return new ByteWriter().littleEndian(size, 3).bytes(stream).toArray();
    }

    @Override
    void use(byte[] input) throws PakfsException {
        int start = Math.min(3, input.length);
        int size = ByteReader.i32(Arrays.copyOf(input, 4), 0) & MAX_SIZE;
        stored.clear()
                .put(input, start, Math.min(input.length, MAX_INPUT) - start)
                .flip();
        try {
            reused.decompress(stored, plain.clear().limit(size));
        } catch (CorruptDataException e) {
            throw PakfsException.damaged("stream", e.getMessage());
        }
        new OodleDecompressor().decompress(stored.rewind(), again.clear().limit(size));
        check(plain.rewind().equals(again.rewind()), "a new decoder gives the same bytes");
    }
}
