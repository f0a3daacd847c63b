package dev.pakfs.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs the loads on several candidates and compares them with the first. Each run gets a fresh process and mount, the
 * candidates take turns in shuffled order, and every run must read what the local disk holds.
 */
final class MountComparison {
    private final BenchFolder workspace;
    private final BenchSettings settings;
    private final List<Competitor> candidates;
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

    MountComparison(BenchFolder workspace, BenchSettings settings, List<Competitor> candidates, boolean pinned) {
        this.workspace = workspace;
        this.settings = settings;
        this.candidates = candidates.stream()
                .filter(candidate -> settings.wants(candidate.name()))
                .toList();
        this.prefix = pinned ? List.of("taskset", "-c", "0") : List.of();
    }

    void run(String title, int rounds) throws IOException {
        var random = new Random(1);
        for (int round = 0; round < rounds; round++) {
            for (ReadLoad load : settings.loads()) {
                List<Competitor> order = new ArrayList<>(candidates);
                Collections.shuffle(order, random);
                for (Competitor candidate : order) {
                    measure(candidate, load);
                }
            }
        }
        String heading = title + (prefix.isEmpty() ? ", all cores, " : ", pinned to one core, ") + rounds + " rounds: ";
        String against = " of " + candidates.get(0).name() + ", and the others over it; median (least-most)";
        wallTable().print(heading + "wall seconds" + against);
        cpuTable().print(heading + "CPU seconds" + against);
    }

    private void measure(Competitor candidate, ReadLoad load) throws IOException {
        long start = System.nanoTime();
        try (Competitor.Mount mount = candidate.starter().start(prefix)) {
            of(candidate, load, Figure.MOUNTING).add((System.nanoTime() - start) / 1e9);
            double cpuBefore = mount.cpuSeconds();
            ReadLoad.Result cold = load.run(workspace, prefix, mount.folder());
            of(candidate, load, Figure.CPU).add(cold.cpu() + mount.cpuSeconds() - cpuBefore);
            of(candidate, load, Figure.WALL).add(checked(cold, candidate, load));
            if (load.isRepeatedWarm() && settings.warm()) {
                of(candidate, load, Figure.WARM_WALL)
                        .add(checked(load.run(workspace, prefix, mount.folder()), candidate, load));
            }
            of(candidate, load, Figure.MEGABYTES).add(mount.peakMegabytes());
        }
    }

    private double checked(ReadLoad.Result result, Competitor candidate, ReadLoad load) throws IOException {
        List<?> key = List.of(candidate.files(), load);
        if (!checksums.containsKey(key)) {
            checksums.put(key, load.run(workspace, prefix, candidate.files()).checksum());
        }
        if (!result.checksum().equals(checksums.get(key))) {
            throw new IOException(candidate.name() + " gave wrong bytes for: " + load.label());
        }
        return result.wall();
    }

    private MarkdownTable wallTable() {
        MarkdownTable table = ratios(Figure.WALL);
        for (ReadLoad load : settings.loads()) {
            if (load.isRepeatedWarm() && settings.warm()) {
                addRatios(table, "warm: " + load.label(), candidate -> of(candidate, load, Figure.WARM_WALL));
            }
        }
        addRow(
                table,
                "time to mounted, s",
                candidate -> MarkdownTable.number(
                        of(candidate, settings.loads().get(0), Figure.MOUNTING).median(), 3));
        return table;
    }

    private MarkdownTable cpuTable() {
        MarkdownTable table = ratios(Figure.CPU);
        addRatios(
                table,
                "all loads together",
                candidate -> Measurements.sum(settings.loads().stream()
                        .map(load -> of(candidate, load, Figure.CPU))
                        .toList()));
        addRow(table, "peak resident MB, least-most by load", candidate -> {
            var peaks = settings.loads().stream()
                    .mapToDouble(load -> of(candidate, load, Figure.MEGABYTES).median())
                    .summaryStatistics();
            return peaks.getMax() == 0
                    ? ""
                    : MarkdownTable.number(peaks.getMin(), 0) + "-" + MarkdownTable.number(peaks.getMax(), 0);
        });
        return table;
    }

    private MarkdownTable ratios(Figure figure) {
        var table = new MarkdownTable(
                Stream.concat(Stream.of("load"), candidates.stream().map(Competitor::name))
                        .toList());
        for (ReadLoad load : settings.loads()) {
            addRatios(table, load.label(), candidate -> of(candidate, load, figure));
        }
        addRow(
                table,
                "geometric mean",
                candidate -> MarkdownTable.number(
                        Math.exp(settings.loads().stream()
                                .mapToDouble(load -> Math.log(of(candidate, load, figure)
                                        .over(of(candidates.get(0), load, figure))
                                        .median()))
                                .average()
                                .orElseThrow()),
                        2));
        return table;
    }

    private void addRatios(MarkdownTable table, String label, Function<Competitor, Measurements> figure) {
        Competitor peer = candidates.get(0);
        addRow(
                table,
                label,
                candidate -> (candidate.equals(peer)
                                ? figure.apply(peer)
                                : figure.apply(candidate).over(figure.apply(peer)))
                        .withSpread(2));
    }

    private void addRow(MarkdownTable table, String label, Function<Competitor, String> cell) {
        table.add(label, candidates.stream().map(cell).toList());
    }

    private Measurements of(Competitor candidate, ReadLoad load, Figure figure) {
        return series.computeIfAbsent(List.of(candidate.name(), load, figure), key -> new Measurements());
    }
}
