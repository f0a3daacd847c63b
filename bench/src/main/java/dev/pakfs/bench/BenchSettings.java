package dev.pakfs.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the command line asks for.
 *
 * @param rounds 0 for each suite's own number
 * @param pinnings for each pass, whether it is pinned to one core
 * @param only matches the names of the competitors to run
 * @param idleSeconds how long each fresh mount is left alone before its load
 * @param baseline the launcher of another pakfs to measure in the same run
 */
record BenchSettings(
        List<String> suites,
        int rounds,
        List<Boolean> pinnings,
        List<ReadLoad> loads,
        Pattern only,
        double idleSeconds,
        Optional<Path> baseline,
        boolean warm) {
    static final String OPTIONS = """
              --rounds N        rounds of each measurement
              --cores all|one   only that pass
              --loads REGEX     only the loads whose names hold a match
              --only REGEX      only the competitors whose names hold a match
              --idle SECONDS    in the suites of the loads: leave each mount alone for that long first
              --baseline FILE   in zstd, start, small and large: also the pakfs that this launcher starts
            """;

    static BenchSettings parse(List<String> arguments) {
        List<String> suites = new ArrayList<>();
        Map<String, String> values = new HashMap<>(
                Map.of("--rounds", "0", "--cores", "", "--loads", "", "--only", "", "--idle", "0", "--baseline", ""));
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (values.containsKey(word) && rest.hasNext()) {
                values.put(word, rest.next());
            } else {
                suites.add(word);
            }
        }
        String cores = values.getOrDefault("--cores", "");
        Pattern loads = Pattern.compile(values.getOrDefault("--loads", ""));
        return new BenchSettings(
                suites,
                Integer.parseInt(values.getOrDefault("--rounds", "0")),
                cores.isEmpty() ? List.of(false, true) : List.of(cores.equals("one")),
                Arrays.stream(ReadLoad.values())
                        .filter(load -> loads.matcher(load.label()).find())
                        .toList(),
                Pattern.compile(values.getOrDefault("--only", "")),
                Double.parseDouble(values.getOrDefault("--idle", "0")),
                Optional.of(values.getOrDefault("--baseline", ""))
                        .filter(file -> !file.isEmpty())
                        .map(Path::of),
                true);
    }

    int roundsOr(int usual) {
        return rounds == 0 ? usual : rounds;
    }

    boolean wants(String competitor) {
        return only.matcher(competitor).find();
    }

    BenchSettings coldOnly() {
        return new BenchSettings(suites, rounds, pinnings, loads, only, idleSeconds, baseline, false);
    }
}
