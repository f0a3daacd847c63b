package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the imports that nothing in the build satisfies. It parses every package, on all cores. */
public final class ImportCheck {
    private final PackageGraph graph;
    private final Map<PackageNode, long[]> exportHashes = new ConcurrentHashMap<>();

    /**
     * Something that is imported and not there.
     *
     * @param packageName where it should be; empty if the importer does not say, as in UE4
     * @param object null if the whole package is missing
     */
    public record Dangling(String packageName, @Nullable String object, List<String> importers) {}

    /** {@code dangling} is sorted, with the missing packages first. */
    public record Result(int packages, List<Dangling> dangling) {}

    /** An imported object: where it may be, the hash to look for, and its path if the importer has that. */
    private record Wanted(
            PackageNode importer,
            List<PackageNode> places,
            long hash,
            @Nullable String path) {}

    private ImportCheck(PackageGraph graph) {
        this.graph = graph;
    }

    public static Result run(PackageGraph graph) {
        var check = new ImportCheck(graph);
        List<PackageNode> all = graph.all();
        List<Wanted> wanted =
                all.parallelStream().flatMap(node -> check.read(node).stream()).toList();
        Set<PackageNode> present = new HashSet<>(all);
        Map<String, Set<String>> packages = new TreeMap<>();
        for (PackageNode node : all) {
            for (PackageNode target : graph.imports(node)) {
                if (!present.contains(target)) {
                    packages.computeIfAbsent(graph.name(target), key -> new TreeSet<>())
                            .add(graph.name(node));
                }
            }
        }
        List<Dangling> dangling = new ArrayList<>();
        packages.forEach((name, importers) -> dangling.add(new Dangling(name, null, List.copyOf(importers))));
        wanted.stream()
                .filter(check::isGone)
                .collect(Collectors.groupingBy(
                        check::describe,
                        TreeMap::new,
                        Collectors.mapping(
                                object -> graph.name(object.importer), Collectors.toCollection(TreeSet::new))))
                .forEach((path, importers) -> dangling.add(
                        new Dangling(path.substring(0, Math.max(0, path.indexOf('.'))), path, List.copyOf(importers))));
        return new Result(all.size(), dangling);
    }

    /** Notes what the package exports, and gives what it imports. */
    private List<Wanted> read(PackageNode node) {
        List<Wanted> wanted = new ArrayList<>();
        graph.header(node).ifPresent(header -> {
            exportHashes.put(
                    node,
                    IntStream.range(0, header.exports().size())
                            .mapToLong(header::exportHash)
                            .sorted()
                            .toArray());
            for (PackageHeader.Import row : header.imports()) {
                ObjectRef target = row.target();
                List<String> chain = header.chain(target);
                if (target.kind() == ObjectRef.Kind.PACKAGE_EXPORT || target.kind() == ObjectRef.Kind.ANY_EXPORT) {
                    wanted.add(new Wanted(node, Linker.candidates(target, graph.imports(node)), target.hash(), null));
                } else if (chain.size() > 1 && !row.optional() && !ScriptObjects.isScript(chain.get(0))) {
                    List<String> inside = chain.subList(1, chain.size());
                    wanted.add(new Wanted(
                            node,
                            List.of(graph.named(chain.get(0))),
                            PackageHeader.hashOf(inside),
                            Linker.path(chain.get(0), inside)));
                }
            }
        });
        return wanted;
    }

    /** Not if a place is missing or unreadable: that has been reported, and the object may well be in it. */
    private boolean isGone(Wanted object) {
        for (PackageNode place : object.places) {
            long[] hashes = exportHashes.get(place);
            if (hashes == null || Arrays.binarySearch(hashes, object.hash) >= 0) {
                return false;
            }
        }
        return !object.places.isEmpty();
    }

    /** A Zen importer has only the hash, but an older version of the package may still have the name. */
    private String describe(Wanted object) {
        if (object.path != null) {
            return object.path;
        }
        for (PackageNode place : object.places) {
            for (Claim older : graph.claims(place)) {
                try {
                    String path = older.verdict() == Claim.Verdict.SHADOWED
                            ? Linker.exportsByHash(graph.name(place), PackageGraph.parse(older.entry()))
                                    .get(object.hash)
                            : null;
                    if (path != null) {
                        return path;
                    }
                } catch (PakfsException e) {
                    // The hash will have to do.
                }
            }
        }
        return (object.places.size() == 1 ? graph.name(object.places.get(0)) + "." : "") + Linker.hash(object.hash);
    }
}
