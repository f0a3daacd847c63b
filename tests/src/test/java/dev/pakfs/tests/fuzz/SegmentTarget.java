package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.DiskStore;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * One segment of the disk cache: two bytes with the length of its keys file, that file, and its values file. Whatever
 * they hold, a value comes back right or not at all, and the cache still takes new ones.
 */
final class SegmentTarget extends FuzzTarget {
    private static final long LIMIT = 1 << 20;
    private static final int VALUES = 4;
    private static final String SEGMENT = "000000000001-00000000";

    private final Path cache;
    private final byte[] seed;

    SegmentTarget(Path folder) throws IOException {
        super(folder);
        cache = folder.resolve("cache");
        try (var store = DiskStore.open(cache, LIMIT)) {
            IntStream.range(0, VALUES).forEach(number -> store.put(key(number), value(number)));
        }
        byte[] keys = Files.readAllBytes(filesIn(cache, ".keys").get(0));
        byte[] values = Files.readAllBytes(filesIn(cache, ".values").get(0));
        seed = new ByteWriter()
                .littleEndian(keys.length, 2)
                .bytes(keys)
                .bytes(values)
                .toArray();
    }

    @Override
    List<byte[]> seeds() {
        return List.of(seed);
    }

    @Override
    int slice() {
        return 300;
    }

    @Override
    void use(byte[] input) throws IOException {
        var in = new ByteReader(input, problem -> PakfsException.damaged("input", problem));
        byte[] keys = in.bytes(in.u8() | in.u8() << 8);
        for (String extension : List.of(".keys", ".values")) {
            for (Path file : filesIn(cache, extension)) {
                Files.delete(file);
            }
        }
        Files.write(cache.resolve(SEGMENT + ".keys"), keys);
        Files.write(cache.resolve(SEGMENT + ".values"), in.bytes(in.remaining()));
        try (var store = DiskStore.open(cache, LIMIT)) {
            for (int number = 0; number < VALUES; number++) {
                byte[] value = store.get(key(number));
                if (value != null && !Arrays.equals(value, value(number))) {
                    // The fuzzer sees comparisons, and so can make a checksum fit. That is a sound record, and no
                    // damage.
                    check(holdsRecord(input, key(number), value), "a value is right or missing");
                    return;
                }
                store.put(key(number), value(number));
            }
        }
        try (var store = DiskStore.open(cache, LIMIT)) {
            for (int number = 0; number < VALUES; number++) {
                check(Arrays.equals(store.get(key(number)), value(number)), "a value that was put again is there");
            }
        }
    }

    private static boolean holdsRecord(byte[] input, byte[] key, byte[] value) {
        ByteWriter record = new ByteWriter().bytes(value).bytes(key);
        var crc = new CRC32C();
        crc.update(record.toArray());
        return new String(input, ISO_8859_1)
                .contains(new String(record.i32((int) crc.getValue()).toArray(), ISO_8859_1));
    }

    private static byte[] key(int number) {
        return Sample.noise(32, number);
    }

    private static byte[] value(int number) {
        return Sample.noise(20 * number, -number);
    }
}
