package dev.pakfs.asset.pixel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pakfs.testing.Needs;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PixelFormatTest {
    private static final HexFormat HEX = HexFormat.of();

    @Test
    void etcAndAstcBlocksGiveThePixelsThatMesaGives() throws IOException {
        List<String> rows = Files.readAllLines(Needs.shared().resolve("fixtures/objects/blocks.tsv"));

        assertThat(rows.subList(1, rows.size())).isNotEmpty().allSatisfy(row -> {
            String[] cells = row.split("\t", -1);
            PixelFormat format = PixelFormat.named(cells[0]).orElseThrow();
            byte[] pixels = oneBlock(format, cells[1]);
            byte[] expected = HEX.parseHex(cells[2]);
            if (format == PixelFormat.PF_ETC2_R11_EAC) {
                for (int i = 0; i < pixels.length; i++) {
                    assertThat(pixels[i] & 0xFF).isCloseTo(expected[i] & 0xFF, within(1));
                }
            } else {
                assertThat(pixels).isEqualTo(expected);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "PF_B8G8R8A8, 01020304, 03020104",
        "PF_R8G8B8A8, 01020304, 01020304",
        "PF_G8, 90, 909090ff",
        "PF_R8G8, 1020, 102000ff",
        "PF_G16, 8080, 808080ff",
        "PF_G16R16, ffff8080, ff8000ff",
        "PF_R16G16B16A16_UNORM, ffff808000000101, ff800001",
        // One half; then 2, -1, NaN and infinity.
        "PF_R16F, 0038, 808080ff",
        "PF_FloatRGBA, 004000bc007e007c, ff0000ff",
        "PF_R32_FLOAT, 0000803e, 404040ff",
        "PF_A32B32G32R32F, 00000040000080bf0000c07f0000003f, ff000080",
        // Red, with four bits of alpha.
        "PF_DXT3, 888888888888888800f8000000000000, ff000088",
        // A flat normal, whose blue is computed.
        "PF_BC5, 80800000000000008080000000000000, 8080ffff",
        "PF_ETC2_RG11_EAC, 800d924924924924800d924924924924, 8080ffff",
        // One colour; then a block that is not valid.
        "PF_ASTC_6x6, fcfdffffffffffff0011002200330044, 11223344",
        "PF_ASTC_4x4, 00000000000000000000000000000000, ff00ffff"
    })
    void firstPixelOfABlock(String format, String block, String rgba) {
        assertThat(HEX.formatHex(oneBlock(PixelFormat.named(format).orElseThrow(), block), 0, 4))
                .isEqualTo(rgba);
    }

    @ParameterizedTest
    @EnumSource(PixelFormat.class)
    void aSizeThatIsNoMultipleOfTheBlockIsCropped(PixelFormat format) {
        int whole = format.blocks(23) * format.blockSide();
        ByteBuffer data = noise(format.storedSize(whole, whole) * 2);

        byte[] cropped = new BlockPicture(format, data, 23, 23, 2).rgba();

        byte[] full = new BlockPicture(format, data, whole, whole, 2).rgba();
        for (int row = 0; row < 46; row++) {
            int start = (row / 23 * whole + row % 23) * whole * 4;
            assertThat(Arrays.copyOfRange(cropped, row * 92, row * 92 + 92))
                    .isEqualTo(Arrays.copyOfRange(full, start, start + 92));
        }
    }

    @Test
    void anotherReaderFindsThePixelsInThePng() throws IOException {
        ByteBuffer bgra = noise(301 * 203 * 4);

        byte[] png = Png.encode(new BlockPicture(PixelFormat.PF_B8G8R8A8, bgra, 301, 203, 1));

        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
        int[] expected = new int[301 * 203];
        bgra.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(expected);
        assertThat(image.getRGB(0, 0, 301, 203, null, 0, 301)).isEqualTo(expected);
    }

    private static byte[] oneBlock(PixelFormat format, String hex) {
        return new BlockPicture(format, ByteBuffer.wrap(HEX.parseHex(hex)), format.blockSide(), format.blockSide(), 1)
                .rgba();
    }

    private static ByteBuffer noise(long size) {
        byte[] bytes = new byte[(int) size];
        new Random(size).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
