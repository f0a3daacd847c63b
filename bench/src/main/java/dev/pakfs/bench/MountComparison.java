package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs the loads on several competitors and compares them with the first. Each run gets a fresh process and mount, the
 * competitors take turns in shuffled order, and every run must read what the local disk holds.
 */
final class MountComparison {
    private final BenchFolder work;
    private final BenchSettings settings;
    private final List<Competitor> competitors;
    private final List<String> prefix;
    private final Map<List<?>, Measurements> series = new HashMap<>();
    private final Map<List<?>, String> checksums = new HashMap<>();

    private enum Figure {
        WALL,
        CPU,
        WARM_WALL,
        MEGABYTES,
        MOUNTING
    }

    MountComparison(BenchFolder work, BenchSettings settings, List<Competitor> competitors, boolean pinned) {
        this.work = work;
        this.settings = settings;
        this.competitors = competitors.stream()
                .filter(competitor -> settings.wants(competitor.name()))
                .toList();
        this.prefix = pinned ? List.of("taskset", "-c", "0") : List.of();
    }

    void run(String title, int rounds) throws IOException {
        var random = new Random(1);
        for (int round = 0; round < rounds; round++) {
            for (ReadLoad load : settings.loads()) {
                List<Competitor> order = new ArrayList<>(competitors);
                Collections.shuffle(order, random);
                for (Competitor competitor : order) {
                    measure(competitor, load);
                }
            }
        }
        String idling =
                settings.idleSeconds() > 0 ? ", after " + settings.idleSeconds() + " idle s that do not count" : "";
        String heading =
                title + idling + (prefix.isEmpty() ? ", all cores, " : ", pinned to one core, ") + rounds + " rounds: ";
        String against = " of " + competitors.get(0).name() + ", and the others over it; median (least-most)";
        wallTable().print(heading + "wall seconds" + against);
        cpuTable().print(heading + "CPU seconds" + against);
    }

    private void measure(Competitor competitor, ReadLoad load) throws IOException {
        for (Path image : competitor.coldImages()) {
            PageCache.drop(image);
        }
        long start = System.nanoTime();
        try (Competitor.Mount mount = competitor.starter().start(prefix)) {
            of(competitor, load, Figure.MOUNTING).add((System.nanoTime() - start) / 1e9);
            LockSupport.parkNanos((long) (settings.idleSeconds() * 1e9));
            double cpuBefore = mount.cpuSeconds();
            ReadLoad.Result cold = load.run(work, prefix, mount.folder());
            of(competitor, load, Figure.CPU).add(cold.cpu() + mount.cpuSeconds() - cpuBefore);
            of(competitor, load, Figure.WALL).add(checked(cold, competitor, load));
            if (load.isRepeatedWarm() && settings.warm()) {
                of(competitor, load, Figure.WARM_WALL)
                        .add(checked(load.run(work, prefix, mount.folder()), competitor, load));
            }
            of(competitor, load, Figure.MEGABYTES).add(mount.peakMegabytes());
        }
    }

    private double checked(ReadLoad.Result result, Competitor competitor, ReadLoad load) throws IOException {
        List<?> key = List.of(competitor.files(), load);
        if (!checksums.containsKey(key)) {
            checksums.put(key, load.run(work, prefix, competitor.files()).checksum());
        }
        if (!result.checksum().equals(checksums.get(key))) {
            throw new IOException(competitor.name() + " gave wrong bytes for: " + load.label());
        }
        return result.wall();
    }

    private MarkdownTable wallTable() {
        MarkdownTable table = ratios(Figure.WALL);
        for (ReadLoad load : settings.loads()) {
            if (load.isRepeatedWarm() && settings.warm()) {
                addRatios(table, "warm: " + load.label(), competitor -> of(competitor, load, Figure.WARM_WALL));
            }
        }
        addRow(
                table,
                "time to mounted, s",
                competitor -> MarkdownTable.number(
                        of(competitor, settings.loads().get(0), Figure.MOUNTING).median(), 3));
        return table;
    }

    private MarkdownTable cpuTable() {
        MarkdownTable table = ratios(Figure.CPU);
        addRatios(
                table,
                "all loads together",
                competitor -> Measurements.sum(settings.loads().stream()
                        .map(load -> of(competitor, load, Figure.CPU))
                        .toList()));
        addRow(table, "peak resident MB, least-most by load", competitor -> {
            var peaks = settings.loads().stream()
                    .mapToDouble(load -> of(competitor, load, Figure.MEGABYTES).median())
                    .summaryStatistics();
            return peaks.getMax() == 0
                    ? ""
                    : MarkdownTable.number(peaks.getMin(), 0) + "-" + MarkdownTable.number(peaks.getMax(), 0);
        });
        return table;
    }

    private MarkdownTable ratios(Figure figure) {
        var table = new MarkdownTable(
                Stream.concat(Stream.of("load"), competitors.stream().map(Competitor::name))
                        .toList());
        for (ReadLoad load : settings.loads()) {
            addRatios(table, load.label(), competitor -> of(competitor, load, figure));
        }
        addRow(
                table,
                "geometric mean",
                competitor -> MarkdownTable.number(
                        Math.exp(settings.loads().stream()
                                .mapToDouble(load -> Math.log(of(competitor, load, figure)
                                        .over(of(competitors.get(0), load, figure))
                                        .median()))
                                .average()
                                .orElseThrow()),
                        2));
        return table;
    }

    private void addRatios(MarkdownTable table, String label, Function<Competitor, Measurements> figure) {
        Competitor peer = competitors.get(0);
        addRow(
                table,
                label,
                competitor -> (competitor.equals(peer)
                                ? figure.apply(peer)
                                : figure.apply(competitor).over(figure.apply(peer)))
                        .withSpread(2));
    }

    private void addRow(MarkdownTable table, String label, Function<Competitor, String> cell) {
        table.add(label, competitors.stream().map(cell).toList());
    }

    private Measurements of(Competitor competitor, ReadLoad load, Figure figure) {
        return series.computeIfAbsent(List.of(competitor.name(), load, figure), key -> new Measurements());
    }
}
