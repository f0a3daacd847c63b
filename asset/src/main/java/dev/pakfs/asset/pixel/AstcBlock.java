package dev.pakfs.asset.pixel;

/** The 128 bits of an ASTC block, numbered from the lowest. */
record AstcBlock(long low, long high) {
    /** Up to 31 bits. Those past the block's end are zero. */
    int bits(int first, int count) {
        long shifted = first >= 128
                ? 0
                : first >= 64 ? high >>> (first - 64) : first == 0 ? low : low >>> first | high << (64 - first);
        return (int) shifted & ((1 << count) - 1);
    }

    /** Weights are stored from the top bit downwards. */
    AstcBlock reversed() {
        return new AstcBlock(Long.reverse(high), Long.reverse(low));
    }
}
