package dev.pakfs.remote.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PieceCutterTest {
    private final Random random = new Random(1);

    @Test
    void thePiecesAreTheFileWhateverTheEntriesClaim() throws PakfsException {
        for (int round = 0; round < 200; round++) {
            byte[] file = noise(random.nextInt(1 << random.nextInt(24)));
            long[] entries = new long[2 * random.nextInt(300)];
            long start = 0;
            for (int i = 0; i < entries.length; i += 2) {
                entries[i] = start;
                entries[i + 1] = start + random.nextInt(1 << random.nextInt(21));
                start = random.nextBoolean() ? entries[i + 1] + random.nextInt(20) : start + random.nextInt(50_000);
            }

            var joined = ByteBuffer.allocate(file.length);
            for (ByteBuffer piece : cut(file, entries)) {
                assertThat(piece.remaining()).isBetween(1, 256 << 10);
                joined.put(piece);
            }

            assertThat(Arrays.mismatch(joined.array(), file)).isEqualTo(-1);
        }
    }

    @Test
    void smallEntriesAreGroupedAndOneMoreDisturbsOnlyItsGroup() throws PakfsException {
        List<byte[]> entries = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            entries.add(noise(100 + random.nextInt(1000)));
        }
        List<ByteBuffer> before = cut(entries, 1);

        entries.add(10, noise(777));

        assertThat(before).hasSizeBetween(250, 500);
        assertThat(newBytes(before, cut(entries, 1))).isBetween(777, 70_000);
    }

    @Test
    void paddingThatMovesDisturbsNoEntry() throws PakfsException {
        List<byte[]> entries = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            entries.add(noise(10_000 + random.nextInt(400_000)));
        }
        assertThat(newBytes(cut(entries, 4096), cut(entries, 65536))).isZero();
    }

    @Test
    void aFileWithNoEntriesFindsItsCutsAgainAfterAnInsertion() throws PakfsException {
        byte[] file = noise(8 << 20);
        byte[] longer = new ByteWriter()
                .bytes(file, 0, 1000)
                .u8(7)
                .bytes(file, 1000, file.length - 1000)
                .toArray();

        assertThat(newBytes(cut(file, new long[0]), cut(longer, new long[0]))).isBetween(1, 512 << 10);
    }

    /** Zeros are not stored. */
    private static int newBytes(List<ByteBuffer> old, List<ByteBuffer> pieces) {
        Set<ByteBuffer> known = new HashSet<>(old);
        return pieces.stream()
                .filter(piece -> !known.contains(piece) && !piece.equals(ByteBuffer.allocate(piece.remaining())))
                .mapToInt(ByteBuffer::remaining)
                .sum();
    }

    private static List<ByteBuffer> cut(List<byte[]> entries, int alignment) throws PakfsException {
        var file = new ByteWriter();
        long[] edges = new long[2 * entries.size()];
        for (int i = 0; i < entries.size(); i++) {
            edges[2 * i] = file.zeros(Math.floorMod(-file.size(), alignment)).size();
            edges[2 * i + 1] = file.bytes(entries.get(i)).size();
        }
        return cut(file.toArray(), edges);
    }

    private static List<ByteBuffer> cut(byte[] file, long[] entries) throws PakfsException {
        List<ByteBuffer> pieces = new ArrayList<>();
        new PieceCutter((bytes, offset, length, startsEntry) ->
                        pieces.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length))))
                .cut(Content.of(file), entries);
        return pieces;
    }

    private byte[] noise(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }
}
