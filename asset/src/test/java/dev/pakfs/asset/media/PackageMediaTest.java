package dev.pakfs.asset.media;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.pixel.Thumbnail;
import dev.pakfs.samples.SampleMedia;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PackageMediaTest {
    private final NameMapBuilder names = SampleMedia.newNames();

    @TempDir
    Path folder;

    private FixtureBuild build;

    @AfterEach
    void closeBuild() {
        build.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"UE4_27", "UE5_0", "UE5_8"})
    void aTextureIsFoundWithNoMappings(EngineVersion engine) throws IOException {
        byte[] bgra = {3, 2, 1, 4, 7, 6, 5, 8};

        ExportMedia media = mediaOf(
                engine,
                "Texture2D",
                SampleMedia.texture(names, engine != EngineVersion.UE4_27, "PF_B8G8R8A8", 2, 1, 1, bgra));

        assertThat(media.files()).extracting(MediaFile::suffix).containsExactly(".png");
        assertThat(media.texture().picture().rgba()).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
        assertThat(Thumbnail.of(media.texture().picture(), 1).rgba()).containsExactly(3, 4, 5, 6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        PF_ASTC_4x4_HDR | 4       | 16 | pakfs does not decode the pixel format PF_ASTC_4x4_HDR
        PF_DXT1         | 4       | 16 | it has 16 bytes where its size takes 8
        PF_DXT1         | 4       | 0  | the cook left it out
        PF_DXT1         | 32768   | 8  | over the limit on the size of a picture
        PF_DXT1         | 2000000 | 8  | a mip claims 1 slices of 2000000 by 2000000 pixels
        PF_DXT1         | -4      | 8  | a mip claims 1 slices of -4 by -4 pixels
        """)
    void aTextureThatCannotBeShownHasNoFileAndSaysWhy(String format, int side, int bytes, String error)
            throws IOException {
        ExportMedia media = mediaOf(
                EngineVersion.UE5_1,
                "Texture2D",
                SampleMedia.texture(names, true, format, side, side, 1, new byte[bytes]));

        assertThat(media.files()).isEmpty();
        assertThat((String) media.facts().get("error")).contains(error);
    }

    @Test
    void aSoundThatIsStoredWholeGoesByItsFirstBytes() throws IOException {
        byte[] audio = "OggS and the rest".getBytes(US_ASCII);

        MediaFile file = mediaOf(
                        EngineVersion.UE4_27, "SoundWave", SampleMedia.sound(names, "OGG10000-1-1-1-1-1", audio))
                .files()
                .get(0);

        assertThat(file.suffix()).isEqualTo(".ogg");
        assertThat(file.generator().bytes()).isEqualTo(audio);
    }

    @Test
    void aSoundThatIsCutShortSaysSo() throws IOException {
        byte[] tail = SampleMedia.sound(names, "OGG", new byte[100]);

        ExportMedia media = mediaOf(EngineVersion.UE4_27, "SoundWave", Arrays.copyOf(tail, tail.length - 20));

        assertThat(media.facts()).containsEntry("error", "its audio is in neither of the forms that the engine cooks");
    }

    private ExportMedia mediaOf(EngineVersion engine, String type, byte[] tail) throws IOException {
        Path content = Files.createDirectories(folder.resolve("G/Content"));
        Files.write(content.resolve("A.uasset"), SampleMedia.legacyPackage(engine, "/Game/A", type, names, tail));
        build = new FixtureBuild(folder);
        return EngineMediaTest.mediaOf(build.graph(), build.graph().named("/Game/A"))
                .get(0);
    }
}
