package dev.pakfs.samples;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Seeded bytes with the make-up of cooked data: names, records, vertex data, padding and texture noise. The mix is set
 * so that zstd packs and decodes it about as it does the engine's own sample builds.
 */
public final class AssetBytes {
    private final SplittableRandom random;
    private final byte[][] names = new byte[512][];

    public AssetBytes(long seed) {
        random = new SplittableRandom(seed);
        for (int i = 0; i < names.length; i++) {
            names[i] = new byte[16 + random.nextInt(96)];
            for (int j = 0; j < names[i].length - 1; j++) {
                names[i][j] = (byte) ('a' + skewed(26));
            }
        }
    }

    public byte[] next(int size) {
        ByteBuffer out = ByteBuffer.allocate(size + 512).order(ByteOrder.LITTLE_ENDIAN);
        while (out.position() < size) {
            int kind = random.nextInt(16);
            if (kind < 9) {
                out.put(names[skewed(names.length)]);
            } else if (kind < 11) {
                out.putInt(skewed(256)).putLong(0).putInt(skewed(16));
            } else if (kind < 13) {
                out.putFloat(skewed(512) / 4f).putFloat(skewed(512) / 4f).putFloat(1);
            } else if (kind < 14) {
                out.position(out.position() + random.nextInt(128));
            } else {
                for (int words = random.nextInt(24); words > 0; words--) {
                    out.putLong(random.nextLong());
                }
            }
        }
        return Arrays.copyOf(out.array(), size);
    }

    private int skewed(int bound) {
        double uniform = random.nextDouble();
        return (int) (bound * uniform * uniform * uniform * uniform);
    }
}
