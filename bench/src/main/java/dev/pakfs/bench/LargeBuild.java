package dev.pakfs.bench;

import dev.pakfs.samples.SamplePackage;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A build of 10 GB in four IoStore containers. Its packages are noise, as compressed data is, and any one of them can be
 * made again to check a read. Their sizes are log-normal: half are under 33 kB, and the mean is 100 kB.
 *
 * @param version 0 for the first build. In any later one, one package in a hundred has other bytes and another size.
 */
record LargeBuild(int version) {
    static final int PACKAGES = 100_000;

    private static final int CONTAINERS = 4;
    private static final double MEDIAN_BYTES = 32_600;
    private static final double SIGMA = 1.5;
    private static final int MAX_BYTES = 32 << 20;

    void write(Path folder) throws IOException {
        for (int container = 0; container < CONTAINERS; container++) {
            int first = container * (PACKAGES / CONTAINERS);
            SampleFormat.IOSTORE.write(
                    folder.resolve("G/Content/Paks"),
                    "pakchunk" + container,
                    WriteOptions.DEFAULT,
                    (files, packages) -> {
                        for (int number = first; number < first + PACKAGES / CONTAINERS; number++) {
                            packages.add(SamplePackage.of(name(number)), objects(number));
                        }
                    });
        }
    }

    /** Draws the numbers of distinct packages, in random order. */
    static List<Integer> draw(int count, long seed) {
        return new SplittableRandom(seed)
                .ints(0, PACKAGES)
                .distinct()
                .limit(count)
                .boxed()
                .toList();
    }

    static String path(int number) {
        return SamplePackage.path(name(number));
    }

    byte[] bytes(int number) {
        return SampleFormat.zenBytes(SamplePackage.of(name(number)), objects(number));
    }

    private static String name(int number) {
        return "/Game/Environments/Set" + number / 100 + "/SM_Asset" + number;
    }

    private byte[] objects(int number) {
        boolean changed = new SplittableRandom(~number).nextInt(100) == 0;
        var random = new SplittableRandom(number + (changed ? (long) version << 32 : 0));
        byte[] bytes = new byte[(int) Math.min(MAX_BYTES, MEDIAN_BYTES * Math.exp(SIGMA * random.nextGaussian()))];
        random.nextBytes(bytes);
        return bytes;
    }
}
