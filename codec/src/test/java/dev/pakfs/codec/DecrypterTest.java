package dev.pakfs.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecrypterTest {
    @Test
    void undoesWhatTheJdkEncryptedAsKeysAndCiphersChange() {
        var random = new Random(1);
        var jdk = new Aes();
        try (var decrypter = new Decrypter()) {
            for (int i = 0; i < 200; i++) {
                byte[] key = new byte[AesKey.BYTES];
                Arrays.fill(key, (byte) random.nextInt(2));
                byte[] iv = new byte[Encryption.IV_BYTES];
                random.nextBytes(iv);
                Encryption encryption = Encryption.of(new AesKey(key), random.nextBoolean() ? iv : null)
                        .advancedBy(16L * random.nextInt(1 << 30));
                byte[] plain = new byte[16 * (1 + random.nextInt(600))];
                random.nextBytes(plain);
                ByteBuffer data =
                        ByteBuffer.allocateDirect(plain.length + 5).position(5).put(5, plain);

                jdk.encrypt(encryption, data);
                assertThat(data).isNotEqualTo(ByteBuffer.wrap(plain));
                decrypter.decrypt(encryption, data);
                assertThat(data).isEqualTo(ByteBuffer.wrap(plain));
            }
        }
    }
}
