package dev.pakfs.mount.doctor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.Decompressors;
import dev.pakfs.codec.Decrypter;
import dev.pakfs.codec.Encryption;
import dev.pakfs.game.source.OodleChoice;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Decodes a block with each codec and decrypts one, by the same means as a read. */
record CodecChecks(LinuxHost host, boolean linux) {
    static final String OTHER_TEMPORARY_FOLDER =
            "Name a folder that you may write to and run programs from: PAKFS_JAVA_OPTS=-Djava.io.tmpdir=DIR";

    private static final String TEXT = "A block that is worth compressing. ".repeat(30);

    // The example for AES-256 in FIPS 197.
    private static final String AES_KEY = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    private static final String AES_STORED = "8ea2b7ca516745bfeafc49904b496089";
    private static final String AES_PLAIN = "00112233445566778899aabbccddeeff";

    List<Finding> run() {
        List<Finding> findings = new ArrayList<>();
        for (Codec codec : List.of(Codec.ZLIB, Codec.GZIP, Codec.ZSTD, Codec.LZ4)) {
            TaskPool.Task<Boolean> trial =
                    () -> decodes(codec, Compressor.of(codec).compress(TEXT.getBytes(US_ASCII)), "");
            findings.add(attempt(codec.name().toLowerCase(Locale.ROOT), "decodes", trial));
        }
        String library = host.environment().getOrDefault(OodleChoice.VARIABLE, "");
        String decoder = library.isEmpty() ? "the decoder is built in" : "decodes through " + library;
        findings.add(attempt("oodle", decoder, () -> decodes(Codec.OODLE, oodleBlock(), library)));
        findings.add(attempt("aes", "decrypts", CodecChecks::decrypts));
        if (linux) {
            findings.add(inUse(
                    "libdeflate", "Zlib", host.install("libdeflate0", "libdeflate", "libdeflate", "libdeflate0")));
            findings.add(inUse("libcrypto", "AES", host.install("openssl", "openssl-libs", "openssl", "openssl")));
        }
        return findings;
    }

    private static Finding attempt(String check, String success, TaskPool.Task<Boolean> givesTheRightBytes) {
        try {
            return givesTheRightBytes.run()
                    ? Finding.ok(check, success)
                    : Finding.fail(check, "it gives wrong bytes", "Install pakfs and the JDK again");
        } catch (PakfsException e) {
            return Finding.fail(
                    check,
                    e.problem(),
                    "Correct " + OodleChoice.VARIABLE + ", or unset it to use the built-in decoder");
        } catch (LinkageError e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            return Finding.fail(check, "its native code does not load: " + reason, OTHER_TEMPORARY_FOLDER);
        } catch (RuntimeException e) {
            return Finding.fail(check, String.valueOf(e.getMessage()), "Install pakfs and the JDK again");
        }
    }

    /** Looks for the library among this process's mappings, after the trials have run. */
    private Finding inUse(String library, String work, String fix) {
        return host.text("proc/self/maps").contains("/" + library + ".so")
                ? Finding.ok(library, "in use, for faster " + work)
                : Finding.note(library, "not in use, so " + work + " is slower", fix);
    }

    private static boolean decodes(Codec codec, byte[] stored, String oodleLibrary) throws PakfsException {
        try (var decompressors = new Decompressors(OodleChoice.decoder(null, oodleLibrary))) {
            ByteBuffer plain = ByteBuffer.allocateDirect(TEXT.length());
            decompressors.of(codec).decompress(direct(stored), plain);
            return plain.clear().equals(US_ASCII.encode(TEXT));
        }
    }

    /** We have no encoder, so this is a Kraken block that says that its bytes follow as they are. */
    private static byte[] oodleBlock() {
        return ByteBuffer.allocate(2 + TEXT.length())
                .putShort((short) 0xCC06)
                .put(TEXT.getBytes(US_ASCII))
                .array();
    }

    private static boolean decrypts() {
        HexFormat hex = HexFormat.of();
        ByteBuffer data = direct(hex.parseHex(AES_STORED));
        try (var decrypter = new Decrypter()) {
            decrypter.decrypt(Encryption.of(new AesKey(hex.parseHex(AES_KEY)), null), data);
        }
        return data.equals(ByteBuffer.wrap(hex.parseHex(AES_PLAIN)));
    }

    private static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }
}
