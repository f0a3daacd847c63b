package dev.pakfs.codec.oodle;

import static dev.pakfs.codec.oodle.StreamWriter.BLOCK;
import static dev.pakfs.codec.oodle.StreamWriter.CHUNK;
import static dev.pakfs.codec.oodle.StreamWriter.KRAKEN;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.CorruptDataException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramingTest {
    private final ChunkWriter kraken = new KrakenWriter(0, ExtraBitsWriter.CLASSIC);
    private final ChunkWriter mermaid = new MermaidWriter(0, false, false);
    private final ChunkWriter leviathan = new LeviathanWriter(5, 1, true, MultiArrayWriter.JOINT);
    private final StreamWriter stream = new StreamWriter();
    private final ExpectedOutput window = stream.window();

    @Test
    void decodesNothingFromNothing() {
        stream.finish().assertDecodes();
    }

    @Test
    void usesStoredAndFilledBlocksAsHistory() {
        stream.stored(KRAKEN, BLOCK).fill(7, BLOCK);

        stream.compressed(kraken, 9000).finish().assertDecodes();
    }

    @Test
    void copiesAQuantumThatIsAsLargeAsItsBlock() {
        stream.quantum(KRAKEN, window.noise(500)).finish().assertDecodes();
    }

    @Test
    void refusesAStreamTooLongForItsWorkspace() {
        ByteBuffer plain = ByteBuffer.allocateDirect(DecodeBuffer.LONGEST_STREAM + 1);

        assertThatThrownBy(() -> new OodleDecompressor().decompress(ByteBuffer.allocateDirect(0), plain))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("more than 240 MiB is not supported");
    }

    @Test
    void acceptsAStoredBlockOfARefusedCodec() {
        stream.stored(5, 30).finish().assertDecodes();
    }

    @Test
    void expectsNoSeedAfterAStoredChunk() {
        byte[] stored = StreamWriter.chunk(0, window.noise(CHUNK));

        stream.quantum(KRAKEN, stored, stream.compressedChunk(kraken, 9000))
                .finish()
                .assertDecodes();
    }

    @Test
    void takesACodedOrRawArrayAsAChunk() {
        stream.quantum(KRAKEN, ArrayWriter.packed(window.noise(CHUNK)), ArrayWriter.raw(window.noise(40)))
                .finish()
                .assertDecodes();
    }

    @Test
    void changesCodecFromBlockToBlock() {
        stream.compressed(mermaid, BLOCK).compressed(leviathan, BLOCK).compressed(kraken, 9000);

        stream.finish().assertDecodes();
    }

    @Test
    void startsANewWindowWithASeedAtARestart() {
        stream.compressed(kraken, BLOCK).restart().compressed(leviathan, BLOCK).compressed(mermaid, 9000);

        stream.finish().assertDecodes();
    }

    @Test
    void keepsMatchesFromReachingBehindARestart() {
        int second = stream.stored(KRAKEN, BLOCK).finish().stream.length;
        byte[] stored = StreamWriter.chunk(0, window.noise(CHUNK));
        SampleStream sample = stream.quantum(KRAKEN, stored, stream.compressedChunk(kraken, 9000))
                .finish();

        sample.assertDecodes();
        sample.withByte(second, 0x8C).assertCorrupt("reaches outside");
    }

    @Test
    void opensTheWindowEvenWithoutARestartFlag() {
        stream.compressed(kraken, 9000).finish().withByte(0, 0x0C).assertDecodes();
    }

    @Test
    void skipsChecksumsWhichAFillDoesNotHave() {
        stream.withChecksums().fill(1, BLOCK).compressed(kraken, 9000).finish().assertDecodes();
    }

    @ParameterizedTest
    @CsvSource({"5, LZNA", "11, BitKnit", "0, legacy Oodle codec 0", "9, legacy Oodle codec 9", "99, unknown codec 99"})
    void namesARefusedCodecBeforeReadingOn(int id, String name) {
        new SampleStream(StreamFields.of(0x8C, id), new byte[10]).assertUnsupported(name);
    }

    @Test
    void refusesSpecialQuantaOtherThanFill() {
        stream.fill(1, 10).finish().withByte(2, 0x0B).assertUnsupported("special quantum 2");
    }

    @Test
    void refusesSizesAndHeadersThatCannotBeRight() {
        SampleStream sample = stream.compressed(kraken, 3000).finish();

        sample.withByte(0, 0x8D).assertCorrupt("block header");
        sample.withByte(0, 0x9C).assertCorrupt("block header");
        sample.withByte(2, 1).assertCorrupt("larger than its block");
        new SampleStream(StreamFields.join(sample.stream, StreamFields.of(0)), sample.plain)
                .assertCorrupt("after its last block");
        new SampleStream(sample.stream, new byte[2999]).assertCorrupt("do not match");
        new SampleStream(sample.stream, new byte[3001]).assertCorrupt("do not match");
    }

    @Test
    void refusesAQuantumThatItsChunksDoNotFill() {
        window.noise(100);

        stream.quantum(KRAKEN, ArrayWriter.fill(0, 100), StreamFields.of(0))
                .finish()
                .assertCorrupt("after its last chunk");
    }

    @Test
    void refusesAStreamCutShortAnywhere() {
        SampleStream sample = stream.compressed(kraken, 1000).finish();

        for (int length = 0; length < sample.stream.length; length++) {
            new SampleStream(Arrays.copyOf(sample.stream, length), sample.plain).assertCorrupt("cut short");
        }
    }
}
