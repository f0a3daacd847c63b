package dev.pakfs.vfs.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest {
    private static final long LIMIT = 1 << 20;
    private static final long LARGE = 1L << 30;

    @TempDir
    Path folder;

    @Test
    void valuesOutliveTheProcessInAPrivateFolderOfFewFiles() throws IOException {
        for (int run = 0; run < 20; run++) {
            try (var store = DiskStore.open(folder, LARGE)) {
                IntStream.range(run * 500, run * 500 + 500).parallel().forEach(i -> store.put(key(i), value(i)));
            }
        }
        try (var store = DiskStore.open(folder, LARGE)) {
            assertThat(hits(store, 0, 10_100)).isEqualTo(10_000);
        }
        assertThat(files("")).hasSize(3);
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void itStaysWithinItsLimitAndKeepsWhatIsInUse() throws IOException {
        try (var store = DiskStore.open(folder, LIMIT)) {
            for (int i = 0; i < 10_000; i++) {
                store.put(key(i), value(i));
                assertThat(store.get(key(0))).isEqualTo(value(0));
                if (i % 97 == 0) {
                    assertThat(bytesOnDisk()).isLessThanOrEqualTo(LIMIT);
                }
            }
            assertThat(hits(store, 1, 1000)).isZero();
            assertThat(hits(store, 9000, 10_000)).isEqualTo(1000);
        }
        DiskStore.open(folder, LIMIT / 4).close();
        assertThat(bytesOnDisk()).isLessThanOrEqualTo(LIMIT / 4);
    }

    @Test
    void damageAnywhereIsAMissThatAPutMends() throws IOException {
        var random = new Random(1);
        for (String suffix : List.of(".values", ".keys")) {
            try (var store = DiskStore.open(folder, LARGE)) {
                IntStream.range(0, 200).forEach(i -> store.put(key(i), value(i)));
            }
            Path file = files(suffix).get(0);
            byte[] bytes = Files.readAllBytes(file);
            random.ints(60, 0, bytes.length).forEach(at -> bytes[at] ^= 0x40);
            Files.write(file, Arrays.copyOf(bytes, bytes.length - 5));
            try (var store = DiskStore.open(folder, LARGE)) {
                assertThat(hits(store, 0, 200)).isBetween(100, 199);
                IntStream.range(0, 200).forEach(i -> store.put(key(i), value(i)));
            }
            try (var store = DiskStore.open(folder, LARGE)) {
                assertThat(hits(store, 0, 200)).isEqualTo(200);
            }
        }
    }

    @Test
    void processesShareItAndMayBeKilled() throws Exception {
        List<Process> writers = new ArrayList<>();
        try (var store = DiskStore.open(folder, LARGE)) {
            for (int first : new int[] {0, 10_000_000}) {
                writers.add(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                Writer.class.getName(),
                                folder.toString(),
                                String.valueOf(first))
                        .start());
            }
            while (store.get(key(1000)) == null || store.get(key(10_001_000)) == null) {
                assertThat(writers).allMatch(Process::isAlive);
                Thread.sleep(20);
            }
        } finally {
            for (Process writer : writers) {
                writer.destroyForcibly().waitFor();
            }
        }
        try (var store = DiskStore.open(folder, LARGE)) {
            store.put(key(-1), value(-1));
            assertThat(hits(store, -1, 1000) + hits(store, 10_000_000, 10_001_000))
                    .isEqualTo(2001);
        }
    }

    /** The first to arrive keeps a file of its own in the store, as the disk cache does with its limit. */
    @Test
    void manyMayMakeOneStoreAtOnce() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            for (int round = 0; round < 1000; round++) {
                Path fresh = folder.resolve(String.valueOf(round));
                Callable<Path> open = () -> {
                    DiskStore.open(fresh, LIMIT).close();
                    return Files.writeString(fresh.resolve("limit"), "");
                };
                for (Future<Path> each : threads.invokeAll(Collections.nCopies(16, open))) {
                    each.get();
                }
                assertThat(fresh.resolve("pakfs-store")).hasContent("version 1");
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aNewerStoreAndSomeoneElsesFolderAreRefused() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThatThrownBy(() -> DiskStore.open(folder, LIMIT)).hasMessageContaining("holds other files");
        Files.writeString(folder.resolve("pakfs-store"), "version 2\n");
        assertThatThrownBy(() -> DiskStore.open(folder, LIMIT)).hasMessageContaining("store of version 2");
    }

    /** Writes until it is killed. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws Exception {
            try (var store = DiskStore.open(Path.of(arguments[0]), LARGE)) {
                int first = Integer.parseInt(arguments[1]);
                for (int i = first; i < first + 300_000; i++) {
                    store.put(key(i), value(i));
                    Thread.sleep(i % 10 == 0 ? 1 : 0);
                }
            }
        }
    }

    /** Also checks that every hit is right. */
    private static int hits(Store store, int from, int to) {
        int hits = 0;
        for (int i = from; i < to; i++) {
            byte[] value = store.get(key(i));
            if (value != null) {
                assertThat(value).isEqualTo(value(i));
                hits++;
            }
        }
        return hits;
    }

    private static byte[] key(int number) {
        return ByteBuffer.allocate(32).putInt(28, number).array();
    }

    private static byte[] value(int number) {
        byte[] value = new byte[Math.floorMod(number * 31, 700)];
        new Random(number).nextBytes(value);
        return value;
    }

    private long bytesOnDisk() throws IOException {
        return files("").stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private List<Path> files(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }
}
