package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.ArrayWriter.raw;
import static dev.pakfs.codec.oodle.ExtraBitsWriter.CLASSIC;
import static dev.pakfs.codec.oodle.StreamWriter.BLOCK;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
    private static final byte[] SEED = "pakfs/01".getBytes(US_ASCII);
    private static final byte[] NONE = raw(StreamFields.of());

    /** Every codec and literal mode, with each coding of distances and commands. */
    static List<ChunkWriter> writers() {
        List<ChunkWriter> writers = new ArrayList<>();
        for (int mode = 0; mode <= 1; mode++) {
            for (int scale : new int[] {CLASSIC, 1, 12, 128}) {
                writers.add(new KrakenWriter(mode, scale));
            }
            writers.add(new MermaidWriter(mode, false, false));
            writers.add(new MermaidWriter(mode, true, false));
        }
        for (int mode = 0; mode <= 5; mode++) {
            writers.add(new LeviathanWriter(mode, CLASSIC, false, MultiArrayWriter.JOINT));
            writers.add(new LeviathanWriter(mode, 1, true, MultiArrayWriter.APART));
            writers.add(new LeviathanWriter(mode, 4, true, MultiArrayWriter.NO_POOLS));
        }
        return writers;
    }

    @ParameterizedTest
    @MethodSource("writers")
    void decodesRandomCommandsWithinAndAcrossBlocks(ChunkWriter writer) {
        var decompressor = new OodleDecompressor();
        for (int size : new int[] {3001, BLOCK + 70_001, 65_536, 65_537}) {
            StreamWriter.of(writer, size).assertDecodes(decompressor);
        }
    }

    @Test
    void reachesBackManyMegabytes() {
        var stream = new StreamWriter();
        for (int block = 0; block < 70; block++) {
            stream.fill(block, BLOCK);
        }

        stream.compressed(new KrakenWriter(1, CLASSIC), BLOCK)
                .compressed(new MermaidWriter(0, false, false), BLOCK)
                .compressed(new LeviathanWriter(1, 3, false, MultiArrayWriter.JOINT), 50_000)
                .finish()
                .assertDecodes();
    }

    @Test
    void countsThousandsOfFarOffsetsInEitherHalf() {
        StreamWriter.of(new MermaidWriter(1, false, true), BLOCK).assertDecodes();
    }

    @Test
    void fillsAChunkWithoutCommandsFromItsLiterals() {
        byte[] payload = StreamFields.join(SEED, ArrayWriter.fill(0, 72), NONE, NONE, NONE, StreamFields.of(0x80));

        lone(6, 0, payload, repeatedSeed(80)).assertDecodes();
    }

    @Test
    void refusesAMatchFromBeforeTheWindow() {
        krakenMatch(0, 80).assertDecodes();
        krakenMatch(1, 80).assertCorrupt("reaches outside");
        mermaidMatch(8, 0).assertDecodes();
        mermaidMatch(9, 0).assertCorrupt("reaches outside");
    }

    @Test
    void refusesADistanceOfZero() {
        mermaidMatch(0, 0).assertCorrupt("no distance");
    }

    @Test
    void refusesCommandsThatMakeTooMuchOrTooLittle() {
        krakenMatch(0, 79).assertCorrupt("do not match");
        krakenMatch(0, 81).assertCorrupt("do not match");
        mermaidMatch(8, 1).assertCorrupt("do not match");
    }

    @Test
    void refusesAnUnknownLiteralMode() {
        byte[] payload = StreamFields.join(SEED, NONE, NONE, NONE);

        lone(6, 2, payload, new byte[80]).assertCorrupt("Kraken chunk has an unknown literal mode");
        lone(10, 2, payload, new byte[80]).assertCorrupt("Mermaid chunk has an unknown literal mode");
        lone(12, 6, payload, new byte[80]).assertCorrupt("Leviathan chunk has an unknown literal mode");
    }

    @Test
    void namesTheKrakenFlagByteAsUnsupported() {
        lone(6, 1, StreamFields.join(SEED, StreamFields.of(0x80, 0)), new byte[80])
                .assertUnsupported("flag byte");
    }

    /** The seed, and one match of 72 bytes at a distance of 8 + {@code code}. */
    private static SampleStream krakenMatch(int code, int size) {
        byte[] payload = StreamFields.join(
                SEED,
                NONE,
                raw(StreamFields.of(0xFC)),
                raw(StreamFields.of(code)),
                raw(StreamFields.of(55)),
                StreamFields.of(0, 0x80));
        return lone(6, 1, payload, repeatedSeed(size));
    }

    /** The seed, and one match of 91 + {@code extra} bytes, in a chunk that has room for 91. */
    private static SampleStream mermaidMatch(int distance, int extra) {
        byte[] lists = new StreamFields()
                .little(2, 1)
                .little(2, distance)
                .little(3, 0)
                .u8(extra)
                .toArray();
        return lone(10, 1, StreamFields.join(SEED, NONE, raw(StreamFields.of(1)), lists), repeatedSeed(99));
    }

    private static byte[] repeatedSeed(int size) {
        var window = new ExpectedOutput(0);
        window.add(SEED);
        window.match(SEED.length, size - SEED.length);
        return window.toArray();
    }

    private static SampleStream lone(int codec, int mode, byte[] payload, byte[] plain) {
        var stream = new StreamWriter().quantum(codec, StreamWriter.chunk(mode, payload));
        stream.window().add(plain);
        return stream.finish();
    }
}
