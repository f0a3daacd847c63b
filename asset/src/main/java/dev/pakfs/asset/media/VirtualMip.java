package dev.pakfs.asset.media;

import dev.pakfs.asset.pixel.BlockPicture;
import dev.pakfs.asset.pixel.Picture;
import dev.pakfs.asset.pixel.PixelFormat;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mip of a UE5 virtual texture: square tiles with borders, in Morton order. Only the first layer is shown.
 *
 * @param start where its tiles begin in the payload
 */
record VirtualMip(int width, int height, Tiling tiling, TileRuns runs, BulkPayload payload, long start) implements Mip {
    private static final int MAX_LAYERS = 8;
    private static final int MAX_TILE_SIDE = 1024;
    private static final int CODEC_RAW_GPU = 4;
    private static final long NO_TILE = -1;

    /** What all tiles share. A tile has {@code bytes} for all layers, and the first {@code layerBytes} are shown. */
    record Tiling(int side, int border, int layerBytes, int bytes, int layers) {
        int storedSide() {
            return side + 2 * border;
        }
    }

    /** The tiles that exist, as runs of addresses: where each run starts, and its first tile's number or -1. */
    @SuppressWarnings("ArrayRecordComponent")
    record TileRuns(int[] starts, int[] firsts) {
        long numberOf(int x, int y) {
            int address = spreadBits(x) | spreadBits(y) << 1;
            int found = Arrays.binarySearch(starts, address);
            int run = found >= 0 ? found : -found - 2;
            return run < 0 || firsts[run] == -1 ? NO_TILE : Integer.toUnsignedLong(firsts[run]) + address - starts[run];
        }

        private static int spreadBits(int value) {
            int spread = 0;
            for (int bit = 0; bit < 15; bit++) {
                spread |= ((value >> bit) & 1) << (2 * bit);
            }
            return spread;
        }
    }

    /** Reads an {@code FVirtualTextureBuiltData}. */
    static List<Mip> readAll(TailReader in) throws PakfsException {
        in.skip(4);
        int layers = in.count(MAX_LAYERS);
        in.skip(8); // UDIM blocks across and down
        int side = in.count(MAX_TILE_SIDE);
        int border = in.count(MAX_TILE_SIDE / 2);
        int[] layerEnds = in.i32Array();
        int mipCount = in.count(TextureReader.MAX_MIPS);
        int width = in.count(TextureReader.MAX_SIDE);
        int height = in.count(TextureReader.MAX_SIDE);
        int[] chunkOfMip = in.i32Array();
        int[] startOfMip = in.i32Array();
        List<TileRuns> runs = new ArrayList<>();
        for (int left = in.count(TextureReader.MAX_MIPS); left > 0; left--) {
            in.skip(12); // tiles across and down, and the highest address
            runs.add(new TileRuns(in.i32Array(), in.i32Array()));
        }
        if (in.i32Array().length + in.i32Array().length + in.i32Array().length > 0) {
            throw in.fail("its virtual texture has compressed tiles, which pakfs does not decode");
        }
        List<BulkPayload> chunks = readChunks(in, layers);
        boolean consistent = layers > 0
                && layerEnds.length == layers
                && side >= 4
                && width > 0
                && height > 0
                && chunkOfMip.length == mipCount
                && startOfMip.length == mipCount
                && runs.size() == mipCount
                && runs.stream().allMatch(run -> run.starts().length == run.firsts().length)
                && Arrays.stream(chunkOfMip).allMatch(chunk -> chunk >= 0 && chunk < chunks.size());
        if (!consistent) {
            throw in.fail("the tables of its virtual texture do not agree");
        }
        var tiling = new Tiling(side, border, layerEnds[0], layerEnds[layers - 1], layers);
        List<Mip> mips = new ArrayList<>();
        for (int mip = 0; mip < mipCount; mip++) {
            mips.add(new VirtualMip(
                    Math.max(1, width >> mip),
                    Math.max(1, height >> mip),
                    tiling,
                    runs.get(mip),
                    chunks.get(chunkOfMip[mip]),
                    Integer.toUnsignedLong(startOfMip[mip])));
        }
        return mips;
    }

    private static List<BulkPayload> readChunks(TailReader in, int layers) throws PakfsException {
        for (int layer = 0; layer < layers; layer++) {
            in.string(); // the layer's pixel format; the first is the texture's own
        }
        in.skip(16L * layers); // fallback colours
        List<BulkPayload> chunks = new ArrayList<>();
        for (int left = in.count(TextureReader.MAX_MIPS); left > 0; left--) {
            in.skip(20 + 8); // a hash and two sizes
            int codec = in.take(5 * layers).u8();
            BulkPayload payload = in.payload();
            chunks.add(
                    codec == CODEC_RAW_GPU
                            ? payload
                            : payload.files()
                                    .absent("its tiles have the codec " + codec + ", which pakfs does not decode"));
        }
        return chunks;
    }

    @Override
    public int slices() {
        return 1;
    }

    @Override
    public @Nullable String misfit(PixelFormat format) {
        if (format.storedSize(tiling.storedSide(), tiling.storedSide()) != tiling.layerBytes()
                || tiling.bytes() < tiling.layerBytes()) {
            return "its tiles are not of the size that their format takes";
        }
        for (int y = 0; y * tiling.side() < height; y++) {
            for (int x = 0; x * tiling.side() < width; x++) {
                long tile = runs.numberOf(x, y);
                if (tile != NO_TILE && (tile < 0 || tile >= (payload.size() - start) / tiling.bytes())) {
                    return "a tile lies outside its chunk";
                }
            }
        }
        return null;
    }

    @Override
    public Picture picture(PixelFormat format, int slices) throws PakfsException {
        byte[] chunk = payload.read(0, Math.toIntExact(payload.size()));
        return new Picture() {
            @Override
            public int width() {
                return width;
            }

            @Override
            public int height() {
                return height;
            }

            @Override
            public void decode(StripSink sink) {
                byte[] strip = new byte[width * 4 * Math.min(height, tiling.side())];
                for (int y = 0; y * tiling.side() < height; y++) {
                    int rows = Math.min(tiling.side(), height - y * tiling.side());
                    // Where a UDIM set has no tile, the picture is transparent.
                    Arrays.fill(strip, (byte) 0);
                    for (int x = 0; x * tiling.side() < width; x++) {
                        copyTile(format, chunk, x, y, strip, rows);
                    }
                    sink.accept(strip, rows);
                }
            }
        };
    }

    /** Decodes a tile, if it exists, and puts it into the strip without its border. */
    private void copyTile(PixelFormat format, byte[] chunk, int x, int y, byte[] strip, int rows) {
        long tile = runs.numberOf(x, y);
        if (tile == NO_TILE) {
            return;
        }
        int stored = tiling.storedSide();
        ByteBuffer blocks = ByteBuffer.wrap(chunk, (int) (start + tile * tiling.bytes()), tiling.layerBytes());
        byte[] pixels = new BlockPicture(format, blocks, stored, stored, 1).rgba();
        int left = x * tiling.side();
        int columns = Math.min(tiling.side(), width - left);
        for (int row = 0; row < rows; row++) {
            int from = (row + tiling.border()) * stored + tiling.border();
            System.arraycopy(pixels, 4 * from, strip, 4 * (row * width + left), 4 * columns);
        }
    }
}
