package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ZenDependencies;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the export bundles and graph data that order the loading of a Zen package before UE 5.3. */
final class BundleGraph {
    private static final int MAX_PACKAGES_SEARCHED = 10_000;

    private BundleGraph() {}

    /** The distinct imports that the exports wait for, in ascending order, each as an arc to the first bundle. */
    static Set<ZenDependencies.ImportArc> awaitedImports(List<ExportDependencies> dependencies) {
        Set<ZenDependencies.ImportArc> arcs =
                new TreeSet<>(Comparator.comparingInt(ZenDependencies.ImportArc::importRow)
                        .thenComparing(ZenDependencies.ImportArc::serialized));
        for (ExportDependencies lists : dependencies) {
            for (ExportDependencies.Kind kind : ExportDependencies.Kind.values()) {
                lists.list(kind).stream()
                        .filter(index -> index < 0)
                        .forEach(index -> arcs.add(new ZenDependencies.ImportArc(~index, kind.needsSerialized(), 0)));
            }
        }
        return arcs;
    }

    /** The commands of one bundle, or all of them if the header has no such bundle. */
    static List<ExportCommand> commandsOf(ZenHeader header, int bundle) {
        List<ZenDependencies.Bundle> bundles = header.dependencies().bundles();
        ZenDependencies.Bundle found = bundle >= 0 && bundle < bundles.size() ? bundles.get(bundle) : null;
        boolean inRange = found != null
                && found.firstCommand() >= 0
                && found.commandCount() >= 0
                && found.commandCount() <= header.commands().size() - found.firstCommand();
        return found != null && inRange
                ? header.commands().subList(found.firstCommand(), found.firstCommand() + found.commandCount())
                : header.commands();
    }

    /** One bundle with all the commands, which waits for every import that an export does. */
    static ZenDependencies single(
            ZenLayout layout, List<ExportDependencies> dependencies, ZenImports imports, PackageLookup build) {
        List<ZenDependencies.Bundle> bundles =
                dependencies.isEmpty() ? List.of() : List.of(new ZenDependencies.Bundle(0, 0, 2 * dependencies.size()));
        long[] ids = imports.packageIds();
        List<List<ZenDependencies.ImportArc>> arcs = Stream.<List<ZenDependencies.ImportArc>>generate(ArrayList::new)
                .limit(ids.length)
                .toList();
        for (ZenDependencies.ImportArc arc : awaitedImports(dependencies)) {
            boolean isObject = imports.rows().get(arc.importRow()).target().kind() != ObjectRef.Kind.NULL;
            if (imports.packageOf(arc.importRow()) >= 0 && (isObject || layout == ZenLayout.UE4_26)) {
                arcs.get(imports.packageOf(arc.importRow())).add(arc);
            }
        }
        if (layout != ZenLayout.UE4_26) {
            return new ZenDependencies.Ue5Graph(bundles, List.of(), arcs);
        }
        return new ZenDependencies.Ue4Graph(
                bundles,
                IntStream.range(0, ids.length)
                        .filter(place -> !arcs.get(place).isEmpty())
                        .mapToObj(place -> new ZenDependencies.PackageArcs(
                                ids[place],
                                List.of(new ZenDependencies.Arc(
                                        awaitedBundle(ids[place], arcs.get(place), imports, build), 0))))
                        .sorted((a, b) -> Long.compareUnsigned(a.packageId(), b.packageId()))
                        .toList());
    }

    /** In UE4 an arc names a bundle of the other package: the last that has a command which is waited for. */
    private static int awaitedBundle(
            long id, List<ZenDependencies.ImportArc> arcs, ZenImports imports, PackageLookup build) {
        if (!(build.header(id).orElse(null) instanceof ZenHeader target)) {
            return 0;
        }
        Map<Long, Boolean> needsSerialized = new HashMap<>();
        arcs.forEach(arc -> needsSerialized.merge(
                imports.rows().get(arc.importRow()).target().hash(), arc.serialized(), Boolean::logicalOr));
        needsSerialized.remove(ObjectRef.NULL.hash());
        for (int bundle = target.dependencies().bundles().size() - 1; bundle > 0; bundle--) {
            for (ExportCommand command : commandsOf(target, bundle)) {
                boolean inRange = command.export() >= 0
                        && command.export() < target.exports().size();
                if (inRange
                        && Objects.equals(
                                needsSerialized.get(target.exportHash(command.export())), command.serializes())) {
                    return bundle;
                }
            }
        }
        return 0;
    }

    /** A base package's graph data, with the bundles' offsets for exports of other sizes. */
    static ZenDependencies resized(ZenHeader base, List<ZenExport> exports) {
        if (!(base.dependencies() instanceof ZenDependencies.Ue5Graph graph)) {
            return base.dependencies();
        }
        List<ZenDependencies.Bundle> bundles = new ArrayList<>();
        long offset = 0;
        for (ZenDependencies.Bundle bundle : graph.bundles()) {
            List<ExportCommand> commands = commandsOf(base, bundles.size());
            bundles.add(new ZenDependencies.Bundle(offset, bundle.firstCommand(), bundle.commandCount()));
            offset += commands.stream()
                    .filter(ExportCommand::serializes)
                    .mapToLong(command -> exports.get(command.export()).size())
                    .sum();
        }
        return new ZenDependencies.Ue5Graph(bundles, graph.arcs(), graph.importArcs());
    }

    /** Whether the build's packages lead from these imports back to their importer. */
    static boolean isOnImportCycle(long id, long[] imports, PackageLookup build) {
        Set<Long> seen = new HashSet<>();
        Deque<long[]> pending = new ArrayDeque<>(List.of(imports));
        while (!pending.isEmpty() && !seen.contains(id) && seen.size() < MAX_PACKAGES_SEARCHED) {
            Arrays.stream(pending.remove())
                    .filter(seen::add)
                    .forEach(other -> build.listedImports(other).ifPresent(pending::add));
        }
        return seen.contains(id);
    }
}
