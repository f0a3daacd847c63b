package dev.pakfs.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The decoded and legacy views through the library. */
class LibraryViewsTest {
    @TempDir
    private Path temp;

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void aWalkDecodesNothingAndASizeIsThatOfTheBytes() throws IOException {
        Path pak = Sample.at(temp, "a.pak")
                .file("G/Content/A.locres", "no text")
                .file("G/a.ini", "a")
                .write();

        try (FileSystem build = Pakfs.builder()
                .source(pak)
                .view("decoded")
                .warnings(warnings::add)
                .open()) {
            assertThat(filesOf(build)).containsExactly("/G/Content/A.locres.json", "/G/a.ini");
            assertThat(warnings).isEmpty();

            Path json = build.getPath("g/content/a.locres.JSON");
            assertThat(Files.size(json))
                    .isEqualTo(Files.getAttribute(json, "size"))
                    .isEqualTo(Files.readAllBytes(json).length);
            assertThat(Files.readString(json)).contains("\"error\"");
            assertThat(warnings).singleElement().asString().contains("A.locres");
        }
    }

    @Test
    void mappingsGiveTheValuesOfAnUnversionedBuildAndTheLegacyViewItsExports() throws IOException {
        Path mode = Needs.shared().resolve("fixtures/UE5_8/IoStore/Unversioned");
        List<Path> sources = List.of(mode.resolve("global.utoc"), mode.resolve("Uncompressed"));
        Path mappings = Needs.shared().resolve("fixtures/objects/UE5_8/Mappings/CUE4ParseFixtures-Zstandard.usmap");

        try (FileSystem build = FileSystems.newFileSystem(
                URI.create("pakfs://decoded"),
                Map.of("sources", sources, "view", "decoded", "mappings", mappings, "engine", "5.8"))) {
            assertThat(Files.readString(endingIn(build, "/DT_AllProperties.uasset.json")))
                    .contains("\"rows\"")
                    .doesNotContain("\"error\"");
        }
        try (FileSystem build = Pakfs.builder()
                .source(sources.get(0))
                .source(sources.get(1))
                .view("legacy")
                .writeAs("5.7")
                .open()) {
            // The tag that a legacy package starts with.
            assertThat(Files.readAllBytes(endingIn(build, "/DT_AllProperties.uasset")))
                    .startsWith(0xC1, 0x83, 0x2A, 0x9E);
            assertThat(Files.size(endingIn(build, "/DT_AllProperties.uexp"))).isPositive();
        }
    }

    @Test
    void anOptionThatIsUnknownOrWouldBeIgnoredIsRefused() {
        assertThatThrownBy(() -> Pakfs.builder().view("build")).hasMessageContaining("assets, decoded, legacy");
        assertThatThrownBy(() -> Pakfs.builder().engine("9.9")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(Pakfs.builder().source(temp).mappings(temp.resolve("a.usmap"))::open)
                .hasMessageContaining("view(\"decoded\")");
        assertThatThrownBy(Pakfs.builder().source(temp).view("decoded").mappings(temp.resolve("a.usmap"))::open)
                .isInstanceOf(BuildException.class)
                .hasMessageContaining("a.usmap");
    }

    private static Path endingIn(FileSystem build, String end) throws IOException {
        return build.getPath(filesOf(build).stream()
                .filter(path -> path.endsWith(end))
                .findAny()
                .orElseThrow());
    }

    private static List<String> filesOf(FileSystem build) throws IOException {
        try (Stream<Path> paths = Files.walk(build.getPath("/"))) {
            return paths.filter(Files::isRegularFile)
                    .map(Path::toString)
                    .sorted()
                    .toList();
        }
    }
}
