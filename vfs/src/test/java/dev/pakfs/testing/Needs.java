package dev.pakfs.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What some tests need of the machine. Without it they say that they were skipped, except in CI, where they fail. */
public final class Needs {
    public static final Path ROOT = Path.of(System.getProperty("pakfs.root"));

    private Needs() {}

    public static Path shared() {
        Path shared = ROOT.resolveSibling("shared");
        require(Files.isDirectory(shared.resolve("fixtures")), "the reference files in ../shared");
        return shared;
    }

    public static void fuse() {
        require(Files.isWritable(Path.of("/dev/fuse")), "access to /dev/fuse");
    }

    /** The slow tests, on Windows programs, run only when asked for. That is no skip, in CI either. */
    public static boolean all() {
        return Boolean.getBoolean("pakfs.all");
    }

    public static void program(String name) {
        require(
                Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name);
    }

    public static void require(boolean present, String what) {
        assertThat(present || System.getenv("CI") == null)
                .as("CI must have %s", what)
                .isTrue();
        Assumptions.assumeTrue(present, "needs " + what);
    }
}
