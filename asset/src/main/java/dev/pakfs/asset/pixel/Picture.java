package dev.pakfs.asset.pixel;

import java.nio.ByteBuffer;

/** An image that is decoded on demand. A pixel is four bytes: red, green, blue and straight alpha. */
public interface Picture {
    int width();

    int height();

    /** Decodes all rows, from the top, and hands them over a few at a time. */
    void decode(StripSink sink);

    /** All pixels in one array. */
    default byte[] rgba() {
        var all = ByteBuffer.allocate(Math.multiplyExact(width() * 4, height()));
        decode((strip, rows) -> all.put(strip, 0, rows * width() * 4));
        return all.array();
    }

    /** Takes the first {@code rows} rows of an array that is reused afterwards. */
    interface StripSink {
        void accept(byte[] strip, int rows);
    }
}
