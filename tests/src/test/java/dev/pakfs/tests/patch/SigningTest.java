package dev.pakfs.tests.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.SampleSigningKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Signatures are judged by {@code check_signatures.py}, which shares no code with pakfs and leaves RSA to openssl. */
class SigningTest extends FolderTestBase {
    private static final Path CHECK = Needs.ROOT.resolve("tests/src/test/python/check_signatures.py");

    private Path keys;
    private Path publicKey;
    private Path loose;
    private Path chunks;

    @BeforeEach
    void writeKeyAndFiles() throws IOException {
        publicKey = temp.resolve("public.der");
        keys = SampleSigningKey.write(temp.resolve("Crypto.json"), publicKey, 1);
        loose = temp.resolve("loose");
        Files.write(Files.createDirectories(loose.resolve("G")).resolve("film"), Sample.noise(150_000, 2));
        chunks = Sample.at(temp, "chunks.utoc")
                .file("G/Content/A.ubulk", Sample.prose(200_001, 1))
                .file("G/Content/B.ubulk", "b")
                .write();
    }

    @ParameterizedTest
    @CsvSource({
        "4.26, a.pak, false, a.pak 20",
        "5.5, a.pak, true, a.pak 40",
        "5.6, a.utoc, false, a.pak 40 a.utoc",
        "6.0, a.utoc, true, a.pak 40 a.utoc"
    })
    void opensslAcceptsWhatPackSigns(String engine, String name, boolean encrypt, String signed) throws IOException {
        pack(name, "--engine", engine, encrypt ? List.of("--encrypt", "--key", Sample.hex(1)) : List.of())
                .quietly();

        assertThat(check(paks).succeeded().out().strip()).isEqualToIgnoringWhitespace(signed);
        assertThat(Run.pakfs("verify", paks, "--keys", keys, "--key", Sample.hex(1))
                        .lines())
                .isNotEmpty()
                .allMatch(line -> line.endsWith("the signature is valid"));
        assertThat(Run.pakfs("verify", paks, "--key", Sample.hex(1), "--json").quietly())
                .contains("hashes-match");
    }

    @Test
    void verifyNoticesAFlippedByteWhereNoOtherHashWould() throws IOException {

        pack("a.utoc", "--engine", "5.6", "--codec", "none").quietly();
        int sig = (int) Files.size(paks.resolve("a.sig"));
        int signatures = 144 + blockTableEnd();
        // The first record's own offset, the padding of a block, a CRC, and a signed hash.
        Map<String, Integer> withoutKey =
                Map.of("a.pak", 0, "a.ucas", 200_001 + 1, "a.sig", sig - 1, "a.utoc", signatures + 4 + 2 * 128);
        for (Map.Entry<String, Integer> place : withoutKey.entrySet()) {
            assertThat(verifyFlipped(place.getKey(), place.getValue()))
                    .as(place.getKey())
                    .isEqualTo(1);
        }
        // Each signature, and a reserved byte of the header.
        for (Map.Entry<String, Integer> place : List.of(
                Map.entry("a.sig", 20),
                Map.entry("a.utoc", signatures + 4),
                Map.entry("a.utoc", signatures + 4 + 128),
                Map.entry("a.utoc", 143))) {
            assertThat(verifyFlipped(place.getKey(), place.getValue())).isZero();
            assertThat(verifyFlipped(place.getKey(), place.getValue(), "--keys", keys))
                    .isEqualTo(1);
        }
        ContainerEdits.flip(paks.resolve("a.sig"), 20);
        assertThat(check(paks).code()).isNotZero();
    }

    @Test
    void aPatchTakesTheKeyAndFormOfItsBase() throws IOException {
        pack("a.pak", "--engine", "5.6", "--sign-form", "4.26").quietly();
        Files.writeString(loose.resolve("G/film"), "cut");
        Path patch = temp.resolve("patch");
        Path other = SampleSigningKey.write(temp.resolve("Other.json"), temp.resolve("other.der"), 2);

        Run.pakfs("patch", paks, loose, "-o", patch, "--no-store", "--sign").failed(4, "--sign", "SigningKey");
        Run.pakfs("patch", paks, loose, "-o", patch, "--no-store", "--sign", "--keys", other)
                .failed(4, "another key");
        Run.pakfs("patch", paks, loose, "-o", patch, "--no-store", "--sign", "--keys", other, "--keys", keys)
                .quietly();

        assertThat(check(patch).succeeded().out()).isEqualTo("a_0_P.pak 20\n");
        Run.pakfs("verify", patch, "--keys", other).failed(1, "a_0_P.sig", "another key");
        assertThat(Run.pakfs("patch", paks, loose, "-o", patch, "--no-store", "--json")
                        .out())
                .contains("a_0_P.sig was there before");
    }

