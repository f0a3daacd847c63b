package dev.pakfs.codec.oodle;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorsTest {
    @ParameterizedTest
    @ValueSource(strings = {"arrays", "small", "large"})
    void everyVectorDecodesToItsHash(String kind) throws Exception {
        var decompressor = new OodleDecompressor();
        MessageDigest digest = MessageDigest.getInstance("SHA-256");

        for (StreamVector vector : StreamVector.readAll(kind)) {
            digest.update(SampleStream.decode(decompressor, vector.stream, vector.size), 0, vector.hashed);
            assertThat(HexFormat.of().formatHex(digest.digest()))
                    .as(vector.name)
                    .isEqualTo(vector.sha256);
        }
    }
}
