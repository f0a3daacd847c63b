package dev.pakfs.bench;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.samples.AssetBytes;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.vfs.io.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The dependency graph at scale, and what prefetching gains. */
record PackageSuites(BenchFolder work, BenchSettings settings) {
    private static final int IMPORTS_EACH = 10;
    private static final int CLIENT_PACKAGES = 1000;
    private static final int OBJECT_BYTES = 24 << 10;

    /** The package that is asked about is the last that the search comes to, so the whole graph is walked. */
    void why() throws IOException {
        var table = new MarkdownTable(List.of("build", "seconds from start to exit"));
        for (SampleFormat format : List.of(SampleFormat.IOSTORE, SampleFormat.PAK)) {
            for (int count :
                    format == SampleFormat.PAK ? List.of(50_000) : List.of(50_000, 100_000, 200_000, 400_000)) {
                Path build = write("random-graph-" + count, format, count, number -> randomImports(number, count), 0);
                String last = name(lastReached(count));
                var seconds = new Measurements();
                for (int round = 0; round < settings.roundsOr(5); round++) {
                    seconds.add(ChildProcesses.time(work.launcher(), "why", last, build, "--root", name(0), "--json"));
                }
                table.add(
                        String.format(
                                Locale.ROOT,
                                "%s, %,d packages, %,d imports",
                                format.label(),
                                count,
                                count * IMPORTS_EACH),
                        List.of(seconds.withSpread(2)));
            }
        }
        table.print("why: median (least-most)");
    }

    void prefetch() throws IOException {
        var table = new MarkdownTable(List.of("build and storage", "seconds without prefetch", "with", "times sooner"));
        for (SampleFormat format : SampleFormat.values()) {
            Path build = write("client", format, CLIENT_PACKAGES, PackageSuites::treeImports, OBJECT_BYTES);
            String name = format.label();
            if (settings.wants(name + ", 5 ms latency")) {
                compareOnSlowDisk(table, name + ", 5 ms latency", build);
            }
            if (settings.wants(name + ", local disk")) {
                compare(table, name + ", local disk", build, settings.roundsOr(31));
            }
        }
        table.print("a client that loads " + CLIENT_PACKAGES + " packages: median (least-most)");
    }

    private void compareOnSlowDisk(MarkdownTable table, String label, Path build) throws IOException {
        Path slow = Files.createDirectories(work.path("slow"));
        Process disk = ChildProcesses.start(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-XX:ActiveProcessorCount=32",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SlowDisk.class.getName(),
                build,
                slow);
        try {
            if (disk.getInputStream().read() < 0) {
                throw new IOException("the slow disk did not mount");
            }
            compare(table, label, slow, settings.roundsOr(3));
        } finally {
            ChildProcesses.run("fusermount3", "-uz", slow);
            disk.destroy();
        }
    }

    private void compare(MarkdownTable table, String label, Path build, int rounds) throws IOException {
        var without = new Measurements();
        var with = new Measurements();
        for (int run = 0; run < 2 * rounds; run++) {
            boolean prefetch = run % 4 == 1 || run % 4 == 2;
            try (Competitor.Mount mount =
                    Competitor.mountPakfs(work, List.of(), List.of(build, "--prefetch", prefetch ? "auto" : "off"))) {
                long start = System.nanoTime();
                load(mount.folder());
                (prefetch ? with : without).add((System.nanoTime() - start) / 1e9);
            }
        }
        table.add(
                label,
                List.of(
                        without.withSpread(2),
                        with.withSpread(2),
                        without.over(with).withSpread(2)));
    }

    /** Opens a package, parses it, and only then opens its imports. */
    private static void load(Path mount) throws IOException {
        Set<String> seen = new HashSet<>(List.of(name(0)));
        for (Deque<String> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
            Path file = mount.resolve(SamplePackage.path(pending.pop()));
            PackageHeader header = PackageHeader.read(Content.of(Files.readAllBytes(file)), file.toString());
            if (header.layoutName().equals("legacy")) {
                Files.readAllBytes(Path.of(file.toString().replace(PackageFile.ASSET, PackageFile.EXPORTS)));
            }
            requireNonNull(header.importedPackages()).stream()
                    .map(PackageHeader.ImportedPackage::name)
                    .filter(seen::add)
                    .forEach(pending::push);
        }
        if (seen.size() != CLIENT_PACKAGES) {
            throw new IOException("the client reached " + seen.size() + " packages");
        }
    }

    private Path write(String label, SampleFormat format, int count, IntFunction<IntStream> imports, int objectBytes)
            throws IOException {
        var objects = new AssetBytes(1);
        SampleFormat.Filler filler = (files, packages) -> {
            for (int number = 0; number < count; number++) {
                String[] imported =
                        imports.apply(number).mapToObj(PackageSuites::name).toArray(String[]::new);
                packages.add(SamplePackage.of(name(number), imported), objects.next(objectBytes));
            }
        };
        return work.once(label + "-" + format.label(), folder -> format.write(folder, "Game", Corpus.ZSTD, filler));
    }

    /** A package imports the next one, so that all are reachable, and nine more at random. */
    private static IntStream randomImports(int number, int count) {
        IntStream others = new SplittableRandom(number).ints(0, count);
        return IntStream.concat(IntStream.of((number + 1) % count), others)
                .distinct()
                .limit(IMPORTS_EACH);
    }

    private static int lastReached(int count) {
        var seen = new BitSet();
        int last = 0;
        for (Deque<Integer> pending = new ArrayDeque<>(List.of(0)); !pending.isEmpty(); ) {
            last = pending.remove();
            randomImports(last, count)
                    .filter(next -> next != 0 && !seen.get(next))
                    .forEach(next -> {
                        seen.set(next);
                        pending.add(next);
                    });
        }
        return last;
    }

    /** A package imports three that no other does, and two at random. */
    private static IntStream treeImports(int number) {
        IntStream own = IntStream.rangeClosed(3 * number + 1, 3 * number + 3).filter(other -> other < CLIENT_PACKAGES);
        return IntStream.concat(own, new SplittableRandom(number).ints(2, 0, CLIENT_PACKAGES))
                .distinct();
    }

    private static String name(int number) {
        return "/Game/Environments/Set" + number / 100 + "/Asset" + number;
    }
}
