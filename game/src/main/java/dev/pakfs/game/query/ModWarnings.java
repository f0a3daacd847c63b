package dev.pakfs.game.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.Priorities;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Why a mod would have no effect in the game, and what to change. Each warning is one line. */
public final class ModWarnings {
    private static final int MAX_FILES_TRIED = 20;

    private ModWarnings() {}

    /** For the mods and patches in a build: those that override nothing, and those that lose for their names. */
    public static List<String> in(Tree build) {
        Set<String> overriding = new HashSet<>();
        Map<String, String> warnings = new TreeMap<>();
        for (int node = Tree.ROOT; node < build.nodeLimit(); node++) {
            if (build.isContested(node)) {
                List<Claim> claims = build.claims(node);
                for (Claim claim : claims) {
                    if (claim.verdict() != Claim.Verdict.OTHER_CHUNK) {
                        overriding.add(stem(claim.entry().layer()));
                    }
                    nameLoses(claim, claims.get(0))
                            .ifPresent(line ->
                                    warnings.putIfAbsent(stem(claim.entry().layer()), line));
                }
            }
        }
        List<Layer> base = build.layers().stream()
                .filter(layer -> !layer.priority().patch())
                .toList();
        List<Layer> idle = build.layers().stream()
                .filter(layer -> layer.priority().patch() && !overriding.contains(stem(layer)))
                .toList();
        if (!base.isEmpty() && !idle.isEmpty()) {
            Tree below = Tree.merge(base, false, line -> {});
            for (Layer mod : idle) {
                overridesNothing(below, Tree.merge(List.of(mod), false, line -> {}), mod.name())
                        .ifPresent(line -> warnings.putIfAbsent(stem(mod), line));
            }
        }
        return List.copyOf(warnings.values());
    }

    /** A pak and the IoStore container beside it are one mod. */
    private static String stem(Layer layer) {
        return ContainerFiles.stem(layer.name());
    }

    /** If none of a mod's files has a path or a chunk id of the base. {@code name} is what the line calls the mod. */
    public static Optional<String> overridesNothing(Tree base, Tree mod, Object name) {
        int[] files = mod.sortedFiles();
        if (files.length == 0
                || Arrays.stream(files)
                        .anyMatch(file -> overridden(base, mod, file).isPresent())) {
            return Optional.empty();
        }
        return wronglyRooted(base, mod, name)
                .or(() -> Optional.of(name + ": it only adds files, and overrides none of the base. "
                        + whereTheyBelong(base, mod)
                                .orElse("If it is meant to, give its files the paths that pakfs ls shows")
                        + "."));
    }

    /** If no file lies under any top-level folder of the base, as when the user named the Content folder. */
    public static Optional<String> wronglyRooted(Tree base, Tree mod, Object name) {
        List<String> tops = topFolders(base);
        int[] files = mod.sortedFiles();
        boolean fits = tops.isEmpty()
                || files.length == 0
                || tops.stream().anyMatch(top -> mod.find(top) != Tree.ABSENT)
                || Arrays.stream(files)
                        .anyMatch(file -> overridden(base, mod, file).isPresent());
        return fits
                ? Optional.empty()
                : Optional.of(name + ": none of its files lies under a top-level folder of the base ("
                        + String.join(", ", tops)
                        + "), so it overrides nothing. "
                        + whereTheyBelong(base, mod).orElse("Name the folder that holds " + tops.get(tops.size() - 1))
                        + ".");
    }

    private static List<String> topFolders(Tree tree) {
        return IntStream.range(0, tree.childCount(Tree.ROOT))
                .map(index -> tree.child(Tree.ROOT, index))
                .filter(tree::isFolder)
                .mapToObj(tree::path)
                .filter(name -> !name.startsWith("."))
                .sorted()
                .toList();
    }

    /** Looks for a file of the base with the name of one of the mod's, and prefers one whose folders agree too. */
    private static Optional<String> whereTheyBelong(Tree base, Tree mod) {
        Map<String, String> pathsByName = new HashMap<>();
        Arrays.stream(mod.sortedFiles())
                .limit(MAX_FILES_TRIED)
                .forEach(file -> pathsByName.put(foldedName(mod, file), mod.path(file)));
        Optional<String> advice = Optional.empty();
        for (int file = Tree.ROOT; file < base.nodeLimit(); file++) {
            String own = base.isFile(file) ? pathsByName.get(foldedName(base, file)) : null;
            if (own != null) {
                String there = base.path(file);
                advice = Optional.of(
                        "To override " + there + ", " + own + " needs that path from the folder that you name");
                if (Names.fold(there).endsWith(Names.fold(own))
                        || Names.fold(own).endsWith(Names.fold(there))) {
                    break;
                }
            }
        }
        return advice;
    }

    private static String foldedName(Tree tree, int file) {
        return Names.fold(new String(tree.name(file), UTF_8));
    }

    /** The entry of the base that a file of the mod competes with. */
    private static Optional<Entry> overridden(Tree base, Tree mod, int file) {
        Entry entry = mod.entry(file);
        int node = base.find(mod.path(file));
        List<Claim> claims = entry.isChunk() ? base.claims(entry.chunkId()) : List.of();
        return (claims.isEmpty() && node != Tree.ABSENT ? base.claims(node) : claims)
                .stream().findFirst().map(Claim::entry);
    }

    /** If a container of this name would not rank above every container of the base whose files it replaces. */
    public static Optional<String> nameLoses(Tree base, Tree mod, Path container) {
        long own = Priorities.ofContainer(container.toAbsolutePath()).value();
        return Arrays.stream(mod.sortedFiles())
                .mapToObj(file -> overridden(base, mod, file))
                .flatMap(Optional::stream)
                .map(Entry::layer)
                .filter(layer -> layer.container().addressing() != Container.Addressing.LOOSE)
                .filter(layer -> layer.priority().value() >= own
                        && !fileName(layer).equals(String.valueOf(container.getFileName())))
                .max(Comparator.comparingLong(layer -> layer.priority().value()))
                .map(rival -> advice(String.valueOf(container.getFileName()), rival));
    }

    /** If a claim loses because its container, which is named like no container of a base, lacks {@code _P}. */
    public static Optional<String> nameLoses(Claim claim, Claim winner) {
        Layer loser = claim.entry().layer();
        Layer rival = winner.entry().layer();
        boolean losesByName = claim.verdict() == Claim.Verdict.SHADOWED
                && Priorities.isPlainName(loser)
                && ContainerFiles.pakchunk(loser.name()).isEmpty()
                && !stem(loser).equals(stem(rival))
                && (!rival.priority().patch()
                        || (loser.priority().patch() && rival.container().addressing() != Container.Addressing.LOOSE));
        return losesByName ? Optional.of(advice(fileName(loser), rival)) : Optional.empty();
    }

    private static String fileName(Layer layer) {
        return layer.name().substring(layer.name().lastIndexOf('/') + 1);
    }

    private static String advice(String name, Layer rival) {
        return name + ": its name does not rank it above " + rival.name() + ". The game needs _P in the name: call it "
                + Priorities.nameAbove(name, rival.priority()) + ", and its other files likewise.";
    }
}
