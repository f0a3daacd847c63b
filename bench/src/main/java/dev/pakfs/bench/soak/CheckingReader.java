package dev.pakfs.bench.soak;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * Opens files at random and checks each one whole: that it comes from a layer that could have won it, and that every
 * byte is that layer's, however the layers change meanwhile. Every second reader bypasses the page cache.
 */
final class CheckingReader implements SoakWorker {
    private static final int PAGE = 4096;
    private static final int MAX_READ = 64 * PAGE;
    // In the build view a step reads a given container whole once in so many times.
    private static final int CONTAINER_ODDS = 400;
    private static final int LONGEST_PAUSE_MILLIS = 40;
    private static final int LONGEST_HOLD_MILLIS = 2000;

    private final Path mount;
    private final SoakLayers layers;
    private final LayerHistory history;
    private final SoakFindings findings;
    private final Random random;
    private final Set<OpenOption> options;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(MAX_READ + PAGE).alignedSlice(PAGE);

    CheckingReader(int number, Path mount, SoakLayers layers, LayerHistory history, SoakFindings findings) {
        this.mount = mount;
        this.layers = layers;
        this.history = history;
        this.findings = findings;
        random = new Random(number);
        options = number % 2 == 0
                ? Set.of(StandardOpenOption.READ)
                : Set.of(StandardOpenOption.READ, ExtendedOpenOption.DIRECT);
    }

    @Override
    public void step() throws InterruptedException {
        // Readers that the page cache serves never wait, and would leave no CPU time for the daemon and the changes.
        if (!options.contains(ExtendedOpenOption.DIRECT)) {
            Thread.sleep(random.nextInt(LONGEST_PAUSE_MILLIS));
        }
        int file = random.nextInt(SoakLayers.FILES);
        int container = random.nextInt(CONTAINER_ODDS);
        boolean readsContainer = layers.servedContainers().contains(container);
        int damageBefore = findings.damage.get();
        try {
            if (readsContainer) {
                checkContainer(container, history.now());
            } else if (random.nextInt(50) == 0) {
                list(file % SoakLayers.FOLDERS);
            } else {
                check(file, history.now());
            }
        } catch (IOException e) {
            boolean inDamagedContainer = readsContainer
                    ? container == SoakLayers.DAMAGED_LAYER
                    : file >= SoakLayers.FIRST_DAMAGED_FILE
                            && layers.servedContainers().isEmpty();
            if (inDamagedContainer && (damageBefore % 2 == 1 || findings.damage.get() != damageBefore)) {
                findings.refusals.increment();
            } else {
                findings.fault((readsContainer ? SoakLayers.dataPath(container) : SoakLayers.pathOf(file)) + ": " + e);
            }
        }
    }

    private void checkContainer(int layer, int since) throws IOException {
        String path = SoakLayers.dataPath(layer);
        try (FileChannel channel = FileChannel.open(mount.resolve(path), options)) {
            if (!history.hasBeen(true, layer, since)) {
                findings.fault(path + ": it opened after its layer was removed");
            }
            compare(path, channel, layers.containerBytes(layer));
        } catch (NoSuchFileException e) {
            if (!history.hasBeen(false, layer, since)) {
                throw e;
            }
        }
    }

    private void check(int file, int since) throws IOException, InterruptedException {
        String path = SoakLayers.pathOf(file);
        try (FileChannel channel = FileChannel.open(mount.resolve(path), options)) {
            int layer = read(channel, 0, PAGE) > 0 ? buffer.get(0) : Integer.MIN_VALUE;
            if (layer < 0 || !history.allows(file, layer, since)) {
                findings.fault(path + ": it starts as in layer " + layer + ", which did not supply it");
                return;
            }
            // Some files stay open over a change or two.
            if (random.nextInt(400) == 0) {
                Thread.sleep(random.nextInt(LONGEST_HOLD_MILLIS));
            }
            compare(path + " of layer " + layer, channel, layers.content(layer, file));
        } catch (NoSuchFileException e) {
            if (!history.allows(file, SoakLayers.ABSENT, since)) {
                findings.fault(path + ": it was missing");
            }
        }
    }

    /** In pieces of one size, in order or shuffled. The last piece crosses the end, or starts there. */
    private void compare(String name, FileChannel channel, byte[] expected) throws IOException {
        int piece = PAGE << random.nextInt(7);
        List<Integer> starts = new ArrayList<>();
        for (int start = 0; start <= expected.length; start += piece) {
            starts.add(start);
        }
        if (random.nextBoolean()) {
            Collections.shuffle(starts, random);
        }
        for (int start : starts) {
            ByteBuffer wanted = ByteBuffer.wrap(expected, start, Math.min(piece, expected.length - start));
            read(channel, start, piece);
            int wrong = buffer.mismatch(wanted);
            if (wrong >= 0) {
                String state = wrong < buffer.limit() ? "wrong" : "missing";
                findings.fault(name + ": byte " + (start + wrong) + " is " + state + ", with " + options);
                return;
            }
        }
        if (channel.size() != expected.length) {
            findings.fault(name + ": its size is " + channel.size() + " and not " + expected.length);
        }
        findings.files.increment();
        findings.bytes.add(expected.length);
    }

    private int read(FileChannel channel, long position, int length) throws IOException {
        long start = System.nanoTime();
        buffer.clear().limit(length);
        // The kernel gives what it has cached in front of a page that fails, so only the next read shows the error.
        int count;
        do {
            count = channel.read(buffer, position + buffer.position());
        } while (count > 0 && count % PAGE == 0 && buffer.hasRemaining());
        findings.slowestNanos.accumulate(System.nanoTime() - start);
        return buffer.flip().remaining();
    }

    private void list(int folder) throws IOException {
        int since = history.now();
        List<String> paths = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(mount.resolve("Soak/" + folder))) {
            children.forEach(child -> paths.add(mount.relativize(child).toString()));
        }
        for (int file = folder; file < SoakLayers.FILES; file += SoakLayers.FOLDERS) {
            int times = Collections.frequency(paths, SoakLayers.pathOf(file));
            if ((times == 0 && file < SoakLayers.LASTING) || times > (history.hasExisted(file, since) ? 1 : 0)) {
                findings.fault(SoakLayers.pathOf(file) + ": it was listed " + times + " times");
            }
        }
        findings.listings.increment();
    }
}
