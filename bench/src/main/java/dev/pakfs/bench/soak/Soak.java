package dev.pakfs.bench.soak;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * Runs the soak in rounds. After each the readers stop and the patches are removed, so the daemon is measured in the
 * same state every time, and whatever it holds beyond its warm-up is a leak.
 */
public final class Soak {
    private static final int READERS = 64;
    private static final int ROUND_SECONDS = 120;
    private static final int MIN_ROUNDS = 2;
    // The JVM starts and ends compiler threads, and grows its code cache, as it sees fit.
    private static final int SPARE_THREADS = 2;
    private static final int SPARE_HEAP_KIB = 1024;
    private static final double SPARE_RESIDENT = 1.1;

    private final SoakFindings findings = new SoakFindings();
    private final LayerHistory history = new LayerHistory();
    private final SoakMount mount;
    private final LayerChanger changes;
    private final List<CheckingReader> readers;
    private final PrintStream out;

    private Soak(SoakMount mount, SoakLayers layers, PrintStream out) {
        this.mount = mount;
        this.out = out;
        changes = new LayerChanger(mount, layers, history, findings);
        readers = IntStream.range(0, READERS)
                .mapToObj(number -> new CheckingReader(number, mount.folder(), layers, history, findings))
                .toList();
    }

    /** The arguments are the launcher, an empty folder to work in, and the seconds. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> faults =
                run(Path.of(arguments[0]), Path.of(arguments[1]), Integer.parseInt(arguments[2]), System.out);
        faults.forEach(fault -> System.out.println("FAULT: " + fault));
        if (faults.isEmpty()) {
            System.out.println("Clean: no wrong byte, no hang and no growth.");
        }
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    /** Gives the faults, and stops at the end of the first round that has one. */
    public static List<String> run(Path launcher, Path work, int seconds, PrintStream out)
            throws IOException, InterruptedException {
        var layers = new SoakLayers(work.resolve("layers"));
        try (var mount = new SoakMount(
                launcher,
                work,
                IntStream.range(0, SoakLayers.BASES).mapToObj(layers::source).toList())) {
            var soak = new Soak(mount, layers, out);
            try {
                mount.awaitFile(SoakLayers.pathOf(0));
                soak.rounds(seconds);
                mount.unmount();
            } catch (IOException e) {
                soak.findings.fault(String.valueOf(e.getMessage()));
            }
            return List.copyOf(soak.findings.faults());
        }
    }

    private void rounds(int seconds) throws IOException, InterruptedException {
        out.printf(
                "%d readers, a cache of %s, %d seconds. The daemon at rest after each round:%n",
                READERS, SoakMount.CACHE_SIZE, seconds);
        out.println("round  files checked  GB checked  changes  resident MiB  live heap MiB  threads  descriptors");
        int rounds = Math.max(MIN_ROUNDS, seconds / ROUND_SECONDS);
        List<SoakMount.Footprint> footprints = new ArrayList<>();
        while (footprints.size() < rounds && findings.faults().isEmpty()) {
            round(TimeUnit.SECONDS.toNanos(seconds) / rounds);
            SoakMount.Footprint now = mount.footprint();
            footprints.add(now);
            out.printf(
                    Locale.ROOT,
                    "%5d %14d %11.1f %8d %13.1f %14.1f %8d %12d%n",
                    footprints.size(),
                    findings.files.sum(),
                    findings.bytes.sum() / 1e9,
                    changes.count(),
                    now.residentKiB() / 1024.0,
                    now.heapKiB() / 1024.0,
                    now.threads(),
                    now.descriptors());
        }
        out.printf(
                Locale.ROOT,
                "%d listings checked. %d containers damaged under the mount, which failed %d files. Slowest read: %.2f s.%n",
                findings.listings.sum(),
                changes.damaged(),
                findings.refusals.sum(),
                findings.slowestNanos.get() / 1e9);
        if (footprints.size() == rounds) {
            checkGrowth(footprints.get(rounds / 4), footprints.get(rounds - 1), rounds > MIN_ROUNDS);
        }
    }

    private void round(long nanos) throws IOException, InterruptedException {
        var over = new AtomicBoolean();
        long checked = findings.files.sum();
        List<Thread> threads =
                readers.stream().map(reader -> start(reader, over)).toList();
        try {
            for (long start = System.nanoTime();
                    System.nanoTime() - start < nanos && findings.faults().isEmpty(); ) {
                changes.step();
            }
        } finally {
            over.set(true);
        }
        for (Thread thread : threads) {
            thread.join(TimeUnit.SECONDS.toMillis(SoakMount.TIMEOUT_SECONDS));
            if (thread.isAlive()) {
                throw new IOException("a reader hangs in " + List.of(thread.getStackTrace()));
            }
        }
        if (findings.files.sum() == checked) {
            findings.fault("no file was checked in a whole round");
        }
        changes.removeAll();
    }

    private Thread start(CheckingReader reader, AtomicBoolean over) {
        var thread = new Thread(() -> {
            try {
                while (!over.get()) {
                    reader.step();
                }
            } catch (InterruptedException | RuntimeException e) {
                findings.fault("a reader failed: " + e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** A short run is all warm-up, so its memory tells nothing. */
    private void checkGrowth(SoakMount.Footprint warm, SoakMount.Footprint last, boolean longRun) {
        if (last.descriptors() > warm.descriptors()
                || last.threads() > warm.threads() + SPARE_THREADS
                || (longRun && last.heapKiB() > warm.heapKiB() + SPARE_HEAP_KIB)
                || (longRun && last.residentKiB() > warm.residentKiB() * SPARE_RESIDENT)) {
            findings.fault("the daemon grew from " + warm + " to " + last);
        }
    }
}
