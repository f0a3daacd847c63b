package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --writes} outside the build view: whichever way an editor saves, the folder holds the edited file alone. */
class EditorsTest extends MountTestBase {
    private static final List<String> WAYS =
            List.of("truncated", "appended", "replaced", "backed-up", "recreated", "sed");

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void anEditIsSavedInPlaceOrByRename(String backend) throws IOException {
        Sample build = sample("a.pak").file("G/Config/untouched.ini", "old\n");
        WAYS.forEach(way -> build.file("G/Config/" + way + ".ini", "old\n"));
        build.write();
        Path edits = temp.resolve("edits");
        Run.program(Run.LAUNCHER, "mount", paks, mnt, "--backend", backend, "--writes", edits)
                .quietly();

        Outcome edit = Run.shell("""
                cd "$1/g/config"
                echo new >truncated.ini
                truncate -s 0 appended.ini; echo new >>appended.ini
                echo new >.tmp; mv .tmp replaced.ini
                mv backed-up.ini backed-up.ini~; echo new >backed-up.ini; rm backed-up.ini~
                rm recreated.ini; echo new >recreated.ini
                sed -i s/old/new/ sed.ini
                grep -l old *
                """, mnt);
        unmount();

        assertThat(edit.quietly()).isEqualTo("untouched.ini\n");
        try (Stream<Path> files = Files.walk(edits)) {
            assertThat(files.filter(Files::isRegularFile))
                    .containsExactlyInAnyOrderElementsOf(WAYS.stream()
                            .map(way -> edits.resolve("G/Config/" + way + ".ini"))
                            .toList())
                    .allSatisfy(file -> assertThat(file).hasContent("new"));
        }
    }
}
