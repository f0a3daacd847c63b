package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.containers.EngineFilesTest;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.StagedBuildTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The independent reader judges the engine's containers as {@code --exact} serves them. */
class SpreadFixturesTest extends StagedBuildTestBase {
    // For each container and key: the checker's exit code, the bytes of data in the mount, and the container.
    private static final String CHECK = """
            while (($# > 0)); do
              code=0
              python3 "$0" check "$1" --key "$2" >&2 || code=$?
              echo "$code $(stat -c %s "${1%.*}"{.pak,*.ucas} 2>/dev/null | awk '{n += $1} END {print n}') $1"
              shift 2
            done
            """;

    /** The checker hashes slowly, so the largest containers that it can decode wait for {@code --all}. */
    @ParameterizedTest
    @CsvSource({
        "kernel, .*Pak/.*|ue4/.*|.*Patch/.*|.*/Oodle\\w+/.*|UE6_0.*/Zlib/.*",
        "jnr, UE6_0.*/Oodle\\w+/.*|.*Patch/.*"
    })
    void theCheckerAcceptsThem(String backend, String quick) throws IOException {
        this.backend = backend;
        Path fixtures = Needs.shared().resolve("fixtures");
        List<Path> containers;
        try (Stream<Path> files = Files.walk(fixtures)) {
            containers = files.filter(file -> file.toString().endsWith(".sha256"))
                    .map(manifest -> Path.of(manifest.toString().replace(".sha256", "")))
                    .filter(file ->
                            Needs.all() || fixtures.relativize(file).toString().matches(quick))
                    .sorted()
                    .toList();
        }
        List<Object> checks = new ArrayList<>();
        for (Path container : containers) {
            Path copy = paks.resolve(fixtures.relativize(container).toString());
            Run.shell(
                            "mkdir -p \"${2%/*}\"; cp \"$1\" \"$2\"; [[ $1 == *.pak ]] || cp \"${1%.*}\"{,_s?}.ucas \"${2%/*}\" || true",
                            container, copy)
                    .succeeded();
            checks.add(List.of(staged.relativize(copy), ClientBehaviour.keyOf(container)));
        }

        Outcome outcome = run(
                List.of("--exact", EngineFilesTest.KEYS),
                List.of("bash", "-c", CHECK, Needs.shared().resolve("tools/uecontainer.py"), checks));

        assertThat(outcome.lines()).hasSameSizeAs(containers).isNotEmpty();
        for (int i = 0; i < containers.size(); i++) {
            String[] fields = outcome.lines().get(i).split(" ", 3);
            int files =
                    Files.readAllLines(Path.of(containers.get(i) + ".sha256")).size();
            assertThat(fields[0])
                    .as("%s, after: %s", fields[2], outcome.err())
                    .isIn("0", fields[2].contains("Oodle") ? "3" : "0");
            assertThat(Long.parseLong(fields[1]))
                    .as("spread size of %s", fields[2])
                    .isGreaterThan((files - 1L) * 200_000);
        }
    }
}
