package dev.pakfs.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.bench.demo.SampleGame;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JVM is started with, and what it then loads. */
class LauncherTest extends FolderTestBase {
    @Test
    void onlySecretsLeaveTheArguments() throws IOException {
        Path java = Files.createDirectory(temp.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        List<String> plain =
                List.of("", "a b", "*", "http://localhost/a.pak@2", "--keys", "file", "--", "--key", "its");

        List<String> seen = Run.program(
                        List.of("env", "JAVA_HOME=" + temp, Run.LAUNCHER, "ls"),
                        List.of(
                                "--key",
                                "k",
                                "--key=k",
                                "http://me:word@localhost/a",
                                "http://localhost/a?signature=s"),
                        plain)
                .lines();

        assertThat(seen.subList(seen.indexOf("ls"), seen.size()))
                .isEqualTo(Run.words("ls", "--key", "(hidden)", "(hidden)", "(hidden)", "(hidden)", plain));
    }

    /** A training run or an archive that has failed would otherwise show only as a slower start. */
    @ParameterizedTest
    @ValueSource(
            strings = {"ls", "cat Shooter/Config/DefaultGame.ini", "which /Game/Maps/Town", "show /Game/Characters/Boss"
            })
    void aShortCommandFindsItsClassesInTheArchiveAndStartsNeitherPicocliNorCaffeine(String command) throws IOException {
        SampleGame.write(paks);

        Run.shell(
                        "cd \"$1\"; PAKFS_JAVA_OPTS=-Xlog:class+load:file=classes \"$2\" " + command + " \"$3\"",
                        temp,
                        Run.LAUNCHER,
                        paks)
                .succeeded();

        assertThat(Files.readAllLines(temp.resolve("classes")))
                .anyMatch(line -> line.contains("dev.pakfs.cli.Main source: shared objects file"))
                .noneMatch(line -> line.contains("source: file:"))
                .noneMatch(line -> line.contains("picocli.CommandLine$Model") || line.contains("caffeine"));
    }

    @Test
    void aMistypedOptionForTheJvmIsNotPassedOver() {
        Outcome outcome = Run.program("env", "PAKFS_JAVA_OPTS=-XX:+Mistyped", Run.LAUNCHER, "extract", "--help");

        assertThat(outcome.code()).isNotZero();
        assertThat(outcome.err()).contains("Mistyped");
    }

    @Test
    void aTrainingRunThatFailsLeavesNoArchive() {
        Outcome outcome = Run.shell("""
                . "$1/scripts/lib/java.sh"; . "$1/scripts/lib/startup.sh"
                cp -R "$run/training" "$2"; ln -s "$run/cli" "$2"; run=$2
                truncate -s 100 "$run"/training/*.ucas
                archive_classes
                """, Needs.ROOT, temp);

        assertThat(outcome.code()).isEqualTo(1);
        assertThat(outcome.out()).contains("the training run \"commands\" exited with 3");
        assertThat(temp).isDirectoryNotContaining("glob:**.jsa");
    }

    @ParameterizedTest
    @ValueSource(strings = {"verify Paks", "extract Paks -o out", "pack Paks -o b.utoc --no-store", "diff Paks Paks"})
    void aLocalCommandLoadsNeitherFuseNorTheS3Client(String command) {
        sample("a.pak").file("G/a", "a").write();

        Outcome outcome =
                Run.shell("cd \"$1\"; PAKFS_JAVA_OPTS=-Xlog:class+load \"$2\" " + command, temp, Run.LAUNCHER);

        assertThat(outcome.lines().stream()
                        .filter(line -> line.matches(".* (dev.pakfs|ru.serce|software.amazon)[.].*")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(".* (dev.pakfs.mount|ru.serce|software.amazon)[.].*"));
    }
}
