package dev.pakfs.codec.oodle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.Decompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A stream, and what it should decode to. */
final class SampleStream {
    private static final int GUARD = 40;

    final byte[] stream;
    final byte[] plain;

    SampleStream(byte[] stream, byte[] plain) {
        this.stream = stream;
        this.plain = plain;
    }

    static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(0, bytes);
    }

    /** Decodes between ranges within larger buffers, and checks that the bytes around the output are untouched. */
    static byte[] decode(Decompressor decompressor, byte[] stream, int size) {
        byte[] guard = new byte[GUARD];
        Arrays.fill(guard, (byte) 0xA5);
        ByteBuffer in = direct(StreamFields.join(guard, stream, guard));
        ByteBuffer out =
                ByteBuffer.allocateDirect(size + 2 * GUARD).put(0, guard).put(GUARD + size, guard);

        decompressor.decompress(
                in.position(GUARD).limit(GUARD + stream.length),
                out.position(GUARD).limit(GUARD + size));

        assertThat(out.clear().slice(0, GUARD))
                .isEqualTo(out.slice(GUARD + size, GUARD))
                .isEqualTo(ByteBuffer.wrap(guard));
        byte[] plain = new byte[size];
        out.get(GUARD, plain);
        return plain;
    }

    void assertDecodes() {
        assertDecodes(new OodleDecompressor());
    }

    void assertDecodes(Decompressor decompressor) {
        assertThat(Arrays.mismatch(decode(decompressor, stream, plain.length), plain))
                .as("the first wrong byte")
                .isEqualTo(-1);
    }

    void assertCorrupt(String message) {
        assertFails(message, false);
    }

    void assertUnsupported(String message) {
        assertFails(message, true);
    }

    private void assertFails(String message, boolean unsupported) {
        assertThatExceptionOfType(CorruptDataException.class)
                .isThrownBy(() -> decode(new OodleDecompressor(), stream, plain.length))
                .withMessageContaining(message)
                .matches(e -> e.isUnsupported() == unsupported);
    }

    SampleStream withByte(int index, int value) {
        byte[] changed = stream.clone();
        changed[index] = (byte) value;
        return new SampleStream(changed, plain);
    }
}
