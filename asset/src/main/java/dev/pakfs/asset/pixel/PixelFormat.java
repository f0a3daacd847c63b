package dev.pakfs.asset.pixel;

import static dev.pakfs.asset.pixel.Pixels.fromFloat;
import static dev.pakfs.asset.pixel.Pixels.fromHalf;
import static dev.pakfs.asset.pixel.Pixels.fromUnsigned16;
import static dev.pakfs.asset.pixel.Pixels.put;
import static dev.pakfs.asset.pixel.Pixels.putGrey;

import be.twofold.tinybcdec.BlockDecoder;
import java.util.Arrays;
import java.util.Optional;

/** The values of the engine's {@code EPixelFormat} that can be decoded. An uncompressed pixel is a block of one. */
public enum PixelFormat {
    PF_B8G8R8A8(1, 4),
    PF_R8G8B8A8(1, 4),
    PF_G8(1, 1),
    PF_A8(1, 1),
    PF_R8(1, 1),
    PF_R8G8(1, 2),
    PF_G16(1, 2),
    PF_G16R16(1, 4),
    PF_R16G16B16A16_UNORM(1, 8),
    PF_R16F(1, 2),
    PF_R32_FLOAT(1, 4),
    PF_FLOATRGBA(1, 8),
    PF_A32B32G32R32F(1, 16),
    PF_DXT1(4, 8),
    PF_DXT3(4, 16),
    PF_DXT5(4, 16),
    PF_BC4(4, 8),
    PF_BC5(4, 16),
    PF_BC6H(4, 16),
    PF_BC7(4, 16),
    PF_ETC1(4, 8),
    PF_ETC2_RGB(4, 8),
    PF_ETC2_RGBA(4, 16),
    PF_ETC2_R11_EAC(4, 8),
    PF_ETC2_RG11_EAC(4, 16),
    PF_ASTC_4X4(4, 16),
    PF_ASTC_6X6(6, 16),
    PF_ASTC_8X8(8, 16),
    PF_ASTC_10X10(10, 16),
    PF_ASTC_12X12(12, 16);

    private final int blockSide;
    private final int blockBytes;

    PixelFormat(int blockSide, int blockBytes) {
        this.blockSide = blockSide;
        this.blockBytes = blockBytes;
    }

    /** The format of that name, in any letter case. */
    public static Optional<PixelFormat> named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** How many bytes one slice of this size takes. */
    public long storedSize(int width, int height) {
        return (long) blocks(width) * blocks(height) * blockBytes;
    }

    int blocks(int pixels) {
        return (pixels + blockSide - 1) / blockSide;
    }

    int blockSide() {
        return blockSide;
    }

    int blockBytes() {
        return blockBytes;
    }

    PixelDecoder newDecoder() {
        return switch (this) {
            case PF_B8G8R8A8 -> (in, at, out, to, stride) -> put(out, to, in[at + 2], in[at + 1], in[at], in[at + 3]);
            case PF_R8G8B8A8 -> (in, at, out, to, stride) -> put(out, to, in[at], in[at + 1], in[at + 2], in[at + 3]);
            case PF_G8, PF_A8, PF_R8 -> (in, at, out, to, stride) -> putGrey(out, to, in[at]);
            case PF_R8G8 -> (in, at, out, to, stride) -> put(out, to, in[at], in[at + 1], 0, 255);
            case PF_G16 -> (in, at, out, to, stride) -> putGrey(out, to, fromUnsigned16(in, at));
            case PF_G16R16 ->
                (in, at, out, to, stride) -> put(out, to, fromUnsigned16(in, at), fromUnsigned16(in, at + 2), 0, 255);
            case PF_R16G16B16A16_UNORM -> fourChannels(Pixels::fromUnsigned16, 2);
            case PF_R16F -> (in, at, out, to, stride) -> putGrey(out, to, fromHalf(in, at));
            case PF_R32_FLOAT -> (in, at, out, to, stride) -> putGrey(out, to, fromFloat(in, at));
            case PF_FLOATRGBA -> fourChannels(Pixels::fromHalf, 2);
            case PF_A32B32G32R32F -> fourChannels(Pixels::fromFloat, 4);
            case PF_DXT1 -> BlockDecoder.bc1(false)::decodeBlock;
            case PF_DXT3 -> BlockDecoder.bc2()::decodeBlock;
            case PF_DXT5 -> BlockDecoder.bc3()::decodeBlock;
            case PF_BC4 -> widened(BlockDecoder.bc4(false), 1, (in, at, out, to, stride) -> putGrey(out, to, in[at]));
            case PF_BC5 ->
                widened(
                        BlockDecoder.bc5(false),
                        2,
                        (in, at, out, to, stride) -> Pixels.putNormal(out, to, in[at] & 0xFF, in[at + 1] & 0xFF));
            case PF_BC6H ->
                widened(
                        BlockDecoder.bc6h(false),
                        6,
                        (in, at, out, to, stride) ->
                                put(out, to, fromHalf(in, at), fromHalf(in, at + 2), fromHalf(in, at + 4), 255));
            case PF_BC7 -> BlockDecoder.bc7()::decodeBlock;
            case PF_ETC1, PF_ETC2_RGB -> Etc2::rgb;
            case PF_ETC2_RGBA -> Etc2::rgba;
            case PF_ETC2_R11_EAC -> Eac::r11;
            case PF_ETC2_RG11_EAC -> Eac::rg11;
            case PF_ASTC_4X4, PF_ASTC_6X6, PF_ASTC_8X8, PF_ASTC_10X10, PF_ASTC_12X12 -> new AstcDecoder(blockSide);
        };
    }

    private interface Channel {
        int read(byte[] bytes, int at);
    }

    private static PixelDecoder fourChannels(Channel channel, int channelBytes) {
        return (in, at, out, to, stride) -> {
            for (int i = 0; i < 4; i++) {
                out[to + i] = (byte) channel.read(in, at + i * channelBytes);
            }
        };
    }

    /** For the library's formats whose pixels are not RGBA: {@code pixel} converts each of a block's sixteen. */
    private static PixelDecoder widened(BlockDecoder library, int pixelBytes, PixelDecoder pixel) {
        byte[] narrow = new byte[16 * pixelBytes];
        return (in, at, out, to, stride) -> {
            library.decodeBlock(in, at, narrow, 0, 4 * pixelBytes);
            for (int i = 0; i < 16; i++) {
                pixel.decode(narrow, i * pixelBytes, out, to + (i >> 2) * stride + (i & 3) * 4, stride);
            }
        };
    }
}
