package dev.pakfs.bench.soak;

import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * Soaks one mount in rounds. After each the workers stop and the patches are removed, so the daemon is measured in the
 * same state every time, and whatever it holds beyond its warm-up is a leak.
 */
final class MountSoak {
    static final String HEADINGS =
            "mount          round  files checked  GB checked  writes  changes  resident MiB  live heap MiB  threads  descriptors";

    private static final int ROUND_SECONDS = 120;
    private static final int MIN_ROUNDS = 2;
    // The JVM starts and ends compiler threads, and grows its code cache, as it sees fit.
    private static final int SPARE_THREADS = 2;
    private static final int SPARE_HEAP_KIB = 1024;
    private static final double SPARE_RESIDENT = 1.1;

    private final SoakFindings findings = new SoakFindings();
    private final SoakSetup setup;
    private final SoakMount mount;
    private final LayerChanger changes;
    private final List<CheckingWriter> writers;
    private final List<SoakWorker> workers;
    private final PrintStream out;

    private MountSoak(SoakSetup setup, SoakMount mount, SoakLayers layers, int seconds, PrintStream out) {
        this.setup = setup;
        this.mount = mount;
        this.out = out;
        var history = new LayerHistory(layers, setup.firstLayers());
        changes = new LayerChanger(setup, mount, layers, history, findings);
        writers = IntStream.range(0, setup.isBuildView() ? SoakLayers.WRITERS : 0)
                .mapToObj(number -> new CheckingWriter(number, mount.folder(), findings, seconds))
                .toList();
        workers = new ArrayList<>(writers);
        for (int number = 0; number < setup.readers; number++) {
            workers.add(new CheckingReader(number, mount.folder(), layers, history, findings));
        }
    }

    /** Gives the faults, and stops at the end of the first round that has one. */
    static List<String> run(SoakSetup setup, SoakLayers layers, Path launcher, Path work, int seconds, PrintStream out)
            throws IOException {
        Files.createDirectories(work);
        List<Path> sources =
                IntStream.range(0, setup.firstLayers()).mapToObj(layers::source).toList();
        try (var mount = new SoakMount(setup, launcher, work, sources)) {
            var soak = new MountSoak(setup, mount, layers, seconds, out);
            try {
                mount.awaitFile(SoakLayers.pathOf(0));
                soak.rounds(seconds);
                mount.unmount();
                for (CheckingWriter writer : soak.writers) {
                    writer.checkKept(mount.writes());
                }
            } catch (IOException | InterruptedException e) {
                soak.findings.fault(String.valueOf(e.getMessage()));
            }
            if (!soak.findings.faults().isEmpty()) {
                out.println(setup.label() + " has stopped: "
                        + soak.findings.faults().get(0));
            }
            return soak.findings.faults().stream()
                    .map(fault -> setup.label() + ": " + fault)
                    .toList();
        }
    }

    private void rounds(int seconds) throws IOException, InterruptedException {
        int rounds = Math.max(MIN_ROUNDS, seconds / ROUND_SECONDS);
        List<SoakMount.Footprint> footprints = new ArrayList<>();
        while (footprints.size() < rounds && findings.faults().isEmpty()) {
            round(TimeUnit.SECONDS.toNanos(seconds) / rounds);
            SoakMount.Footprint now = mount.footprint();
            footprints.add(now);
            out.printf(
                    Locale.ROOT,
                    "%-14s %5d %14d %11.1f %7d %8d %13.1f %14.1f %8d %12d%n",
                    setup.label(),
                    footprints.size(),
                    findings.files.sum(),
                    findings.bytes.sum() / 1e9,
                    findings.writes.sum(),
                    changes.count(),
                    now.residentKiB() / 1024.0,
                    now.heapKiB() / 1024.0,
                    now.threads(),
                    now.descriptors());
        }
        out.printf(
                Locale.ROOT,
                "%s: %d listings checked. %d containers damaged under the mount, which failed %d files. Slowest read: %.2f s.%n",
                setup.label(),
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
        long written = findings.writes.sum();
        List<Thread> threads =
                workers.stream().map(worker -> start(worker, over)).toList();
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
                throw new IOException("a worker hangs in " + List.of(thread.getStackTrace()));
            }
        }
        if (findings.files.sum() == checked || (!writers.isEmpty() && findings.writes.sum() == written)) {
            findings.fault("no file was checked, or none was written, in a whole round");
        }
        changes.removeAll();
    }

    private Thread start(SoakWorker worker, AtomicBoolean over) {
        Thread thread = TaskPool.daemon("soak-worker", () -> {
            try {
                while (!over.get()) {
                    worker.step();
                }
            } catch (InterruptedException | RuntimeException e) {
                findings.fault("a worker failed: " + e);
            }
        });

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
