package dev.pakfs.report.usage;

import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.report.TextOutput;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Merges runs into the order file that UnrealPak and the IoStore packer both accept. */
public final class OrderFile {
    private OrderFile() {}

    public static void write(Usage usage, Path target, Consumer<String> warnings) throws PakfsException {
        Tree tree = usage.tree();
        // A nameless chunk's placeholder path means nothing to the engine's packers.
        List<String> named = merge(usage.runs()).stream()
                .filter(file -> tree.claims(file).stream()
                        .anyMatch(claim -> claim.entry().hasPath()))
                .map(tree::path)
                .toList();
        List<String> paths = named.stream()
                .filter(path -> path.chars().noneMatch(c -> c == '"' || c == '\n' || c == '\r'))
                .toList();
        TextOutput.save(target, out -> {
            for (int i = 0; i < paths.size(); i++) {
                out.write("\"../../../" + paths.get(i) + "\" " + (i + 1) + "\n");
            }
        });
        if (paths.size() < named.size()) {
            warnings.accept(target + ": the format cannot hold a path with a quote or a line break, so "
                    + (named.size() - paths.size()) + " of " + named.size() + " are left out.");
        }
    }

    /**
     * Files that the same runs loaded stay together, in the order of the first of those runs, and the groups that more
     * runs share come first. Averaging the places would shuffle two levels into each other, and make both seek.
     */
    private static List<Integer> merge(List<OpenOrder> runs) {
        Map<Integer, BitSet> runsByFile = new LinkedHashMap<>();
        for (int run = 0; run < runs.size(); run++) {
            for (int file : runs.get(run).files()) {
                runsByFile.computeIfAbsent(file, key -> new BitSet()).set(run);
            }
        }
        Map<BitSet, List<Integer>> groups = new LinkedHashMap<>();
        runsByFile.forEach((file, itsRuns) ->
                groups.computeIfAbsent(itsRuns, key -> new ArrayList<>()).add(file));
        return groups.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getKey().cardinality()))
                .flatMap(group -> group.getValue().stream())
                .toList();
    }
}
