package dev.pakfs.asset.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The textures and sounds that the engine cooked, against the table of expected values and their sources. */
class EngineMediaTest {
    @ParameterizedTest
    @CsvSource({"Tagged, true", "Unversioned, true", "Unversioned, false"})
    void everyTextureOfTheTableMatches(String mode, boolean withScriptObjects) throws Exception {
        try (FixtureBuild build = engineBuild(mode, withScriptObjects)) {
            int found = 0;
            for (PackageNode node : build.graph().all()) {
                found += (int) mediaOf(build.graph(), node).stream()
                        .filter(media -> media.kind().equals("texture"))
                        .count();
            }
            assertThat(found).isEqualTo(rows("UE5_8").size());
            for (String[] row : rows("UE5_8")) {
                check(row, mediaOf(build.graph(), build.graph().named(row[1])));
            }
        }
    }

    @Test
    void soDoThoseOfOlderEngines() throws Exception {
        assertThat(rows("legacy/")).isNotEmpty();
        for (String[] row : rows("legacy/")) {
            Path file = objects().resolve(row[0]);
            try (var build = new FixtureBuild(file.getParent())) {
                PackageGraph graph = build.graph();
                check(
                        row,
                        mediaOf(
                                graph,
                                graph.containing(graph.tree()
                                                .find(file.getFileName().toString()))
                                        .orElseThrow()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"T_Array, 16, 4", "T_Cube, 16, 6", "T_CubeArray, 16, 12", "T_Volume, 8, 4"})
    void aSecondPictureHasEverySlice(String name, int side, int slices) throws IOException {
        try (FixtureBuild build = engineBuild("Unversioned", true)) {
            List<MediaFile> files = mediaOf(build.graph(), build.graph().named("/Game/Fixtures/Textures/" + name))
                    .get(0)
                    .files();

            assertThat(files).extracting(MediaFile::suffix).containsExactly(".png", ".slices.png");
            BufferedImage sheet = image(files.get(1));
            assertThat(sheet.getHeight()).isEqualTo(side * slices);
            for (int slice = 0; slice < slices; slice++) {
                // As the pixel at 3, 5 was authored.
                int alpha = 255 - (34 + 7 * slice) % 128;
                int rgb = (51 + 41 * slice) % 256 << 16 | (145 + 67 * slice) % 256 << 8 | (88 + 97 * slice) % 256;
                assertThat(sheet.getRGB(3, slice * side + 5)).isEqualTo(alpha << 24 | rgb);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SW_Inline, .wav, RIFF, inline.wav",
        "SW_Streaming, .wav, RIFF, streaming.wav",
        "SW_Format_PCM, .wav, RIFF,",
        "SW_Format_ADPCM, .wav, RIFF,",
        "SW_Format_PlatformSpecific, .ogg, OggS,",
        "SW_Format_ProjectDefined, .ogg, OggS,",
        "SW_Format_Opus, .ueopus, UEOP,",
        "SW_Format_BinkAudio, .binka, ABEU,",
        "SW_Format_RADAudio, .rada, ADAR,"
    })
    void aSoundIsAFileOfItsOwnFormat(String name, String suffix, String magic, String source) throws IOException {
        try (FixtureBuild build = engineBuild("Unversioned", true)) {
            MediaFile file = mediaOf(build.graph(), build.graph().named("/Game/Fixtures/Audio/" + name))
                    .get(0)
                    .files()
                    .get(0);

            byte[] audio = file.generator().bytes();
            assertThat(file.suffix()).isEqualTo(suffix);
            assertThat(new String(audio, 0, 4, ISO_8859_1)).isEqualTo(magic);
            if (source != null) {
                // The engine writes a header of its own before the samples.
                byte[] wav = Files.readAllBytes(objects().resolve("UE5_8/SourceAudio/" + source));
                assertThat(Arrays.copyOfRange(audio, 46, audio.length))
                        .isEqualTo(Arrays.copyOfRange(wav, 44, wav.length));
            }
        }
    }

    private static void check(String[] row, List<ExportMedia> all) throws Exception {
        ExportMedia media = all.stream()
                .filter(one -> one.export() == Integer.parseInt(row[2]))
                .findFirst()
                .orElseThrow();
        if (row[11].equals("absent")) {
            assertThat(media.files()).isEmpty();
            assertThat(media.facts()).isEqualTo(Map.of("error", "no mip can be shown: the cook left it out"));
            return;
        }
        assertThat(media.facts().values().stream().limit(6).map(String::valueOf))
                .as(row[1])
                .containsExactly(Arrays.copyOfRange(row, 5, 11));
        assertThat(media.facts().containsKey("leftOut")).isEqualTo(!row[10].equals("0"));
        BulkPayload payload = media.texture().mip().payload();
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(payload.read(0, (int) payload.size()));
        assertThat(HexFormat.of().formatHex(hash)).as(row[1]).isEqualTo(row[12]);
        assertThat(media.files().get(0).suffix())
                .isEqualTo(row[1].endsWith("/" + row[3]) ? ".png" : "." + row[3] + ".png");

        BufferedImage picture = image(media.files().get(0));
        int[] pixels = pixels(picture);
        int[] shifts = {16, 8, 0, 24};
        for (int channel = 0; channel < 4; channel++) {
            int shift = shifts[channel];
            assertThat(Arrays.stream(pixels)
                            .map(pixel -> (pixel >> shift) & 0xFF)
                            .average()
                            .orElseThrow())
                    .as("channel %d of %s", channel, row[1])
                    .isCloseTo(Double.parseDouble(row[13 + channel]), within(1.0));
        }
        if (row[17].startsWith("udim")) {
            List<String> tiles = List.of("1001", "1002", "1011", "1012");
            for (int i = 0; i < 4; i++) {
                checkLooksLike(
                        picture.getSubimage(i % 2 * 128, i / 2 * 128, 128, 128), "udim." + tiles.get(i) + ".png");
            }
        } else if (row[17].matches("(rgba?|streaming)\\.png")) {
            checkLooksLike(picture, row[17]);
        }
    }

    private static void checkLooksLike(BufferedImage picture, String source) throws IOException {
        int[] actual = pixels(picture);
        int[] expected = pixels(
                ImageIO.read(objects().resolve("UE5_8/SourceTextures/" + source).toFile()));
        assertThat(actual).hasSameSizeAs(expected);
        double error = 0;
        for (int i = 0; i < actual.length; i++) {
            for (int shift = 0; shift < 32; shift += 8) {
                error += Math.abs(((actual[i] >> shift) & 0xFF) - ((expected[i] >> shift) & 0xFF));
            }
        }
        assertThat(error / actual.length / 4)
                .as("mean error against %s", source)
                .isLessThan(2);
    }

    private static int[] pixels(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private static BufferedImage image(MediaFile file) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(file.generator().bytes()));
    }

    static List<ExportMedia> mediaOf(PackageGraph graph, PackageNode node) throws IOException {
        try (CookedPackage cooked = graph.open(node)) {
            return PackageMedia.find(graph, node, cooked);
        }
    }

    private static FixtureBuild engineBuild(String mode, boolean withScriptObjects) throws IOException {
        Path folder = FixtureBuild.fixtures().resolve("UE5_8/IoStore/" + mode);
        List<Path> sources = new ArrayList<>(FixtureBuild.filesIn(folder.resolve("Uncompressed"), ".*\\.utoc"));
        if (withScriptObjects) {
            sources.add(folder.resolve("global.utoc"));
        }
        return new FixtureBuild(sources.toArray(Path[]::new));
    }

    private static List<String[]> rows(String input) throws IOException {
        return Files.readAllLines(objects().resolve("textures.tsv")).stream()
                .filter(line -> line.startsWith(input))
                .map(line -> line.split("\t", -1))
                .toList();
    }

    private static Path objects() {
        return FixtureBuild.fixtures().resolve("objects");
    }
}
