package dev.pakfs.bench.demo;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws the sample game's pictures. */
final class DemoArt {
    static final int ICON_SIDE = 128;

    /** Each weapon's outline, as rectangles on a grid of 32 by 32: left, top, right and bottom. */
    private static final Map<String, List<Integer>> OUTLINES = Map.of(
            "Rifle",
                    List.of(
                            1, 13, 7, 19, 7, 13, 21, 17, 21, 14, 31, 15, 11, 10, 18, 12, 13, 12, 16, 13, 9, 17, 11, 22,
                            15, 17, 18, 24),
            "Pistol", List.of(8, 10, 26, 15, 8, 15, 13, 25, 13, 15, 17, 18, 24, 9, 25, 10),
            "Shotgun", List.of(1, 14, 9, 20, 9, 14, 15, 18, 15, 13, 31, 15, 17, 16, 27, 18),
            "Launcher", List.of(2, 11, 27, 17, 27, 9, 31, 19, 10, 17, 13, 23, 18, 17, 20, 21, 13, 8, 16, 11));

    /** A picture as a function of a point in the unit square, so that any mip can be drawn from it. */
    interface Drawing {
        /** Gives 0xRRGGBB. */
        int colourAt(double x, double y);
    }

    private DemoArt() {}

    static Drawing icon(String weapon, int colour) {
        List<Integer> edges = requireNonNull(OUTLINES.get(weapon));
        return (x, y) -> {
            for (int i = 0; i < edges.size(); i += 4) {
                if (32 * x >= edges.get(i)
                        && 32 * y >= edges.get(i + 1)
                        && 32 * x < edges.get(i + 2)
                        && 32 * y < edges.get(i + 3)) {
                    return shade(colour, 1.4 - y);
                }
            }
            return shade(0x2B3A55, 1.2 - Math.hypot(x - 0.5, y - 0.5));
        };
    }

    /** Bricks, planks, tiles or dunes, in a shade of the colour that the seed chooses. */
    static Drawing surface(int colour, int seed) {
        int rows = 4 + seed % 5;
        double brightness = 0.8 + 0.35 * noise(seed, 0, 0);
        return (x, y) -> {
            int row = (int) (y * rows);
            double light = switch (seed % 4) {
                case 0 -> slab(seed, x * rows / 2 + row % 2 / 2.0, y * rows);
                case 1 ->
                    slab(seed, x + noise(seed, row, 1), y * rows)
                            + 0.06 * Math.sin(150 * y + 3 * Math.sin(9 * x + row));
                case 2 -> slab(seed, x * rows, y * rows);
                default -> 0.9 + 0.15 * Math.sin(2 * Math.PI * (rows * y + 0.4 * Math.sin(4 * Math.PI * x)));
            };
            return shade(colour, brightness * light + 0.08 * noise(seed, (int) (x * 256), (int) (y * 256)));
        };
    }

    /** The light on a grid of slabs that are one unit wide and high, with dark joints. */
    private static double slab(int seed, double x, double y) {
        return x % 1 < 0.03 || y % 1 < 0.07 ? 0.5 : 0.85 + 0.25 * noise(seed, (int) x, (int) y);
    }

    /** From 0 to 1, and always the same for the same arguments. */
    private static double noise(int seed, int x, int y) {
        return new SplittableRandom(seed * 1_000_003L + x * 1009L + y).nextDouble();
    }

    private static int shade(int colour, double light) {
        int shaded = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            shaded |= Math.min(255, (int) ((colour >> shift & 0xFF) * light)) << shift;
        }
        return shaded;
    }
}
