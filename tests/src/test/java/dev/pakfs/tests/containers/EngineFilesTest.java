package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Containers that the engine's own tools wrote, read through a kernel mount. */
public class EngineFilesTest extends MountTestBase {
    public static final List<String> KEYS = List.of(
            "--key", "lNJbw660IOC+kU7cnVQ1oeqrXyhk4J6UAZrCBbcnp94=", "--key", "CUE4ParseFixtureAESKey0123456789");

    @TestFactory
    List<DynamicTest> everyContainerMatchesItsManifest() throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(fixtures)) {
            files.filter(file -> file.toString().endsWith(".sha256"))
                    .sorted()
                    .forEach(manifest -> tests.add(DynamicTest.dynamicTest(
                            fixtures.relativize(manifest).toString(), () -> {
                                Path container = Path.of(manifest.toString().replace(".sha256", ""));
                                try {
                                    Run.program(mountCommand(container, KEYS)).quietly();
                                    assertThat(manifest())
                                            .containsExactlyInAnyOrderElementsOf(Files.readAllLines(manifest));
                                    unmount();
                                } finally {
                                    forceUnmount();
                                }
                                assertThat(Run.pakfs("verify", container, KEYS).quietly())
                                        .contains(": ok")
                                        .doesNotContain("no hash");
                            })));
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    @ParameterizedTest
    @CsvSource({"Pak, pak", "IoStore, utoc"})
    void theEnginesPatchWinsOverItsBase(String folder, String extension) throws Exception {
        Path patched = Needs.shared().resolve("fixtures/UE5_8/Patch").resolve(folder);
        Map<String, String> expected = new HashMap<>();
        for (String name : List.of("PatchBase", "PatchBase_0_P")) {
            Files.readAllLines(patched.resolve("CUE4ParseFixtures-" + name + "." + extension + ".sha256"))
                    .forEach(line -> expected.put(line.substring(line.lastIndexOf(' ')), line));
        }

        mount(patched);

        assertThat(manifest()).containsExactlyInAnyOrderElementsOf(expected.values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5_compress_encrypt", "v7_encrypt", "v9_encrypt", "v11_compress_encrypt_encryptindex"})
    void aWrongKeyIsNoticed(String name) {
        Path pak = Needs.shared().resolve("fixtures/ue4/pack_" + name + ".pak");

        Run.pakfs("cat", "mount/point/root/test.txt", pak, "--key", Sample.hex(1))
                .failed(4, "does not match");
    }

    private List<String> manifest() throws Exception {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(mnt)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                lines.add(HexFormat.of().formatHex(hash) + "  " + Files.size(file) + "  " + mnt.relativize(file));
            }
        }
        return lines;
    }
}
