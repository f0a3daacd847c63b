package dev.pakfs.asset.pixel;

/** A picture made smaller by a whole factor, each pixel the mean of a square of the original's. */
public record Thumbnail(Picture original, int factor) implements Picture {
    /** The largest whose longer side is at most {@code side}. */
    public static Thumbnail of(Picture original, int side) {
        return new Thumbnail(original, (Math.max(original.width(), original.height()) + side - 1) / side);
    }

    @Override
    public int width() {
        return (original.width() + factor - 1) / factor;
    }

    @Override
    public int height() {
        return (original.height() + factor - 1) / factor;
    }

    @Override
    public void decode(StripSink sink) {
        int width = width();
        long[] sums = new long[4 * width * height()];
        int[] top = {0};
        original.decode((strip, rows) -> {
            for (int y = 0, at = 0; y < rows; y++) {
                for (int x = 0; x < original.width(); x++) {
                    int pixel = 4 * ((top[0] + y) / factor * width + x / factor);
                    for (int channel = 0; channel < 4; channel++) {
                        sums[pixel + channel] += strip[at++] & 0xFF;
                    }
                }
            }
            top[0] += rows;
        });
        byte[] means = new byte[sums.length];
        for (int i = 0; i < sums.length; i++) {
            long columns = Math.min(factor, original.width() - i / 4 % width * factor);
            long rows = Math.min(factor, original.height() - i / 4 / width * factor);
            means[i] = (byte) (sums[i] / (columns * rows));
        }
        sink.accept(means, height());
    }
}
