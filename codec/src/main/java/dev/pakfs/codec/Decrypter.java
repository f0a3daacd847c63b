package dev.pakfs.codec;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decrypts blocks in direct buffers, by the fastest means that the machine has. It serves one thread at a time. */
public final class Decrypter implements AutoCloseable {
    private final @Nullable Libcrypto libcrypto = Libcrypto.open();
    private final Aes jdk = new Aes();

    /** Decrypts the remaining bytes in place, and leaves the position where it was. */
    public void decrypt(Encryption encryption, ByteBuffer data) {
        if (libcrypto != null) {
            libcrypto.decrypt(encryption, data);
        } else {
            jdk.decrypt(encryption, data);
        }
    }

    @Override
    public void close() {
        if (libcrypto != null) {
            libcrypto.close();
        }
    }
}
