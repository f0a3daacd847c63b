package dev.pakfs.asset.pixel;

/** Decodes single blocks of one pixel format. It may keep scratch space, so each thread needs its own. */
interface PixelDecoder {
    /** Writes the block's pixels as RGBA, the first at {@code to}, with {@code stride} bytes from row to row. */
    void decode(byte[] blocks, int from, byte[] rgba, int to, int stride);
}
