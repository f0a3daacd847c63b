package dev.pakfs.tests.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code sh} blocks of each page as printed, in one shell, in a folder that holds the demo's sample. A line
 * may end in {@code # exits with N}. A block after a comment, which gives the reason, is only checked for its options.
 */
class DocsTest {
    private static final Pattern INVOCATION =
            Pattern.compile("(?m)(?:^ {4}|^|`|\\$ |scripts/|\\| |&& )pakfs ([a-z]+)\\b([^`|#\\n]*)");
    private static final Pattern OPTION = Pattern.compile("(?<=[ \\[])--?[a-z][a-z-]*");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

    // These take minutes, or would run this test again, so they need only exist.
    private static final String LONG_SCRIPT = "(?m)^(?:\\w+=\\S+ )*(mvn|scripts/(?:test|bench|fuzz|soak))\\b.*$";

    private static final String PROLOGUE = """
            cd "$1"
            export PATH=$2/scripts:$PATH HOME=$1/home XDG_CACHE_HOME=$1/home/.cache
            mkdir home target
            ln -s "$2/scripts" scripts
            ln -s "$2/target/demo" target/demo
            cp -r target/demo/. .
            set +e -E -o pipefail
            trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
            # 141 is a closed pipe, as before head.
            trap 'code=$?; ((code == 141)) || { echo "exit code $code from: $BASH_COMMAND" >&2; exit 1; }' ERR
            """;

    private static boolean hasDemo;

    @TempDir
    Path temp;

    static List<DocPage> pages() throws IOException {
        return DocPage.all();
    }

    static List<DocPage> pagesWithCommands() throws IOException {
        return pages().stream().filter(page -> !commands(page).isEmpty()).toList();
    }

    @AfterEach
    void cleanUp() throws IOException {
        MountsBelow.clearBelow(temp);
        // JUnit would warn of each link.
        Files.deleteIfExists(temp.resolve("scripts"));
        Files.deleteIfExists(temp.resolve("target/demo"));
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void everyCommandRunsAsPrinted(DocPage page) {
        Needs.fuse();
        String commands = commands(page);
        assertThat(commands)
                .as("what a test runs stays on this machine, and in its folder")
                .doesNotContainPattern("https?://(?!127\\.0\\.0\\.1|localhost)|s3://|\\bsudo |\\bapt(-get)? ");
        if (!hasDemo) {
            Run.program(Needs.ROOT.resolve("scripts/demo")).succeeded();
            hasDemo = true;
        }

        Run.shell(PROLOGUE + commands, temp, Needs.ROOT).succeeded();

        assertThat(MountsBelow.below(temp)).as("mounts left behind").isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyOptionThatIsShownBelongsToItsCommand(DocPage page) {
        Map<String, Outcome> helps = new HashMap<>();
        String joined = page.text().replace("\\\n", " ");
        for (MatchResult use : INVOCATION.matcher(joined).results().toList()) {
            Outcome help = helps.computeIfAbsent(use.group(1), command -> Run.pakfs(command, "--help"));
            // A sentence may start with the program's name too.
            boolean isProse = use.group().startsWith("pakfs")
                    && page.blocks().stream().noneMatch(block -> block.text().contains(use.group()));
            if (!isProse) {
                assertThat(help.code()).as("%s is a command", use.group()).isZero();
                OPTION.matcher(use.group(2).replaceFirst(" -- .*", ""))
                        .results()
                        .forEach(option -> assertThat(help.out())
                                .as(use.group())
                                .containsPattern(" " + option.group() + "(?![a-z-])"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(DocPage page) throws IOException {
        Path file = Needs.ROOT.resolve(page.name());
        for (MatchResult link : LINK.matcher(page.text()).results().toList()) {
            Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(Files.readAllLines(target).stream()
                                .filter(line -> line.startsWith("#"))
                                .map(heading -> heading.toLowerCase(Locale.ROOT)
                                        .replaceAll("^#+ |[^\\w -]", "")
                                        .replace(' ', '-')))
                        .as("the headings of %s", target)
                        .contains(link.group(2));
            }
        }
    }

    private static String commands(DocPage page) {
        return page.blocks().stream()
                .filter(block -> block.language().equals("sh") && block.note() == null)
                .map(block -> block.text()
                        .replace("\\\n", " ")
                        .replaceAll(LONG_SCRIPT, "command -v $1")
                        .replaceAll(
                                "(?m)^(.*?)\\s+#.*exits with (\\d+).*$",
                                "{ $1; } && code=0 || code=\\$?; test \\$code = $2"))
                .collect(joining());
    }
}
