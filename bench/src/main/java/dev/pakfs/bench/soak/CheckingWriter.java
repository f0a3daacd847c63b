package dev.pakfs.bench.soak;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes the files of one folder of the writable layer at random, and compares each with a copy in memory. No other
 * thread writes there, so every acknowledged write must show at once, however the layers below change meanwhile.
 */
final class CheckingWriter implements SoakWorker {
    private static final int OWN_FILES = 8;
    private static final int MAX_OFFSET = 200_000;
    private static final int MAX_WRITE = 70_000;
    private static final int LONGEST_PAUSE_MILLIS = 40;
    private static final int LONGEST_HOLD_MILLIS = 1500;

    private final String folder;
    private final Path mount;
    private final SoakFindings findings;
    private final Random random;
    /** By lower-case name, what each file that this writer has made or changed must hold. */
    private final Map<String, byte[]> expected = new TreeMap<>();

    private final long nanosBetweenCopies;
    private final long start = System.nanoTime();
    private int copiedFiles;

    /** A shipped file is copied into the writable layer only once, so those writes are spread over the seconds. */
    CheckingWriter(int number, Path mount, SoakFindings findings, int seconds) {
        this.folder = SoakLayers.writableFolder(number);
        this.mount = mount;
        this.findings = findings;
        random = new Random(number);
        nanosBetweenCopies = TimeUnit.SECONDS.toNanos(seconds) / SoakLayers.WRITABLE_FILES;
    }

    @Override
    public void step() throws InterruptedException {
        Thread.sleep(random.nextInt(LONGEST_PAUSE_MILLIS));
        String name = ownName();
        try {
            if (copiedFiles < SoakLayers.WRITABLE_FILES
                    && System.nanoTime() - start > copiedFiles * nanosBetweenCopies
                    && random.nextInt(8) == 0) {
                name = SoakLayers.writableName(copiedFiles);
                changeShipped(name, copiedFiles++);
            } else {
                changeOwn(name);
            }
            check(name);
            check(SoakLayers.writableName(random.nextInt(Math.max(1, copiedFiles))));
            checkListing();
            findings.writes.increment();
        } catch (IOException e) {
            findings.fault(folder + name + ": " + e);
        }
    }

    /** After the unmount, the folder of {@code --writes} must hold every file as it was last written. */
    void checkKept(Path writes) throws IOException {
        Map<String, byte[]> missing = new TreeMap<>(expected);
        try (Stream<Path> files = Files.list(writes.resolve(folder))) {
            for (Path file : files.toList()) {
                byte[] bytes = missing.remove(lowerCaseName(file));
                if (bytes != null && !Arrays.equals(Files.readAllBytes(file), bytes)) {
                    findings.fault(file + ": it was not kept as it was last written");
                }
            }
        }
        missing.keySet().forEach(name -> findings.fault(folder + name + ": it was not kept"));
    }

    private void changeOwn(String name) throws IOException {
        byte[] old = expected.get(name);
        int choice = old == null ? 0 : random.nextInt(8);
        String other = ownName();
        if (choice == 7) {
            Files.delete(inAnyCase(name));
            expected.remove(name);
        } else if (choice == 6 && old != null && !other.equals(name)) {
            Files.move(inAnyCase(name), inAnyCase(other), StandardCopyOption.ATOMIC_MOVE);
            expected.remove(name);
            expected.put(other, old);
            check(other);
        } else {
            try (var file = new RandomAccessFile(inAnyCase(name).toFile(), "rw")) {
                byte[] bytes = old == null ? new byte[0] : old;
                if (choice == 5) {
                    bytes = Arrays.copyOf(bytes, random.nextInt(MAX_OFFSET));
                    file.setLength(bytes.length);
                }
                expected.put(
                        name, write(file, bytes, choice == 4 ? bytes.length % MAX_OFFSET : random.nextInt(MAX_OFFSET)));
            }
        }
    }

    /** The file stays open for a while before its first write, so a layer change may replace it in between. */
    private void changeShipped(String name, int number) throws IOException, InterruptedException {
        try (var file = new RandomAccessFile(inAnyCase(name).toFile(), "rw")) {
            byte[] shipped = new byte[(int) file.length()];
            file.readFully(shipped);
            if (shipped.length == 0 || !Arrays.equals(shipped, SoakLayers.writableContent(shipped[0], number))) {
                findings.fault(folder + name + ": it has the bytes of no layer");
            }
            Thread.sleep(random.nextInt(LONGEST_HOLD_MILLIS));
            expected.put(name, write(file, shipped, random.nextInt(shipped.length + 100)));
        }
    }

    /** Writes noise at the offset, and gives what the file must hold afterwards. */
    private byte[] write(RandomAccessFile file, byte[] before, int offset) throws IOException {
        byte[] noise = new byte[1 + random.nextInt(random.nextBoolean() ? 100 : MAX_WRITE)];
        random.nextBytes(noise);
        file.seek(offset);
        file.write(noise);
        if (random.nextInt(4) == 0) {
            file.getFD().sync();
        }
        byte[] after = Arrays.copyOf(before, Math.max(before.length, offset + noise.length));
        System.arraycopy(noise, 0, after, offset, noise.length);
        return after;
    }

    private void check(String name) throws IOException {
        byte[] wanted = expected.get(name);
        if (wanted != null) {
            int wrong = Arrays.mismatch(Files.readAllBytes(inAnyCase(name)), wanted);
            if (wrong >= 0) {
                findings.fault(
                        folder + name + ": byte " + wrong + " of " + wanted.length + " is not as it was written");
            }
        } else if (name.startsWith("own") && Files.exists(inAnyCase(name))) {
            findings.fault(folder + name + ": it is there after it was deleted or renamed");
        }
    }

    private void checkListing() throws IOException {
        Set<String> wanted = new TreeSet<>(expected.keySet());
        IntStream.range(0, SoakLayers.WRITABLE_FILES)
                .mapToObj(SoakLayers::writableName)
                .forEach(wanted::add);
        try (Stream<Path> files = Files.list(mount.resolve(folder))) {
            List<String> listed =
                    new ArrayList<>(files.map(CheckingWriter::lowerCaseName).toList());
            wanted.removeIf(listed::remove);
            if (!wanted.isEmpty() || !listed.isEmpty()) {
                findings.fault(folder + ": its listing lacks " + wanted + ", and has " + listed + " too many");
            }
        }
    }

    private String ownName() {
        return "own" + random.nextInt(OWN_FILES) + ".sav";
    }

    private Path inAnyCase(String name) {
        return mount.resolve(folder).resolve(random.nextBoolean() ? name : name.toUpperCase(Locale.ROOT));
    }

    private static String lowerCaseName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }
}
