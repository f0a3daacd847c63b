package dev.pakfs.asset.pixel;

import java.nio.ByteBuffer;

/**
 * Slices of one size, stored one after another as rows of blocks, and shown one below the other.
 *
 * @param data backed by an array, and positioned at the first slice
 */
public record BlockPicture(PixelFormat format, ByteBuffer data, int width, int sliceHeight, int slices)
        implements Picture {
    @Override
    public int height() {
        return sliceHeight * slices;
    }

    @Override
    public void decode(StripSink sink) {
        int side = format.blockSide();
        int across = format.blocks(width);
        int stride = across * side * 4;
        byte[] strip = new byte[stride * side];
        PixelDecoder decoder = format.newDecoder();
        int at = data.arrayOffset() + data.position();
        for (int slice = 0; slice < slices; slice++) {
            for (int top = 0; top < sliceHeight; top += side) {
                for (int block = 0; block < across; block++, at += format.blockBytes()) {
                    decoder.decode(data.array(), at, strip, block * side * 4, stride);
                }
                int rows = Math.min(side, sliceHeight - top);
                // The last block of a row may reach past the picture's edge.
                for (int row = 1; row < rows && stride != width * 4; row++) {
                    System.arraycopy(strip, row * stride, strip, row * width * 4, width * 4);
                }
                sink.accept(strip, rows);
            }
        }
    }
}