    @Test
    void theLayoutOf420IsCheckedByItsCrcs() throws IOException {
        pack("a.pak", "--engine", "4.20").succeeded();
        byte[] sig = Files.readAllBytes(paks.resolve("a.sig"));
        Files.write(paks.resolve("a.sig"), Arrays.copyOfRange(sig, 12 + 128 - 64, sig.length));

        assertThat(Run.pakfs("verify", paks, "--keys", keys).quietly()).contains("itself was not checked");
        assertThat(verifyFlipped("a.pak", 0)).isEqualTo(1);
    }

    @Test
    void unrealPaksOwnSignatureIsChecked() throws IOException {
        Path real = Needs.shared().resolve("cases/unrealpak");
        Files.createDirectories(paks);
        for (String name : List.of("signed.pak", "signed.sig")) {
            Files.write(paks.resolve(name), Files.readAllBytes(real.resolve(name)));
        }
        List<Object> key = List.of("--keys", real.resolve("signing-key.txt"));

        assertThat(Run.pakfs("verify", paks, key).quietly()).contains("the signature is valid");
        assertThat(Run.pakfs("verify", paks).quietly()).contains("not checked without its key");
        assertThat(verifyFlipped("signed.pak", 0, key)).isEqualTo(1);
        assertThat(verifyFlipped("signed.sig", 5, key)).isEqualTo(1);
        assertThat(verifyFlipped("signed.sig", 60, key)).isEqualTo(1);
    }

    @Test
    void aPakEqualsUnrealPaksAndIsPaddedLikeIt() throws IOException {
        Path real = Needs.shared().resolve("cases/unrealpak");
        Path plain = temp.resolve("plain.pak");
        Path aligned = temp.resolve("aligned.pak");

        Run.pakfs("pack", real.resolve("plain.pak"), "-o", plain, "--engine", "4.3", "--codec", "none", "--no-store")
                .succeeded();
        Run.pakfs("pack", real.resolve("zlib.pak"), "-o", aligned, "--align", 2048, "--no-store")
                .succeeded();

        assertThat(plain).hasSameBinaryContentAs(real.resolve("plain.pak"));
        assertThat(aligned).hasSameBinaryContentAs(real.resolve("aligned.pak"));
    }

    @Test
    void anIoStoreChunkMovesUpOnlyIfItWouldCrossABoundary() throws IOException {
        Sample store =
                sample("a.utoc").with(options -> options.withBlockSize(1024).withShipping(4096, null));
        int[] sizes = {1000, 1000, 3000, 9000, 100};
        IntStream.range(0, sizes.length).forEach(i -> store.file(String.valueOf(i), Sample.noise(sizes[i], i)));
        store.write();

        String data = Files.readString(paks.resolve("a.ucas"), ISO_8859_1);
        assertThat(IntStream.range(0, sizes.length)
                        .map(i -> data.indexOf(new String(Sample.noise(sizes[i], i), ISO_8859_1))))
                .containsExactly(0, 1008, 4096, 8192, 17200);
        Run.pakfs("verify", paks).quietly();
    }

    @Test
    void anExactMountSignsWhatItSpreads() throws IOException {
        Needs.fuse();

        pack("G/Content/Paks/a.utoc", "--engine", "5.6", "--partition-size", "256K")
                .quietly();

        Outcome run = Run.program(
                Run.LAUNCHER,
                "run",
                paks,
                "--exact",
                "--keys",
                keys,
                "--trace",
                temp.resolve("trace"),
                "--",
                "sh",
                "-c",
                "python3 \"$0\" \"$1\" G/Content/Paks && stat -c %s G/Content/Paks/a.pak",
                CHECK,
                publicKey);

        assertThat(run.succeeded().err()).doesNotContain("candidates");
        assertThat(run.lines()).startsWith("a.pak 40", "a.utoc");
        assertThat(Long.parseLong(run.lines().get(2))).isGreaterThan(512 << 10);
    }

    /** Where the names of the codecs end, counted from the end of the header. */
    private int blockTableEnd() throws IOException {
        ByteBuffer toc =
                ByteBuffer.wrap(Files.readAllBytes(paks.resolve("a.utoc"))).order(ByteOrder.LITTLE_ENDIAN);
        return 22 * toc.getInt(24) + 4 * (toc.getInt(84) + toc.getInt(96)) + 12 * toc.getInt(28) + 32 * toc.getInt(36);
    }

    private Outcome pack(String name, Object... more) {
        return Run.pakfs(
                "pack",
                loose,
                name.endsWith(".utoc") ? List.of(chunks) : List.of(),
                "-o",
                paks.resolve(name),
                "--no-store",
                "--sign",
                "--keys",
                keys,
                List.of(more));
    }

    private Outcome check(Path folder) {
        Needs.program("openssl");
        return Run.program("python3", CHECK, publicKey, folder);
    }

    private int verifyFlipped(String name, int position, Object... more) throws IOException {
        ContainerEdits.flip(paks.resolve(name), position);
        int code = Run.pakfs("verify", paks, List.of(more)).code();
        ContainerEdits.flip(paks.resolve(name), position);
        return code;
    }
}
