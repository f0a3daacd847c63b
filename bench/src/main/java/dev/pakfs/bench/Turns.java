package dev.pakfs.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Several ways to do one thing. They take turns in shuffled order, and are compared with the first, round by round. */
final class Turns {
    private final BenchSettings settings;
    private final Map<String, Way> ways = new LinkedHashMap<>();

    /** Does the thing once, and gives the seconds that count. */
    interface Way {
        double seconds() throws IOException;
    }

    Turns(BenchSettings settings) {
        this.settings = settings;
    }

    /** {@code --only} can leave out all but the first. */
    Turns add(String name, Way way) {
        if (ways.isEmpty() || settings.wants(name)) {
            ways.put(name, way);
        }
        return this;
    }

    void run(String title, int usualRounds) throws IOException {
        Map<String, Measurements> seconds = new LinkedHashMap<>();
        ways.keySet().forEach(name -> seconds.put(name, new Measurements()));
        var random = new Random(1);
        int rounds = settings.roundsOr(usualRounds);
        for (int round = 0; round < rounds; round++) {
            List<String> order = new ArrayList<>(ways.keySet());
            Collections.shuffle(order, random);
            for (String name : order) {
                requireNonNull(seconds.get(name))
                        .add(requireNonNull(ways.get(name)).seconds());
            }
        }
        Measurements first = seconds.values().iterator().next();
        var table = new MarkdownTable(List.of("", "seconds", "over the first"));
        seconds.forEach((name, own) ->
                table.add(name, List.of(own.withSpread(3), own.over(first).withSpread(2))));
        table.print(title + ", " + rounds + " rounds: median (least-most)");
    }
}
