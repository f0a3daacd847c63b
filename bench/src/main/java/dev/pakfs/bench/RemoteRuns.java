package dev.pakfs.bench;

import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.bench.net.Proxy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs of a client that reads 2% of the packages through a mount, one after another, and checks each. All figures of the
 * network are the proxy's.
 *
 * @param builds the builds' URL, to which a version's number is appended
 * @param size the build's size in bytes
 */
record RemoteRuns(BenchFolder work, BenchSettings settings, Proxy proxy, String builds, long size) {
    static final int ROUND_TRIP_MILLIS = 30;
    static final int MEGABITS = 100;

    private static final int DRAWN = LargeBuild.PACKAGES / 50;
    private static final int MOUNTS = 5;
    private static final int STREAMED_BYTES = 100_000_000;

    void print(String server) throws IOException {
        List<Integer> drawn = LargeBuild.draw(DRAWN, 1);
        Path log = Files.write(
                work.path("run.log"), drawn.stream().map(LargeBuild::path).toList());
        var table = new MarkdownTable(List.of(
                "run",
                "s to mounted",
                "s to read",
                "index MB",
                "requests",
                "content MB",
                "requests",
                "% of build",
                "% of link"));
        if (settings.wants("cold")) {
            emptyCache();
            run(table, "cold", 0, drawn);
        }
        if (settings.wants("preload")) {
            emptyCache();
            run(table, "cold, with --preload", 0, drawn, "--preload", log);
            run(table, "second run", 0, drawn);
            run(table, "second run, --offline", 0, drawn, "--offline");
            run(table, "next build", 1, drawn);
        }
        long wanted = drawn.stream()
                .mapToLong(number -> new LargeBuild(0).bytes(number).length)
                .sum();
        table.print(server + " at " + ROUND_TRIP_MILLIS + " ms and " + MEGABITS + " Mbit/s: " + DRAWN + " packages of "
                + MarkdownTable.number(wanted / 1e6, 1) + " MB");
        if (settings.wants("mount")) {
            var seconds = new Measurements();
            for (int round = 0; round < settings.roundsOr(MOUNTS); round++) {
                emptyCache();
                long start = System.nanoTime();
                Competitor.Mount mount = mount(0);
                seconds.add(since(start));
                mount.close();
            }
            System.out.println(
                    "\nSeconds to mounted with an empty cache, median (least-most): " + seconds.withSpread(2));
        }
        if (settings.wants("stream")) {
            stream();
        }
    }

    /** The index is the manifest, the table of pieces, and whatever else is fetched before the first read. */
    private void run(MarkdownTable table, String label, int version, List<Integer> drawn, Object... options)
            throws IOException {
        proxy.drain();
        long start = System.nanoTime();
        try (Competitor.Mount mount = mount(version, options)) {
            double mounted = since(start);
            boolean preloading = List.of(options).contains("--preload");
            long reading = preloading ? System.nanoTime() : awaitQuiet();
            for (int number : drawn) {
                Path file = mount.folder().resolve(LargeBuild.path(number));
                if (!Arrays.equals(Files.readAllBytes(file), new LargeBuild(version).bytes(number))) {
                    throw new IOException(file + " has wrong bytes");
                }
            }
            double read = since(reading);
            awaitQuiet();
            List<Proxy.Exchange> all = proxy.drain();
            List<Proxy.Exchange> content = all.stream()
                    .filter(each -> each.path().contains("/packs/") && each.startedNanos() - reading >= 0)
                    .toList();
            long whileReading = bytes(all.stream()
                    .filter(each -> each.startedNanos() - reading >= 0)
                    .toList());
            table.add(
                    label,
                    List.of(
                            MarkdownTable.number(mounted, 2),
                            MarkdownTable.number(read, 1),
                            MarkdownTable.number((bytes(all) - bytes(content)) / 1e6, 2),
                            String.valueOf(all.size() - content.size()),
                            MarkdownTable.number(bytes(content) / 1e6, 2),
                            String.valueOf(content.size()),
                            MarkdownTable.number(100.0 * bytes(content) / size, 3),
                            MarkdownTable.number(shareOfLink(whileReading, read), 0)));
        }
    }

    /** Reads one container in sequence, as a game does with a movie. */
    private void stream() throws IOException {
        emptyCache();
        try (Competitor.Mount mount = mount(0, "--view", "build");
                InputStream in = Files.newInputStream(mount.folder().resolve("G/Content/Paks/pakchunk1.ucas"))) {
            long start = System.nanoTime();
            byte[] some = new byte[1 << 20];
            long count = 0;
            while (count < STREAMED_BYTES) {
                count += in.readNBytes(some, 0, some.length);
            }
            System.out.println("\nOne reader of a container in the build view gets "
                    + MarkdownTable.number(shareOfLink(count, since(start)), 0) + "% of the link.");
        }
    }

    private Competitor.Mount mount(int version, Object... options) throws IOException {
        List<String> environment = LocalServer.environment(proxy.port(), work.path("cache"));
        return Competitor.mountPakfs(work, environment, List.of(builds + version, List.of(options)));
    }

    private void emptyCache() throws IOException {
        ChildProcesses.run("rm", "-rf", work.path("cache"));
    }

    /** Waits until no request is under way, and gives that time. */
    private long awaitQuiet() {
        do {
            LockSupport.parkNanos(100_000_000);
        } while (proxy.seen().stream().anyMatch(each -> each.endedNanos() == 0));
        return System.nanoTime();
    }

    private static long bytes(List<Proxy.Exchange> exchanges) {
        return exchanges.stream().mapToLong(Proxy.Exchange::received).sum();
    }

    private static double shareOfLink(long bytes, double seconds) {
        return 100 * (8 * bytes / 1e6 / seconds) / MEGABITS;
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
