package dev.pakfs.game.compare;

import dev.pakfs.asset.media.Texture;
import dev.pakfs.asset.pixel.Picture;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * A texture whose largest mip looks different in the new version.
 *
 * @param name the texture's object
 * @param share how much of the picture differs, from above 0 to 1; 1 if its size changed
 */
public record TextureChange(String name, Texture before, Texture after, double share) {
    /** A picture may take a gigabyte, so two are compared by the checksums of runs of this many pixels. */
    private static final int RUN_PIXELS = 16;

    /** Empty if all pixels of all slices are the same. */
    static Optional<TextureChange> between(String name, Texture before, Texture after) throws PakfsException {
        Picture old = before.sheet();
        Picture now = after.sheet();
        if (old.width() != now.width() || old.height() != now.height()) {
            return Optional.of(new TextureChange(name, before, after, 1));
        }
        int[] oldRuns = checksums(old);
        int[] newRuns = checksums(now);
        long differing = IntStream.range(0, oldRuns.length)
                .filter(run -> oldRuns[run] != newRuns[run])
                .count();
        return differing == 0
                ? Optional.empty()
                : Optional.of(new TextureChange(name, before, after, (double) differing / oldRuns.length));
    }

    /** The share in whole percent, rounded up so that no difference reads as none. */
    public int percent() {
        return (int) Math.ceil(100 * share);
    }

    private static int[] checksums(Picture picture) {
        IntStream.Builder checksums = IntStream.builder();
        var crc = new CRC32C();
        int width = picture.width();
        picture.decode((strip, rows) -> {
            for (int row = 0; row < rows; row++) {
                for (int x = 0; x < width; x += RUN_PIXELS) {
                    crc.reset();
                    crc.update(strip, 4 * (row * width + x), 4 * Math.min(RUN_PIXELS, width - x));
                    checksums.add((int) crc.getValue());
                }
            }
        });
        return checksums.build().toArray();
    }
}
