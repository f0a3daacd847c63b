package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A slice of the property test of the writable layer. docs/reliability.md says how to run more of it. */
class FaithfulDiskTest extends MountTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void randomOperationsGiveWhatAPlainFolderGives(String backend) {
        int perMount = Needs.all() ? 3000 : 600;
        int operations = perMount * (Needs.all() ? 3 : 1);

        Outcome run = Run.program(
                "python3",
                Needs.ROOT.resolve("tests/src/test/python/faithful_disk.py"),
                Run.LAUNCHER,
                backend,
                temp,
                1,
                operations,
                perMount);

        assertThat(run.lines()).containsExactly(operations + " operations agree");
    }
}
