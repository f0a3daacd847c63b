package dev.pakfs.bench.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.ByteWriter;
import java.util.Arrays;
import java.util.Random;

/** Cooks the sample game's textures and sounds. */
final class DemoMedia {
    private static final String FORMAT = "PF_DXT1";
    private static final int BLOCK = 4;
    private static final int SAMPLE_RATE = 16_000;
    private static final int NOTES = 32;
    private static final int[] PENTATONIC_SEMITONES = {0, 3, 5, 7, 10, 12};

    private DemoMedia() {}

    /** A square BC1 texture, with its mips down to one block. */
    static DemoPackage texture(String name, int side, DemoArt.Drawing drawing) {
        var texture = new DemoPackage(name, "/Script/Engine.Texture2D").property("SRGB", "Bool", new byte[] {1});
        var mips = new ByteWriter();
        int count = 0;
        for (int mipSide = side; mipSide >= BLOCK; mipSide /= 2, count++) {
            mips.i32(texture.payload(bc1(drawing, mipSide)))
                    .i32(mipSide)
                    .i32(mipSide)
                    .i32(1);
        }
        var platformData = new ByteWriter().zeros(16).i32(side).i32(side).i32(1).string(FORMAT);
        platformData.i32(0).i32(count).bytes(mips.toArray()).i32(0);
        byte[] nextFormat =
                new ByteWriter().i64(Long.BYTES + (long) platformData.size()).toArray();
        // Nothing is stripped, it is cooked, and its mips have payloads.
        return texture.tail(0, 1, 1, FORMAT, nextFormat, platformData.toArray(), "None");
    }

    /** A tune of eight seconds, streamed as one chunk. */
    static DemoPackage theme(String name) {
        var random = new Random(name.hashCode());
        var samples = new ByteWriter();
        for (int note = 0; note < NOTES; note++) {
            double hertz = 220 * Math.pow(2, PENTATONIC_SEMITONES[random.nextInt(PENTATONIC_SEMITONES.length)] / 12.0);
            for (int i = 0; i < SAMPLE_RATE / 4; i++) {
                double seconds = (double) i / SAMPLE_RATE;
                samples.littleEndian(Math.round(9000 * (1 - 4 * seconds) * Math.sin(2 * Math.PI * hertz * seconds)), 2);
            }
        }
        var wave = new ByteWriter()
                .bytes("RIFF".getBytes(UTF_8))
                .i32(36 + samples.size())
                .bytes("WAVEfmt ".getBytes(UTF_8));
        // One channel of 16-bit PCM.
        wave.i32(16).littleEndian(1, 2).littleEndian(1, 2).i32(SAMPLE_RATE).i32(2 * SAMPLE_RATE);
        wave.littleEndian(2, 2)
                .littleEndian(16, 2)
                .bytes("data".getBytes(UTF_8))
                .i32(samples.size())
                .bytes(samples.toArray());
        var sound = new DemoPackage(name, "/Script/Engine.SoundWave")
                .property("NumChannels", "Int", 1)
                .property("SampleRate", "Int", SAMPLE_RATE);
        return sound.tail(1, new byte[16], 1, "PCM", 1, sound.payload(wave.toArray()), wave.size(), wave.size());
    }

    /** Each block's palette runs from its brightest pixel to its darkest. */
    private static byte[] bc1(DemoArt.Drawing drawing, int side) {
        var out = new ByteWriter();
        int[] pixels = new int[BLOCK * BLOCK];
        for (int block = 0; block < side * side / pixels.length; block++) {
            int left = block * BLOCK % side;
            int top = block * BLOCK / side * BLOCK;
            Arrays.setAll(
                    pixels, i -> drawing.colourAt((left + i % BLOCK + 0.5) / side, (top + i / BLOCK + 0.5) / side));
            int bright = pixels[0];
            int dark = pixels[0];
            for (int pixel : pixels) {
                bright = light(pixel) > light(bright) ? pixel : bright;
                dark = light(pixel) < light(dark) ? pixel : dark;
            }
            // The larger end must come first, or the last index would mean transparent.
            int first = rgb565(bright) >= rgb565(dark) ? bright : dark;
            int second = first == bright ? dark : bright;
            int indexes = 0;
            for (int i = 0; i < pixels.length && rgb565(first) != rgb565(second); i++) {
                int thirds = Math.round(3f * (light(pixels[i]) - light(first)) / (light(second) - light(first)));
                indexes |= (thirds == 0 ? 0 : thirds == 3 ? 1 : thirds + 1) << (2 * i);
            }
            out.littleEndian(rgb565(first), 2).littleEndian(rgb565(second), 2).i32(indexes);
        }
        return out.toArray();
    }

    private static int light(int colour) {
        return (colour >> 16) + (colour >> 8 & 0xFF) + (colour & 0xFF);
    }

    private static int rgb565(int colour) {
        return (colour >> 19) << 11 | (colour >> 10 & 0x3F) << 5 | (colour >> 3 & 0x1F);
    }
}
