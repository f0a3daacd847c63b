package dev.pakfs.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts through the machine's OpenSSL. The JDK is as fast only after its optimising compiler has run, and a mount
 * is a fresh process. It serves one thread at a time.
 */
final class Libcrypto implements AutoCloseable {
    private static final @Nullable SystemLibrary LIBRARY = SystemLibrary.open("libcrypto.so.3", "libcrypto.so.1.1");
    private static final int IV_AT = AesKey.BYTES;
    private static final int COUNT_AT = IV_AT + Encryption.UNIT;

    private final SystemLibrary library;
    private final SystemLibrary.Function init;
    private final SystemLibrary.Function update;
    private final long context;
    private final ByteBuffer arguments = ByteBuffer.allocateDirect(COUNT_AT + 4).order(ByteOrder.nativeOrder());
    private final long argumentsAddress = SystemLibrary.address(arguments);
    private @Nullable AesKey key;
    private boolean isCounterMode;

    private Libcrypto(SystemLibrary library) {
        this.library = library;
        this.init = library.function("EVP_DecryptInit_ex");
        this.update = library.function("EVP_DecryptUpdate");
        this.context = library.function("EVP_CIPHER_CTX_new").call(0);
        if (context == 0) {
            throw new OutOfMemoryError("libcrypto");
        }
    }

    /** Null if the library is missing. */
    static @Nullable Libcrypto open() {
        return LIBRARY == null ? null : new Libcrypto(LIBRARY);
    }

    /** Decrypts the remaining bytes of a direct buffer in place. */
    void decrypt(Encryption encryption, ByteBuffer data) {
        byte[] counter = encryption.counterBlock();
        if (!encryption.key().equals(key) || isCounterMode != (counter != null)) {
            setKey(encryption.key(), counter != null);
        }
        if (counter != null) {
            arguments.put(IV_AT, counter);
            check(init.call(context, 0, 0, 0, argumentsAddress + IV_AT, 0));
        }
        long address = SystemLibrary.address(data);
        check(update.call(context, address, argumentsAddress + COUNT_AT, address, data.remaining(), 0));
        check(arguments.getInt(COUNT_AT) == data.remaining() ? 1 : 0);
    }

    private void setKey(AesKey newKey, boolean counterMode) {
        long cipher = library.function(counterMode ? "EVP_aes_256_ctr" : "EVP_aes_256_ecb")
                .call(0);
        arguments.put(0, newKey.bytes());
        check(init.call(context, cipher, 0, argumentsAddress, 0, 0));
        check(library.function("EVP_CIPHER_CTX_set_padding").call(context));
        key = newKey;
        isCounterMode = counterMode;
    }

    private static void check(long result) {
        if ((int) result != 1) {
            throw new IllegalStateException("OpenSSL failed to decrypt");
        }
    }

    @Override
    public void close() {
        library.function("EVP_CIPHER_CTX_free").call(context);
    }
}
