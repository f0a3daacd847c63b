package dev.pakfs.game.source;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagedOverlayTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeEach
    void write() throws IOException {
        for (String path : List.of(
                "old/Game.sh",
                "old/G/Content/Paks/base.pak",
                "old/G/Content/Movies/Old.mp4",
                "old/G/turns/inner",
                "patch/base_0_P.pak",
                "patch/staged/game.sh",
                "patch/staged/G/turns",
                "patch/staged/G/Content/Movies/New.mp4")) {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), path);
        }
        mark(StagedPatch.removing(List.of("g/content/movies/old.mp4", "G/turns/inner"))
                .toJson());
    }

    @Test
    void aStagedPatchReplacesAddsAndRemovesFilesAndItsContainersGoIntoPaks() throws IOException {
        assertThat(files("old", "patch"))
                .containsOnly(
                        entry("Game.sh", "staged/game.sh"),
                        entry("G/Content/Paks/base.pak", "G/Content/Paks/base.pak"),
                        entry("G/Content/Paks/base_0_P.pak", "base_0_P.pak"),
                        entry("G/Content/Movies/New.mp4", "staged/G/Content/Movies/New.mp4"),
                        entry("G/turns", "staged/G/turns"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aloneItStaysAsItIs() throws IOException {
        assertThat(files("patch")).containsKeys(StagedPatch.FILE, "base_0_P.pak", "staged/game.sh");
    }

    @Test
    void overAnotherBuildItSaysWhatItCouldNotRemove() throws IOException {
        files("old/G", "patch");

        assertThat(warnings).singleElement().asString().contains("it removes g/content/movies/old.mp4 and 1 more");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"v\": 2} | later format", "{\"v\": 1} | lacks", "{\"v\": | not the JSON"})
    void aMarkerThatIsNotUnderstoodIsRefused(String json, String cause) throws IOException {
        mark(json);

        assertThatThrownBy(() -> files("old", "patch")).hasMessageContainingAll(StagedPatch.FILE, cause);
    }

    private void mark(String json) throws IOException {
        Files.writeString(folder.resolve("patch").resolve(StagedPatch.FILE), json);
    }

    /** Each file's path in its source, by its path in the staged build. */
    private Map<String, String> files(String... names) throws IOException {
        List<Source> named =
                Stream.of(names).map(folder::resolve).map(Source::of).toList();
        try (SourceSet sources =
                SourceSet.list(named, ListingMode.COPY, BuildOptions.of(KeyRing.EMPTY, warnings::add))) {
            return new StagedOverlay(sources)
                    .all().stream()
                            .filter(placed -> placed.file().isFile())
                            .collect(Collectors.toMap(
                                    StagedOverlay.Placed::path,
                                    placed -> placed.file().path()));
        }
    }
}
