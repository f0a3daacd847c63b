package dev.pakfs.tests.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.pakfs.api.Pakfs;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scripts and programs that were written for release 0.1.0 keep working. Additions are free. */
class ReleasedInterfaceTest extends ReleaseTestBase {
    private static final Set<String> NEED_THE_LAUNCHER = Set.of("mount", "run", "doctor");
    private static final Set<String> NEED_A_MOUNT = Set.of("status", "layer", "unmount");

    /** @param fields each leaf of the JSON as its jq path and its type; null for a command that prints none */
    private record Answer(String command, int code, List<String> fields) {
        String name() {
            return command.substring(0, command.indexOf(' '));
        }

        boolean mounts() {
            return NEED_THE_LAUNCHER.contains(name()) || NEED_A_MOUNT.contains(name());
        }
    }

    @Test
    void everyCommandKeepsItsOptions() throws IOException {
        Map<String, String> helpByCommand = new HashMap<>();
        for (String line : Files.readAllLines(RECORDS.resolve("options.txt"))) {
            String[] words = line.split(" ", -1);
            String help = helpByCommand.computeIfAbsent(
                    words[0], command -> Run.pakfs(command, "--help").quietly());
            String value = words.length > 2 ? " ([A-Z]{1,20}\\b|\\w+\\|)" : "(?! [A-Z]{1,20}\\b)\\s";
            assertThat(help).as(line).containsPattern("(?m)^ +(-\\w, )?" + words[1] + "(, --[\\w-]+)*" + value);
        }
        assertThat(helpByCommand).hasSize(24);
    }

    @Test
    void commandsOnFilesKeepTheirExitCodesAndJsonFields() throws IOException {
        replay(answers().filter(answer -> !answer.mounts()).toList());
    }

    @Test
    void commandsOnMountsKeepTheirExitCodesAndJsonFields() throws IOException {
        Needs.fuse();
        replay(answers().filter(Answer::mounts).toList());
    }

    @Test
    void theLibraryKeepsItsSignatures() throws IOException, URISyntaxException {
        Path classes = Path.of(
                Pakfs.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String[] recordedClasses = Files.readString(RECORDS.resolve("api.txt")).split("}\n", 0);
        for (String recorded : recordedClasses) {
            String name = recorded.replaceFirst("(?s).*? class (\\S+).*", "$1");
            var listing = new StringWriter();
            var out = new PrintWriter(listing);
            ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-protected", "-cp", classes.toString(), name);
            assertThat(listing.toString().lines()).containsAll(recorded.lines().toList());
        }
        assertThat(recordedClasses).hasSize(5);
    }

    private static Stream<Answer> answers() throws IOException {
        return Stream.of(new Gson().fromJson(Files.readString(RECORDS.resolve("answers.json")), Answer[].class));
    }

    private void replay(List<Answer> answers) {
        assertThat(answers).isNotEmpty();
        assertSoftly(softly -> {
            for (Answer answer : answers) {
                List<String> words = Stream.of(answer.command.split(" "))
                        .map(word -> word.startsWith("./") ? temp + word.substring(1) : word)
                        .toList();
                Outcome outcome =
                        NEED_THE_LAUNCHER.contains(answer.name()) ? Run.program(Run.LAUNCHER, words) : Run.pakfs(words);
                softly.assertThat(outcome.code())
                        .as("%s, which said: %s", answer.command, outcome.err())
                        .isEqualTo(answer.code);
                if (answer.fields != null) {
                    softly.assertThat(fields(outcome.json(), ""))
                            .as(answer.command)
                            .containsAll(answer.fields);
                }
            }
        });
    }

    private static Stream<String> fields(JsonElement value, String path) {
        if (value.isJsonObject()) {
            return value.getAsJsonObject().entrySet().stream()
                    .flatMap(member -> fields(member.getValue(), path + "." + member.getKey()));
        } else if (value.isJsonArray()) {
            return Stream.concat(
                    Stream.of(path + " array"),
                    value.getAsJsonArray().asList().stream().flatMap(element -> fields(element, path + "[]")));
        } else if (value instanceof JsonPrimitive leaf) {
            return Stream.of(path + (leaf.isBoolean() ? " boolean" : leaf.isString() ? " string" : " number"));
        }
        return Stream.of(path + " null");
    }
}
