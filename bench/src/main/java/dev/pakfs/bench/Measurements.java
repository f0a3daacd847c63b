package dev.pakfs.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One figure, measured once in each round. */
record Measurements(List<Double> values) {
    Measurements() {
        this(new ArrayList<>());
    }

    void add(double value) {
        values.add(value);
    }

    double median() {
        double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    /** Divides round by round, so that a slow spell of the machine affects both sides. */
    Measurements over(Measurements other) {
        return new Measurements(IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) / other.values.get(i))
                .toList());
    }

    /** Each round's sum over several series. */
    static Measurements sum(List<Measurements> all) {
        return new Measurements(IntStream.range(0, all.get(0).values.size())
                .mapToObj(i ->
                        all.stream().mapToDouble(series -> series.values.get(i)).sum())
                .toList());
    }

    /** Formats the median, followed by the minimum and maximum. */
    String withSpread(int decimals) {
        String number = "%." + decimals + "f";
        return String.format(
                Locale.ROOT,
                number + " (" + number + "-" + number + ")",
                median(),
                Collections.min(values),
                Collections.max(values));
    }
}
