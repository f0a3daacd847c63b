package dev.pakfs.bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded bytes with the make-up of cooked data: names, small numbers, vertex data and noise. zstd packs them 2.5:1. */
final class AssetBytes {
    private final SplittableRandom random;
    private final byte[][] names = new byte[2048][];

    AssetBytes(long seed) {
        random = new SplittableRandom(seed);
        for (int i = 0; i < names.length; i++) {
            names[i] = new byte[6 + random.nextInt(26)];
            for (int j = 0; j < names[i].length - 1; j++) {
                names[i][j] = (byte) ('a' + skewed(26));
            }
        }
    }

    byte[] next(int size) {
        ByteBuffer out = ByteBuffer.allocate(size + 256).order(ByteOrder.LITTLE_ENDIAN);
        while (out.position() < size) {
            int kind = random.nextInt(16);
            if (kind < 10) {
                out.put(names[skewed(names.length)]);
            } else if (kind < 13) {
                out.putInt(skewed(256)).putLong(0).putInt(skewed(16));
            } else if (kind < 15) {
                out.putFloat(skewed(512) / 4f).putFloat(skewed(512) / 4f).putFloat(1);
            } else {
                out.putLong(random.nextLong()).putLong(random.nextLong());
            }
        }
        return Arrays.copyOf(out.array(), size);
    }

    private int skewed(int bound) {
        double uniform = random.nextDouble();
        return (int) (bound * uniform * uniform * uniform * uniform);
    }
}
