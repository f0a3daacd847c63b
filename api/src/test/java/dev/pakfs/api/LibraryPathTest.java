package dev.pakfs.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library's paths and globs must behave as the JDK's own do on Unix, but for letter case and the backslash. */
class LibraryPathTest {
    private static final FileSystem UNIX = FileSystems.getDefault();

    private FileSystem build;

    @BeforeEach
    void open(@TempDir Path temp) throws IOException {
        build = Pakfs.open(Sample.at(temp, "a.pak").file("a", "a").write());
    }

    @AfterEach
    void close() throws IOException {
        build.close();
    }

    @Test
    void everyShortPathAnswersAsTheJdksDoes() {
        Map<String, Function<Path, Object>> questions = Map.of(
                "root", Path::getRoot,
                "name", Path::getFileName,
                "parent", Path::getParent,
                "count", Path::getNameCount,
                "first", path -> path.getName(0),
                "rest", path -> path.subpath(1, path.getNameCount()),
                "normal", Path::normalize);
        for (String text : texts()) {
            questions.forEach((name, question) -> assertThat(answer(() -> question.apply(build.getPath(text))))
                    .as("%s of '%s'", name, text)
                    .isEqualTo(answer(() -> question.apply(UNIX.getPath(text)))));
        }
    }

    @Test
    void andSoDoesEveryPair() {
        Map<String, BiFunction<Path, Path, Object>> questions = Map.of(
                "resolve", Path::resolve,
                "sibling", Path::resolveSibling,
                "relativize", Path::relativize,
                "starts", Path::startsWith,
                "ends", Path::endsWith,
                "equals", Path::equals,
                "order", (a, b) -> Integer.signum(a.compareTo(b)));
        for (String a : texts()) {
            for (String b : texts()) {
                questions.forEach((name, question) -> assertThat(
                                answer(() -> question.apply(build.getPath(a), build.getPath(b))))
                        .as("%s of '%s' and '%s'", name, a, b)
                        .isEqualTo(answer(() -> question.apply(UNIX.getPath(a), UNIX.getPath(b)))));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*",
                "**",
                "*/*",
                "**/b",
                "/**",
                "?",
                "a?b",
                "*.{c,ini}",
                "{a,a/b,}",
                "[a-b]",
                "[!a]",
                "a[!x]b",
                "[^a]",
                "[a&&b]",
                "\\*",
                "a+(b)$",
                "a,b}",
                "{a",
                "{a,{b}}",
                "[a",
                "[]",
                "[b-a]",
                "a\\"
            })
    void aGlobMatchesWhatTheJdksDoes(String glob) {
        for (String text : List.of("", "a", "b", "^", "&", "*", "a/b", "/a/b", "a.ini", "a/b.c", "a+(b)$", "a,b}")) {
            assertThat(answer(() -> build.getPathMatcher("glob:" + glob).matches(build.getPath(text))))
                    .as("'%s'", text)
                    .isEqualTo(answer(() -> UNIX.getPathMatcher("glob:" + glob).matches(UNIX.getPath(text))));
        }
    }

    @Test
    void letterCaseAndTheKindOfSlashMakeNoDifference() {
        Path path = build.getPath("\\Game\\Config", "", "a.INI");

        assertThat((Object) path).hasToString("/Game/Config/a.INI").isEqualTo(build.getPath("/game/config/A.ini"));
        assertThat((Object) path).hasSameHashCodeAs(build.getPath("/game/config/A.ini"));
        assertThat(path.startsWith("/GAME") && path.endsWith("config/a.ini")).isTrue();
        assertThat((Object) build.getPath("/GAME").relativize(path)).hasToString("Config/a.INI");
    }

    private static List<String> texts() {
        List<String> names = List.of("a", "ab", ".", "..");
        List<String> texts = new ArrayList<>(List.of("", "/", "//a//", "a/ab/a", "a/../ab", "../../a"));
        for (String start : List.of("", "/")) {
            for (String first : names) {
                texts.add(start + first);
                names.forEach(second -> texts.add(start + first + "/" + second));
            }
        }
        return texts;
    }

    private static String answer(Supplier<Object> question) {
        try {
            return String.valueOf(question.get());
        } catch (IllegalArgumentException e) {
            return e.getClass().getName();
        }
    }
}
