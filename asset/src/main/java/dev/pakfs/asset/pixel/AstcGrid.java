package dev.pakfs.asset.pixel;

import org.jspecify.annotations.Nullable;

/** The grid of weights that an ASTC block stretches over its pixels. With two planes, each cell has two weights. */
record AstcGrid(int width, int height, int planes, AstcRange range) {
    /** The grid that the block's first eleven bits describe, or null if they are not valid for blocks of this side. */
    static @Nullable AstcGrid of(AstcBlock block, int side) {
        int a = block.bits(5, 2);
        int b = block.bits(7, 2);
        boolean usual = block.bits(0, 2) != 0;
        int range = block.bits(usual ? 0 : 2, 2) << 1 | block.bits(4, 1);
        if (range < 2) {
            return null;
        }
        int planes = 1 + block.bits(10, 1);
        AstcRange weights = AstcRange.ALL.get(range - 2 + 6 * block.bits(9, 1));
        AstcGrid grid = usual
                ? switch (block.bits(2, 2)) {
                    case 0 -> new AstcGrid(b + 4, a + 2, planes, weights);
                    case 1 -> new AstcGrid(b + 8, a + 2, planes, weights);
                    case 2 -> new AstcGrid(a + 2, b + 8, planes, weights);
                    default ->
                        b >= 2 ? new AstcGrid(b, a + 2, planes, weights) : new AstcGrid(a + 2, b + 6, planes, weights);
                }
                : switch (b) {
                    case 0 -> new AstcGrid(12, a + 2, planes, weights);
                    case 1 -> new AstcGrid(a + 2, 12, planes, weights);
                    case 2 -> new AstcGrid(a + 6, block.bits(9, 2) + 6, 1, AstcRange.ALL.get(range - 2));
                    default -> a >= 2 ? null : new AstcGrid(6 + 4 * a, 10 - 4 * a, planes, weights);
                };
        return grid != null && grid.fits(side) ? grid : null;
    }

    private boolean fits(int side) {
        return width <= side && height <= side && count() <= 64 && bits() >= 24 && bits() <= 96;
    }

    int count() {
        return width * height * planes;
    }

    int bits() {
        return range.bits(count());
    }

    /** A pixel's weight, interpolated between four cells. {@code weights} has room for a row past the grid's end. */
    int weightAt(int[] weights, int plane, int x, int y, int side) {
        int scale = (1024 + side / 2) / (side - 1);
        int gridX = (scale * x * (width - 1) + 32) >> 6;
        int gridY = (scale * y * (height - 1) + 32) >> 6;
        int right = gridX & 15;
        int down = gridY & 15;
        int diagonal = (right * down + 8) >> 4;
        int cell = ((gridY >> 4) * width + (gridX >> 4)) * planes + plane;
        int sum = weights[cell] * (16 - right - down + diagonal)
                + weights[cell + planes] * (right - diagonal)
                + weights[cell + width * planes] * (down - diagonal)
                + weights[cell + (width + 1) * planes] * diagonal;
        return (sum + 8) >> 4;
    }
}
