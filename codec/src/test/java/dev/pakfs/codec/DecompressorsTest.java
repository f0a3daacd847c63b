package dev.pakfs.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecompressorsTest {
    private final byte[] plain = "The quick brown fox. ".repeat(500).getBytes(UTF_8);

    @ParameterizedTest
    @ValueSource(strings = {"zlib", "GZIP", "Zstd", "lz4"})
    void decodesWhatTheEncoderWroteAndTouchesNothingElse(String name) {
        Codec codec = Codec.named(name);
        ByteBuffer out = ByteBuffer.allocateDirect(plain.length + 64);

        decode(codec, Compressor.of(codec).compress(plain), out.position(32).limit(32 + plain.length));

        assertThat(out.clear().slice(32, plain.length)).isEqualTo(ByteBuffer.wrap(plain));
        assertThat(out.slice(0, 32)).isEqualTo(out.slice(32 + plain.length, 32)).isEqualTo(ByteBuffer.allocate(32));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zlib", "gzip", "zstd", "lz4"})
    void refusesAStreamOfAnotherSizeOrCutShort(String name) {
        Codec codec = Codec.named(name);
        byte[] stored = Compressor.of(codec).compress(plain);

        for (int size : new int[] {plain.length - 1, plain.length + 1}) {
            assertThatThrownBy(() -> decode(codec, stored, ByteBuffer.allocateDirect(size)))
                    .isInstanceOf(CorruptDataException.class);
        }
        for (int length = 0; length < stored.length; length++) {
            byte[] cut = Arrays.copyOf(stored, length);
            assertThatThrownBy(() -> decode(codec, cut, ByteBuffer.allocateDirect(plain.length)))
                    .isInstanceOf(CorruptDataException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"zlib, 1", "gzip, 5"})
    void noticesAWrongChecksum(String name, int fromEnd) {
        Codec codec = Codec.named(name);
        byte[] stored = Compressor.of(codec).compress(plain);
        stored[stored.length - fromEnd] ^= 1;

        assertThatThrownBy(() -> decode(codec, stored, ByteBuffer.allocateDirect(plain.length)))
                .isInstanceOf(CorruptDataException.class);
    }

    @Test
    void skipsTheOptionalFieldsOfAGzipHeader() {
        byte[] bare = Compressor.of(Codec.GZIP).compress(plain);
        byte[] fields = {2, 0, 'x', 'y', 'n', 'a', 'm', 'e', 0, 'h', 'i', 0};
        ByteBuffer stored = ByteBuffer.allocate(bare.length + fields.length);
        stored.put(bare, 0, 10).put(fields).put(bare, 10, bare.length - 10).put(3, (byte) 0b11100);
        ByteBuffer out = ByteBuffer.allocateDirect(plain.length);

        decode(Codec.GZIP, stored.array(), out);

        assertThat(out.clear()).isEqualTo(ByteBuffer.wrap(plain));
    }

    @Test
    void namesAnUnknownMethod() {
        assertThatThrownBy(() -> decode(Codec.named("Foo"), plain, ByteBuffer.allocateDirect(1)))
                .hasMessageContaining("\"Foo\" is not supported");
    }

    /** Zlib and gzip have two decoders, and the JDK's must agree with the one that is chosen. */
    private static void decode(Codec codec, byte[] stored, ByteBuffer into) {
        ByteBuffer in = ByteBuffer.allocateDirect(stored.length + 3).position(3).put(3, stored);
        ByteBuffer byJdk = ByteBuffer.allocateDirect(into.remaining());
        boolean twice = codec == Codec.ZLIB || codec == Codec.GZIP;
        try (var decompressors = new Decompressors(() -> null);
                Decompressor jdk = codec == Codec.GZIP ? new GzipDecompressor() : new ZlibDecompressor()) {
            Throwable refusal = catchThrowable(() -> jdk.decompress(in.duplicate(), byJdk.duplicate()));
            try {
                decompressors.of(codec).decompress(in, into.duplicate());
            } catch (CorruptDataException e) {
                assertThat(refusal).isInstanceOf(CorruptDataException.class);
                throw e;
            }
            assertThat(!twice || (refusal == null && byJdk.equals(into))).isTrue();
        }
    }
}
