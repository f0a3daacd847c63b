package dev.pakfs.bench.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The mount under test, as a user drives it. Its daemon runs in the foreground, so that its end is seen. */
final class SoakMount implements AutoCloseable {
    /** Anything that takes longer counts as a hang. */
    static final int TIMEOUT_SECONDS = 120;

    static final String CACHE_SIZE = "1M";

    private final Path launcher;
    private final Path work;
    private final Process daemon;

    /** What the daemon holds. The heap is what survives a full collection. */
    record Footprint(long residentKiB, long heapKiB, long threads, long descriptors) {}

    SoakMount(SoakSetup setup, Path launcher, Path work, List<Path> sources) throws IOException {
        this.launcher = launcher;
        this.work = work;
        var command = new ProcessBuilder(launcher.toString(), "mount", "-f", "--cache-size", CACHE_SIZE);
        Collections.addAll(command.command(), "--view", setup.view, "--backend", setup.backend);
        if (setup.isBuildView()) {
            // With a log, every read of a container is also looked up in its index.
            String log = work.resolve("open.log").toString();
            Collections.addAll(command.command(), "--writes", writes().toString(), "--fileopen-log", log);
        }
        sources.forEach(source -> command.command().add(source.toString()));
        command.command().add(folder().toString());
        daemon = start(command, "daemon.log");
    }

    Path folder() {
        return work.resolve("mnt");
    }

    Path writes() {
        return work.resolve("writes");
    }

    void awaitFile(String path) throws IOException, InterruptedException {
        for (int tenths = 0; !Files.exists(folder().resolve(path)); tenths++) {
            if (daemon.waitFor(100, TimeUnit.MILLISECONDS) || tenths > 10 * TIMEOUT_SECONDS) {
                throw new IOException("it did not mount: " + output("daemon.log"));
            }
        }
    }

    void layer(String verb, Path source) throws IOException, InterruptedException {
        run(launcher, "layer", verb, folder(), source);
    }

    Footprint footprint() throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        long heap = number(run(jcmd, daemon.pid(), "GC.class_histogram"), "Total\\s+\\d+") / 1024;
        Path process = Path.of("/proc/" + daemon.pid());
        String status = Files.readString(process.resolve("status"));
        long descriptors = Long.MAX_VALUE;
        long threads = Long.MAX_VALUE;
        // The least of some looks, as the JVM opens files of its own for a moment.
        for (int look = 0; look < 20; look++, Thread.sleep(20)) {
            // A FUSE worker that was added under load ends with its next request, and statfs always makes one.
            if (folder().toFile().getTotalSpace() == 0) {
                throw new IOException("the mount does not answer statfs");
            }
            threads = Math.min(threads, number(Files.readString(process.resolve("status")), "Threads:"));
            try (Stream<Path> open = Files.list(process.resolve("fd"))) {
                descriptors = Math.min(descriptors, open.count());
            }
        }
        return new Footprint(number(status, "VmRSS:"), heap, threads, descriptors);
    }

    /** Fails unless the daemon ends well, and never printed a stack trace. */
    void unmount() throws IOException, InterruptedException {
        run(launcher, "unmount", folder());
        if (!daemon.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                || daemon.exitValue() != 0
                || output("daemon.log").contains("\tat ")) {
            throw new IOException("the daemon did not end cleanly; see " + work.resolve("daemon.log"));
        }
    }

    /** A stuck mount yields only to force. */
    @Override
    public void close() throws IOException {
        String force = "timeout 20 umount -f \"$0\"; timeout 20 fusermount3 -uz \"$0\"";
        start(new ProcessBuilder("sh", "-c", force, folder().toString()), "close.log")
                .onExit()
                .join();
        daemon.destroyForcibly();
    }

    private String run(Object... words) throws IOException, InterruptedException {
        List<String> command = Stream.of(words).map(Object::toString).toList();
        Process process = start(new ProcessBuilder(command), "command.log");
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new IOException(String.join(" ", command) + " hangs");
        } else if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + output("command.log"));
        }
        return output("command.log");
    }

    private Process start(ProcessBuilder command, String log) throws IOException {
        command.environment().put("PAKFS_KEYS", SoakLayers.KEY);
        // A hundred busy readers can keep a daemon from answering for longer than a command usually waits.
        command.environment()
                .merge("PAKFS_JAVA_OPTS", "-Dpakfs.stallSeconds=" + TIMEOUT_SECONDS, (own, ours) -> own + " " + ours);
        return command.redirectErrorStream(true)
                .redirectOutput(work.resolve(log).toFile())
                .start();
    }

    private String output(String log) throws IOException {
        return Files.readString(work.resolve(log)).strip();
    }

    private static long number(String text, String label) throws IOException {
        Matcher found = Pattern.compile("(?m)^" + label + "\\s+(\\d+)").matcher(text);
        if (!found.find()) {
            throw new IOException("the daemon's " + label + " cannot be read");
        }
        return Long.parseLong(found.group(1));
    }
}
