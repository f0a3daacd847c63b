package dev.pakfs.tests.releases;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;

/** A test with its own copy of what release 0.1.0 wrote, since opening a store or a writable layer changes it. */
abstract class ReleaseTestBase extends PackageTestBase {
    static final Path RECORDS = Needs.ROOT.resolve("tests/src/test/releases/0.1.0");

    Path builds;
    Path stored;

    @BeforeEach
    void copySamples() {
        Run.program("cp", "-a", RECORDS.resolve("builds"), RECORDS.resolve("stored"), temp)
                .quietly();
        builds = temp.resolve("builds");
        stored = temp.resolve("stored");
        paks = builds.resolve("Staged/G/Content/Paks");
    }
}
