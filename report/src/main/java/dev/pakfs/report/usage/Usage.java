package dev.pakfs.report.usage;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.report.usage.UsageTotals.Measure;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What some recorded runs loaded of a build, and what they left untouched. */
public final class Usage {
    private final PackageGraph graph;
    private final Tree tree;
    private final List<OpenOrder> runs;
    private final int[] files;
    // Both arrays are indexed by a file's node in the tree.
    private final LoadState[] states;
    private final @Nullable UsageRow[] rowsByFile;

    private final List<UsageRow> rows = new ArrayList<>();
    private final Map<PackageNode, UsageRow> packages = new HashMap<>();
    private int loadedRows;

    /**
     * A file of a patch that no run loaded.
     *
     * @param overriddenBy the layer that keeps any run from loading it, if there is one
     */
    public record UnloadedPatchFile(
            String path,
            String container,
            long size,
            @Nullable String overriddenBy) {}

    /** The graph's tree should show the entries that have no name, as they take up room too. */
    public Usage(PackageGraph graph, List<OpenOrder> runs) {
        this.graph = graph;
        this.tree = graph.tree();
        this.runs = List.copyOf(runs);
        states = new LoadState[tree.nodeLimit()];
        rowsByFile = new UsageRow[tree.nodeLimit()];
        Arrays.fill(states, LoadState.UNTOUCHED);
        for (OpenOrder run : runs) {
            run.opens().forEach(open -> states[open.file()] = states[open.file()].or(LoadState.of(open.candidate())));
        }
        files = Arrays.stream(tree.sortedFiles())
                .filter(file -> states[file] != LoadState.UNTOUCHED || !neverHasAName(tree.entry(file)))
                .toArray();
        Arrays.stream(files).forEach(this::addFile);
        runs.forEach(this::addRun);
    }

    public List<OpenOrder> runs() {
        return runs;
    }

    public UsageTotals total() {
        return totals(file -> "", new HashMap<>()).getOrDefault("", new UsageTotals());
    }

    /** Totals by layer, the highest first. A file counts for the layer whose copy wins. */
    public Map<String, UsageTotals> byContainer() {
        Map<String, UsageTotals> totalsByName = new LinkedHashMap<>();
        for (int i = tree.layers().size() - 1; i >= 0; i--) {
            totalsByName.put(tree.layers().get(i).name(), new UsageTotals());
        }
        return totals(file -> tree.entry(file).layer().name(), totalsByName);
    }

    /** Totals by folder, in path order. A file counts for its folder, cut off at this depth, so the rows add up to the total. */
    public Map<String, UsageTotals> byFolder(int depth) {
        Map<Integer, String> names = new HashMap<>();
        return totals(
                file -> names.computeIfAbsent(tree.parent(file), folder -> truncatedPath(folder, depth)),
                new TreeMap<>());
    }

    /** Lists the patches' files that no run loaded or could load, the largest first. */
    public List<UnloadedPatchFile> unloadedPatchFiles() {
        List<UnloadedPatchFile> unloaded = new ArrayList<>();
        for (int file : files) {
            Entry winner = tree.entry(file);
            if (isPatch(winner) && states[file] == LoadState.UNTOUCHED) {
                unloaded.add(
                        new UnloadedPatchFile(tree.path(file), winner.layer().name(), winner.size(), null));
            }
        }
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            List<Claim> claims = tree.isContested(node) ? tree.claims(node) : List.of();
            for (Claim claim : claims) {
                Entry entry = claim.entry();
                if (claim.verdict() != Claim.Verdict.WINS && isPatch(entry) && !entry.isDeleteRecord()) {
                    Layer above = claims.get(0).entry().layer();
                    if (!neverHasAName(entry) && !above.equals(entry.layer())) {
                        unloaded.add(new UnloadedPatchFile(
                                tree.path(node), entry.layer().name(), entry.size(), above.name()));
                    }
                }
            }
        }
        unloaded.sort(Comparator.comparingLong(UnloadedPatchFile::size).reversed());
        return unloaded;
    }

    public List<MissingFile> missing() {
        return MissingFile.in(graph, runs);
    }

    Tree tree() {
        return tree;
    }

    /** All rows, in path order. */
    List<UsageRow> rows() {
        return rows;
    }

    /** Every file that a run opened has a row, and so does every file that has a name. */
    UsageRow rowOf(int file) {
        return Objects.requireNonNull(rowsByFile[file]);
    }

    /** Shaders and container headers never have a path, so a client's log omits them even when they are loaded. */
    private static boolean neverHasAName(Entry entry) {
        return !entry.hasPath()
                && entry.layer().container() instanceof IoStore store
                && store.types().suffixOf(entry.chunkId()).isEmpty();
    }

    private static boolean isPatch(Entry entry) {
        return entry.layer().priority().patch();
    }

    private void addFile(int file) {
        PackageNode node = graph.containing(file).filter(graph::isPresent).orElse(null);
        UsageRow row = node == null ? null : packages.get(node);
        if (row == null) {
            int header = node == null ? Tree.ABSENT : graph.headerFile(node);
            row = new UsageRow(
                    rows.size(),
                    node == null ? tree.path(file) : graph.name(node),
                    header != Tree.ABSENT && tree.isFile(header) ? header : file,
                    node);
            rows.add(row);
            if (node != null) {
                packages.put(node, row);
            }
        }
        row.addFile(states[file], tree.entry(file).size());
        rowsByFile[file] = row;
    }

    /** The first run that has a row decides its order and its cause. */
    private void addRun(OpenOrder run) {
        // Imports may have to be read from files, so they are fetched on all cores first.
        TaskPool.map(run.packages(), graph::imports);
        var links = LoadCauses.of(run.packages(), graph::imports, graph::softReferences);
        var counted = new BitSet();
        for (int file : run.files()) {
            UsageRow row = rowOf(file);
            if (!counted.get(row.number)) {
                counted.set(row.number);
                if (row.runs++ == 0) {
                    LoadCauses.Link<PackageNode> link = row.node == null ? null : links.get(row.node);
                    row.order = ++loadedRows;
                    row.by = link == null ? null : packages.get(link.by());
                    row.cause = link == null || row.by == null ? UsageRow.LoadCause.REQUESTED : link.cause();
                }
            }
        }
    }

    private Map<String, UsageTotals> totals(IntFunction<String> group, Map<String, UsageTotals> totalsByName) {
        for (int file : files) {
            UsageTotals totals = totalsByName.computeIfAbsent(group.apply(file), name -> new UsageTotals());
            Entry entry = tree.entry(file);
            totals.add(Measure.FILES, states[file], 1);
            totals.add(Measure.SIZE, states[file], entry.size());
            totals.add(Measure.STORED_SIZE, states[file], entry.storedSize());
            UsageRow row = rowOf(file);
            if (row.node != null && row.file == file) {
                totals.add(Measure.PACKAGES, row.state, 1);
            }
        }
        return totalsByName;
    }

    private String truncatedPath(int folder, int depth) {
        List<String> segments = List.of(tree.path(folder).split("/", -1));
        return folder == Tree.ROOT ? "." : String.join("/", segments.subList(0, Math.min(depth, segments.size())));
    }
}
