package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.Content;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes and offsets beyond 32 bits. */
class LargeFilesTest extends MountTestBase {
    private static final long SIZE = (1L << 32) + 1;
    private static final List<Long> MARKERS = List.of(1L << 31, 1L << 32);

    @Test
    void anEntryOverFourGibibytesReadsInASmallHeap() throws IOException {
        byte[] zeros = new byte[1 << 16];
        Compressor zlib = Compressor.of(Codec.ZLIB);
        byte[] packedZeros = zlib.compress(zeros);
        var quick =
                new Compressor(Codec.ZLIB, block -> Arrays.equals(block, zeros) ? packedZeros : zlib.compress(block));
        sample("a.pak")
                .with(options -> options.withCompressor(quick))
                .chunk(null, "huge", new MarkedZeros())
                .write();

        for (String backend : List.of("kernel", "jnr")) {
            Run.program("env", "PAKFS_JAVA_OPTS=-Xmx256m", mountCommand(paks), "--backend", backend)
                    .quietly();

            assertThat(mnt.resolve("huge")).hasSize(SIZE);
            assertThat(read("huge", SIZE - 1, 10)).containsExactly(7);
            assertThat(status().get("blocksDecoded").getAsInt()).isEqualTo(1);
            assertThat(read("huge", (1L << 31) - 1, 3)).containsExactly(0, 7, 0);
            unmount();
        }
    }

    @ParameterizedTest
    @CsvSource({"a.pak, 3", "a.pak, 5", "a.utoc, 5"})
    void anEntryMayLieFarIntoASparseFile(String name, long gibibytes) throws IOException {
        mount(sample(name)
                .after(gibibytes << 30)
                .codec(Codec.ZLIB)
                .file("a", Sample.prose(70_000, 1))
                .write());

        assertThat(mnt.resolve("a")).hasBinaryContent(Sample.prose(70_000, 1));
    }

    private static final class MarkedZeros implements Content {
        @Override
        public long size() {
            return SIZE;
        }

        /** The writer hands it fresh arrays, which are zeros already. */
        @Override
        public void read(long position, ByteBuffer into) {
            if (MARKERS.contains(position)) {
                into.put((byte) 7);
            }
            into.position(into.limit());
        }
    }
}
