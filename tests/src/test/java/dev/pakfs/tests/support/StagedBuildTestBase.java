package dev.pakfs.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A test that runs programs in a staged build of the game G, through {@code pakfs run}. */
public abstract class StagedBuildTestBase extends MountTestBase {
    public Path staged;
    public String backend = "kernel";

    @BeforeEach
    public void stage() throws IOException {
        staged = temp.resolve("Staged");
        paks = Files.createDirectories(staged.resolve("G/Content/Paks"));
    }

    @Override
    public String backend() {
        return backend;
    }

    /** Checks that no mount is left, and that the staged build is as it was. */
    public Outcome run(List<?> arguments, Object... command) throws IOException {
        Path where = temp.resolve("where");
        Files.deleteIfExists(where);
        String before = fingerprint();
        try {
            return Run.program(
                    List.of(Run.LAUNCHER, "run", staged, arguments, "--backend", backend, "--"),
                    List.of("sh", "-c", "pwd -P >\"$0\"; exec \"$@\"", where, List.of(command)));
        } finally {
            // So that a mount which is left gets forced off.
            mnt = Files.exists(where) ? Path.of(Files.readString(where).strip()) : mnt;
            assertThat(isMounted()).as("a mount is left").isFalse();
            assertThat(fingerprint()).as("the staged build").isEqualTo(before);
        }
    }

    private String fingerprint() {
        return Run.shell("cd \"$1\"; find . -printf '%p %m %s %T@\\n' | sort", staged)
                .quietly();
    }
}
