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
final class Race {
    private final Workspace workspace;
    private final Settings settings;
    private final List<Candidate> candidates;
    private final List<String> prefix;
    private final Map<List<?>, Series> series = new HashMap<>();
    private final Map<List<?>, String> checksums = new HashMap<>();

    private enum Figure {
        WALL,
        CPU,
        WARM_WALL,
        MEGABYTES,
        MOUNTING
    }

    Race(Workspace workspace, Settings settings, List<Candidate> candidates, boolean pinned) {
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
            for (Load load : settings.loads()) {
                List<Candidate> order = new ArrayList<>(candidates);
                Collections.shuffle(order, random);
                for (Candidate candidate : order) {
                    measure(candidate, load);
                }
            }
        }
        String heading = title + (prefix.isEmpty() ? ", all cores, " : ", pinned to one core, ") + rounds + " rounds: ";
        String against = " of " + candidates.get(0).name() + ", and the others over it; median (least-most)";
        wallTable().print(heading + "wall seconds" + against);
        cpuTable().print(heading + "CPU seconds" + against);
    }

    private void measure(Candidate candidate, Load load) throws IOException {
        long start = System.nanoTime();
        try (Candidate.Mount mount = candidate.starter().start(prefix)) {
            of(candidate, load, Figure.MOUNTING).add((System.nanoTime() - start) / 1e9);
            double cpuBefore = mount.cpuSeconds();
            Load.Result cold = load.run(workspace, prefix, mount.folder());
            of(candidate, load, Figure.CPU).add(cold.cpu() + mount.cpuSeconds() - cpuBefore);
            of(candidate, load, Figure.WALL).add(checked(cold, candidate, load));
            if (load.isRepeatedWarm() && settings.warm()) {
                of(candidate, load, Figure.WARM_WALL)
                        .add(checked(load.run(workspace, prefix, mount.folder()), candidate, load));
            }
            of(candidate, load, Figure.MEGABYTES).add(mount.peakMegabytes());
        }
    }

    private double checked(Load.Result result, Candidate candidate, Load load) throws IOException {
        List<?> key = List.of(candidate.files(), load);
        if (!checksums.containsKey(key)) {
            checksums.put(key, load.run(workspace, prefix, candidate.files()).checksum());
        }
        if (!result.checksum().equals(checksums.get(key))) {
            throw new IOException(candidate.name() + " gave wrong bytes for: " + load.label());
        }
        return result.wall();
    }

    private Table wallTable() {
        Table table = ratios(Figure.WALL);
        for (Load load : settings.loads()) {
            if (load.isRepeatedWarm() && settings.warm()) {
                addRatios(table, "warm: " + load.label(), candidate -> of(candidate, load, Figure.WARM_WALL));
            }
        }
        addRow(
                table,
                "time to mounted, s",
                candidate -> Table.number(
                        of(candidate, settings.loads().get(0), Figure.MOUNTING).median(), 3));
        return table;
    }

    private Table cpuTable() {
        Table table = ratios(Figure.CPU);
        addRatios(
                table,
                "all loads together",
                candidate -> Series.sum(settings.loads().stream()
                        .map(load -> of(candidate, load, Figure.CPU))
                        .toList()));
        addRow(table, "peak resident MB, least-most by load", candidate -> {
            var peaks = settings.loads().stream()
                    .mapToDouble(load -> of(candidate, load, Figure.MEGABYTES).median())
                    .summaryStatistics();
            return peaks.getMax() == 0 ? "" : Table.number(peaks.getMin(), 0) + "-" + Table.number(peaks.getMax(), 0);
        });
        return table;
    }

    private Table ratios(Figure figure) {
        var table =
                new Table(Stream.concat(Stream.of("load"), candidates.stream().map(Candidate::name))
                        .toList());
        for (Load load : settings.loads()) {
            addRatios(table, load.label(), candidate -> of(candidate, load, figure));
        }
        addRow(
                table,
                "geometric mean",
                candidate -> Table.number(
                        Math.exp(settings.loads().stream()
                                .mapToDouble(load -> Math.log(of(candidate, load, figure)
                                        .over(of(candidates.get(0), load, figure))
                                        .median()))
                                .average()
                                .orElseThrow()),
                        2));
        return table;
    }

    private void addRatios(Table table, String label, Function<Candidate, Series> figure) {
        Candidate peer = candidates.get(0);
        addRow(
                table,
                label,
                candidate -> (candidate.equals(peer)
                                ? figure.apply(peer)
                                : figure.apply(candidate).over(figure.apply(peer)))
                        .withSpread(2));
    }

    private void addRow(Table table, String label, Function<Candidate, String> cell) {
        table.add(label, candidates.stream().map(cell).toList());
    }

    private Series of(Candidate candidate, Load load, Figure figure) {
        return series.computeIfAbsent(List.of(candidate.name(), load, figure), key -> new Series());
    }
}
