package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the imports that nothing in the build satisfies, and the faults of single packages. It parses every package, on all cores. */
public final class ImportCheck {
    private final PackageGraph graph;
    private final Map<PackageNode, long[]> exportHashes = new ConcurrentHashMap<>();
    private final @Nullable BuildEngine engine;
    private final boolean isEngineNamed;
    private final Queue<PackageFault> faults = new ConcurrentLinkedQueue<>();

    /**
     * Something that is imported and not there.
     *
     * @param packageName where it should be; empty if the importer does not say, as in UE4
     * @param object null if the whole package is missing
     */
    public record Dangling(String packageName, @Nullable String object, List<String> importers) {}

    /** {@code dangling} is sorted, with the missing packages first, and {@code faults} by package. */
    public record Result(int packages, List<Dangling> dangling, List<PackageFault> faults) {}

    /** An imported object: the packages that may export it, the hash to look for, and its path if the importer has that. */
    private record ImportedObject(
            PackageNode importer,
            List<PackageNode> candidates,
            long hash,
            @Nullable String path) {}

    private ImportCheck(PackageGraph graph, @Nullable EngineVersion named) {
        BuildEngine sampled = BuildEngine.of(graph.tree().layers()).orElse(null);
        this.engine = named == null ? sampled : new BuildEngine(sampled != null && sampled.zen(), List.of(named));
        this.isEngineNamed = named != null;
        this.graph = graph;
    }

    public static Result run(PackageGraph graph) {
        return run(graph, null);
    }

    /** Layouts are checked against {@code engine} or, if that is null, against the engine that cooked the base. */
    public static Result run(PackageGraph graph, @Nullable EngineVersion engine) {
        var check = new ImportCheck(graph, engine);
        List<PackageNode> all = graph.all();
        List<ImportedObject> imported =
                TaskPool.map(all, check::read).stream().flatMap(List::stream).toList();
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
        imported.stream()
                .filter(check::isMissing)
                .collect(Collectors.groupingBy(
                        check::describe,
                        TreeMap::new,
                        Collectors.mapping(
                                object -> graph.name(object.importer), Collectors.toCollection(TreeSet::new))))
                .forEach((path, importers) -> dangling.add(
                        new Dangling(path.substring(0, Math.max(0, path.indexOf('.'))), path, List.copyOf(importers))));
        Comparator<PackageFault> order =
                Comparator.comparing(PackageFault::packageName).thenComparing(PackageFault::kind);
        return new Result(
                all.size(), dangling, check.faults.stream().sorted(order).toList());
    }

    /** The packages and objects that one package imports and the build lacks. It parses only those that it imports from. */
    public static List<String> missingImports(PackageGraph graph, PackageNode node) {
        var check = new ImportCheck(graph, null);
        List<String> missing = new ArrayList<>();
        for (PackageNode target : graph.imports(node)) {
            if (graph.isPresent(target)) {
                check.read(target);
            } else {
                missing.add(graph.name(target));
            }
        }
        check.read(node).stream().filter(check::isMissing).map(check::describe).forEach(missing::add);
        return missing;
    }

    /** Records the hashes of the package's exports, and lists the objects that it imports. */
    private List<ImportedObject> read(PackageNode node) {
        List<ImportedObject> imported = new ArrayList<>();
        checked(node).ifPresent(header -> {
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
                    imported.add(new ImportedObject(
                            node, Linker.candidates(target, graph.imports(node)), target.hash(), null));
                } else if (chain.size() > 1 && !row.optional() && !ScriptObjects.isScript(chain.get(0))) {
                    List<String> inside = chain.subList(1, chain.size());
                    imported.add(new ImportedObject(
                            node,
                            List.of(graph.named(chain.get(0))),
                            ObjectRef.hashOf(inside),
                            Linker.path(chain.get(0), inside)));
                }
            }
        });
        return imported;
    }

    /** Records a package's own faults, and gives its header. */
    private Optional<PackageHeader> checked(PackageNode node) {
        try (CookedPackage cooked = graph.open(node)) {
            Entry entry = graph.entry(node).orElseThrow();
            // The version of a legacy package is only inferred, so the base's own are not held against each other.
            boolean isExempt = !isEngineNamed
                    && engine != null
                    && !engine.zen()
                    && !entry.layer().priority().patch();
            faults.addAll(PackageFault.in(cooked, graph.name(node), entry, isExempt ? null : engine));
            return Optional.of(cooked.header());
        } catch (PakfsException e) {
            // This warns of a header that cannot be parsed.
            return graph.header(node);
        }
    }

    /** Whether no candidate exports the object. A missing or unreadable candidate is reported apart, and may have it. */
    private boolean isMissing(ImportedObject object) {
        for (PackageNode candidate : object.candidates) {
            long[] hashes = exportHashes.get(candidate);
            if (hashes == null || Arrays.binarySearch(hashes, object.hash) >= 0) {
                return false;
            }
        }
        return !object.candidates.isEmpty();
    }

    /** The object's path. A Zen importer has only its hash, but a shadowed version of the package may still have the name. */
    private String describe(ImportedObject object) {
        if (object.path != null) {
            return object.path;
        }
        for (PackageNode candidate : object.candidates) {
            for (Claim older : graph.claims(candidate)) {
                try {
                    String path = older.verdict() == Claim.Verdict.SHADOWED
                            ? Linker.exportsByHash(graph.name(candidate), PackageEntries.parse(older.entry()))
                                    .get(object.hash)
                            : null;
                    if (path != null) {
                        return path;
                    }
                } catch (PakfsException e) {
                    // The object is then shown by its hash.
                }
            }
        }
        return (object.candidates.size() == 1 ? graph.name(object.candidates.get(0)) + "." : "")
                + Linker.hash(object.hash);
    }
}
