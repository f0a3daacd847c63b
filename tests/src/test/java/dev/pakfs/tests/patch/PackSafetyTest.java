package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever stops {@code pack}, the earlier output and the sources are whole. */
class PackSafetyTest extends PackTestBase {
    private static final String A = "G/Content/A.ubulk";

    @Test
    void anOutputNeverTakesThePlaceOfASource() throws IOException {
        Path files = folder("files", Map.of(A, "a"));
        pack(files, "-o", paks.resolve("a.utoc"));
        Path link = Files.createSymbolicLink(at("link"), paks);
        Path list = Files.writeString(at("list.txt"), "Paks/a.pak G/inner.pak");
        Path snapshot = snapshot(paks);
        Map<String, String> before = hashes(paks);

        for (List<?> arguments : List.of(
                List.of("pack", paks, "-o", paks.resolve("a.utoc")),
                List.of("pack", paks.resolve("a.ucas"), "-o", link.resolve("a.pak")),
                List.of("pack", files, "--base", paks, "-o", paks.resolve("a.utoc")),
                List.of("pack", files, "-o", files.resolve("new/x.pak")),
                List.of("pack", "--response", list, "-o", link.resolve("a.utoc")),
                List.of("diff", snapshot, paks, "--html", snapshot),
                List.of("diff", paks, files, "--html", paks.resolve("a.ucas")))) {
            Run.pakfs(arguments, "--no-store").failed(5, "would change a source");
        }
        Run.pakfs("snapshot", paks, "-o", paks.resolve("a.pak")).failed(5, "would change a source");
        Run.pakfs("pack", files, "-o", at("x.pak"), "--store", files.resolve("store"))
                .failed(5, "would change a source");
        assertThat(hashes(paks)).isEqualTo(before);
        assertThat(names(files)).containsExactly("G");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pak", "a.utoc"})
    void damageInASourceGetsNoFreshChecksum(String name) throws IOException {
        sample(name).file(A, Sample.noise(5000, 1)).write();
        Path data = paks.resolve(name.replace("utoc", "ucas"));
        byte[] bytes = Files.readAllBytes(data);
        bytes[2000] ^= 1;
        Files.write(data, bytes);

        run("pack", paks, "-o", at("out/" + name)).failed(3, A, "match");
        assertThat(at("out")).isEmptyDirectory();
    }

    @Test
    void aFullDiskLeavesTheEarlierOutput() throws IOException {
        pack(folder("old", Map.of(A, "old")), "-o", paks.resolve("a.utoc"));
        Map<String, String> before = hashes(paks);
        Path large = folder("new", Map.of(A, Sample.noise(3 << 20, 1)));
        Run.program(Run.LAUNCHER, "--version").succeeded();

        // Writes beyond this limit fail as they do on a full disk, in the store too.
        Outcome outcome = Run.shell(
                "ulimit -f 2000; exec \"$@\"",
                Run.LAUNCHER,
                "pack",
                large,
                "-o",
                paks.resolve("a.utoc"),
                "--store",
                at("store"));

        assertThat(outcome.code()).isEqualTo(5);
        assertThat(outcome.err()).contains("a.ucas: cannot be written").doesNotContain("Exception");
        assertThat(names(paks)).containsExactly("a.pak", "a.ucas", "a.utoc");
        assertThat(hashes(paks)).isEqualTo(before);
    }

    /** strace kills the process as it enters one rename after another. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKillAtAnyStepLeavesOneWholeContainerAndTheNextRunTidiesUp(boolean hasLinks) throws IOException {
        Needs.program("strace");
        Path old = folder("old", Map.of(A, "old", "G/a.ini", "old"));
        Path fresh = folder("new", Map.of(A, "NEW", "G/a.ini", "NEW"));
        Run.program(Run.LAUNCHER, "--version").succeeded();
        Set<Map<String, String>> seen = new HashSet<>();
        // The first renames only finish the staged files.
        for (int step = 5, code = -1; code != 0; step++) {
            pack(old, "-o", paks.resolve("a.utoc"));

            code = Run.program(
                            "strace",
                            "-f",
                            "-o",
                            "/dev/null",
                            "-e",
                            "trace=/^(rename|link)",
                            "-e",
                            "inject=/^rename:signal=KILL:when=" + step,
                            hasLinks ? List.of() : List.of("-e", "inject=/^link:error=EPERM"),
                            Run.LAUNCHER,
                            "pack",
                            fresh,
                            "-o",
                            paks.resolve("a.utoc"),
                            "--no-store",
                            "--codec",
                            "none")
                    .code();

            assertThat(code).isIn(0, 137);
            if (hasLinks || Files.exists(paks.resolve("a.utoc"))) {
                assertThat(extracted(paks)).as("at step %d", step).isIn(hashes(old), hashes(fresh));
            }
            pack(old, "-o", paks.resolve("other.pak"));
            Files.delete(paks.resolve("other.pak"));
            assertThat(names(paks))
                    .containsExactly("a.pak", "a.ucas", "a.utoc")
                    .noneMatch(name -> Files.isSymbolicLink(paks.resolve(name)));
            seen.add(extracted(paks));
        }
        assertThat(seen).containsExactlyInAnyOrder(hashes(old), hashes(fresh));
    }

    @Test
    void aSignalLeavesNothingBehind() throws Exception {
        Files.createDirectories(at("huge/G/Content"));
        try (var file = new RandomAccessFile(at("huge/" + A).toFile(), "rw")) {
            file.setLength(200L << 30);
        }
        Files.createDirectories(paks);
        Process pack = new ProcessBuilder(
                        Run.words(Run.LAUNCHER, "pack", at("huge"), "-o", paks.resolve("a.utoc"), "--no-store"))
                .start();
        try {
            Run.waitUntil(() -> !names(paks).isEmpty() && !hashes(paks).isEmpty());
            pack.destroy();
            assertThat(pack.waitFor(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            pack.destroyForcibly();
        }
        assertThat(paks).isEmptyDirectory();
    }

    @Test
    void memoryDoesNotGrowWithTheDataAndSparePartitionsGo() throws IOException {
        Files.createDirectories(at("large/G/Content"));
        try (var file = new RandomAccessFile(at("large/" + A).toFile(), "rw")) {
            file.setLength(400 << 20);
        }
        pack(folder("files", assorted()), "-o", paks.resolve("a.utoc"), "--partition-size", "1200K", "--codec", "none");
        assertThat(names(paks)).contains("a_s1.ucas");

        Run.program(
                        "env",
                        "PAKFS_JAVA_OPTS=-Xmx64m",
                        Run.LAUNCHER,
                        "pack",
                        at("large"),
                        "-o",
                        paks.resolve("a.utoc"),
                        "--store",
                        at("store"),
                        "--threads",
                        2)
                .succeeded();

        assertThat(names(paks)).containsExactly("a.pak", "a.ucas", "a.utoc");
        assertThat(field(Run.pakfs("ls", paks, "--json").json(), "size")).containsExactly(String.valueOf(400 << 20));
    }
}
