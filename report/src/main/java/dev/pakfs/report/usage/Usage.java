package dev.pakfs.report.usage;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.report.usage.UsageTotals.Measure;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final SoftReferences softReferences;
    private final Tree tree;
    private final List<OpenOrder> runs;
    private final int[] files;
    // Both arrays are indexed by a file's node in the tree.
    private final LoadState[] states;
    private final @Nullable UsageRow[] rowsByFile;

    private final List<UsageRow> rows = new ArrayList<>();
    private final Map<PackageNode, UsageRow> packages = new HashMap<>();
    private final Map<OpenOrder, List<Load>> loadsByRun = new HashMap<>();
    private int loadedRows;

    /**
     * The first open of a row's files in one run.
     *
     * @param by the package that the cause names
     */
    record Load(
            UsageRow row,
            UsageRow.LoadCause cause,
            @Nullable UsageRow by) {}

    /** The graph's tree should show the entries that have no name, as they take up room too. */
    public Usage(SoftReferences softReferences, List<OpenOrder> runs) {
        this.softReferences = softReferences;
        this.graph = softReferences.graph();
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

    /** Only traces tell candidates from what was loaded. */
    public boolean marksCandidates() {
        return runs.stream().allMatch(OpenOrder::isTrace);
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

    /** Totals by folder, in path order. Paths are cut off at this depth, so the folders add up to the total. */
    public Map<String, UsageTotals> byFolder(int depth) {
        Map<Integer, String> names = new HashMap<>();
        return totals(
                file -> names.computeIfAbsent(tree.parent(file), folder -> truncatedPath(folder, depth)),
                new TreeMap<>());
    }

    public List<MissingFile> missing() {
        return MissingFile.in(graph, runs);
    }

    Tree tree() {
        return tree;
    }

    /** The tree's nodes of all files that count, in path order. */
    int[] files() {
        return files;
    }

    LoadState stateOf(int file) {
        return states[file];
    }

    /** What one of the runs loaded, in its order. */
    List<Load> loadsOf(OpenOrder run) {
        return Objects.requireNonNull(loadsByRun.get(run));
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
    static boolean neverHasAName(Entry entry) {
        return !entry.hasPath()
                && entry.layer().container() instanceof IoStore store
                && store.types().suffixOf(entry.chunkId()).isEmpty();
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
        row.addFile(file, states[file], tree.entry(file).size());
        rowsByFile[file] = row;
    }

    private UsageRow.LoadCause causeOf(LoadCauses.Link<PackageNode> link, UsageRow row) {
        boolean isProbable = link.cause() == UsageRow.LoadCause.SOFT_REFERENCE
                && row.node != null
                && softReferences.isProbable(link.by(), row.node);
        return isProbable ? UsageRow.LoadCause.PROBABLE_SOFT_REFERENCE : link.cause();
    }

    /** The first run that has a row decides its order and its cause. */
    private void addRun(OpenOrder run) {
        // References may have to be read from files, so they are fetched on all cores first.
        TaskPool.map(run.packages(), graph::imports);
        TaskPool.map(run.packages(), softReferences::of);
        var links = LoadCauses.of(run.packages(), graph::imports, softReferences::of);
        List<Load> loads = new ArrayList<>();
        for (UsageRow row : run.files().stream().map(this::rowOf).distinct().toList()) {
            LoadCauses.Link<PackageNode> link = row.node == null ? null : links.get(row.node);
            UsageRow by = link == null ? null : packages.get(link.by());
            var load =
                    new Load(row, link == null || by == null ? UsageRow.LoadCause.REQUESTED : causeOf(link, row), by);
            loads.add(load);
            if (row.runs++ == 0) {
                row.order = ++loadedRows;
                row.cause = load.cause;
                row.by = by;
            }
        }
        loadsByRun.put(run, loads);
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
