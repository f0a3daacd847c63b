package dev.pakfs.report.usage;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.report.usage.UsageTotals.Measure;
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
    // Both by a file's node.
    private final LoadState[] uses;
    private final @Nullable UsageRow[] itemsByFile;

    private final List<UsageRow> items = new ArrayList<>();
    private final Map<PackageNode, UsageRow> packages = new HashMap<>();
    private int touched;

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
        uses = new LoadState[tree.nodeLimit()];
        itemsByFile = new UsageRow[tree.nodeLimit()];
        Arrays.fill(uses, LoadState.UNTOUCHED);
        for (OpenOrder run : runs) {
            run.opens().forEach(open -> uses[open.file()] = uses[open.file()].or(LoadState.of(open.candidate())));
        }
        files = Arrays.stream(tree.sortedFiles())
                .filter(file -> uses[file] != LoadState.UNTOUCHED || !neverHasAName(tree.entry(file)))
                .toArray();
        Arrays.stream(files).forEach(this::addFile);
        runs.forEach(this::addRun);
    }

    public List<OpenOrder> runs() {
        return runs;
    }

    public UsageTotals total() {
        return tally(file -> "", new HashMap<>()).getOrDefault("", new UsageTotals());
    }

    /** The highest layer first. A file counts for the layer whose copy wins. */
    public Map<String, UsageTotals> byContainer() {
        Map<String, UsageTotals> tallies = new LinkedHashMap<>();
        for (int i = tree.layers().size() - 1; i >= 0; i--) {
            tallies.put(tree.layers().get(i).name(), new UsageTotals());
        }
        return tally(file -> tree.entry(file).layer().name(), tallies);
    }

    /** By path. A file counts for its folder, cut off at this depth, so the rows add up to the total. */
    public Map<String, UsageTotals> byFolder(int depth) {
        Map<Integer, String> names = new HashMap<>();
        return tally(file -> names.computeIfAbsent(tree.parent(file), folder -> cut(folder, depth)), new TreeMap<>());
    }

    /** The largest first. */
    public List<UnloadedPatchFile> unloadedPatchFiles() {
        List<UnloadedPatchFile> idle = new ArrayList<>();
        for (int file : files) {
            Entry winner = tree.entry(file);
            if (isPatch(winner) && uses[file] == LoadState.UNTOUCHED) {
                idle.add(new UnloadedPatchFile(tree.path(file), winner.layer().name(), winner.size(), null));
            }
        }
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            List<Claim> claims = tree.isContested(node) ? tree.claims(node) : List.of();
            for (Claim claim : claims) {
                Entry entry = claim.entry();
                if (claim.verdict() != Claim.Verdict.WINS && isPatch(entry) && !entry.isDeleteRecord()) {
                    Layer above = claims.get(0).entry().layer();
                    if (!neverHasAName(entry) && !above.equals(entry.layer())) {
                        idle.add(new UnloadedPatchFile(
                                tree.path(node), entry.layer().name(), entry.size(), above.name()));
                    }
                }
            }
        }
        idle.sort(Comparator.comparingLong(UnloadedPatchFile::size).reversed());
        return idle;
    }

    public List<MissingFile> missing() {
        return MissingFile.in(graph, runs);
    }

    Tree tree() {
        return tree;
    }

    /** In the order of their paths. */
    List<UsageRow> items() {
        return items;
    }

    /** Of a file that a run opened, or that has a name. */
    UsageRow itemOf(int file) {
        return Objects.requireNonNull(itemsByFile[file]);
    }

    /** Such as shaders and container headers. A client's log leaves them out, which must not pass for no use. */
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
        UsageRow item = node == null ? null : packages.get(node);
        if (item == null) {
            int header = node == null ? Tree.ABSENT : graph.headerFile(node);
            item = new UsageRow(
                    items.size(),
                    node == null ? tree.path(file) : graph.name(node),
                    header != Tree.ABSENT && tree.isFile(header) ? header : file,
                    node);
            items.add(item);
            if (node != null) {
                packages.put(node, item);
            }
        }
        item.addFile(uses[file], tree.entry(file).size());
        itemsByFile[file] = item;
    }

    /** The first run that has an item gives its place and its cause. */
    private void addRun(OpenOrder run) {
        // Imports may have to be read from files, so they are fetched on all cores first.
        run.packages().parallelStream().forEach(graph::imports);
        var links = LoadCauses.of(run.packages(), graph::imports, graph::softReferences);
        var counted = new BitSet();
        for (int file : run.files()) {
            UsageRow item = itemOf(file);
            if (!counted.get(item.number)) {
                counted.set(item.number);
                if (item.runs++ == 0) {
                    LoadCauses.Link<PackageNode> link = item.node == null ? null : links.get(item.node);
                    item.order = ++touched;
                    item.by = link == null ? null : packages.get(link.by());
                    item.cause = link == null || item.by == null ? UsageRow.LoadCause.REQUESTED : link.cause();
                }
            }
        }
    }

    private Map<String, UsageTotals> tally(IntFunction<String> group, Map<String, UsageTotals> tallies) {
        for (int file : files) {
            UsageTotals tally = tallies.computeIfAbsent(group.apply(file), name -> new UsageTotals());
            Entry entry = tree.entry(file);
            tally.add(Measure.FILES, uses[file], 1);
            tally.add(Measure.SIZE, uses[file], entry.size());
            tally.add(Measure.STORED_SIZE, uses[file], entry.storedSize());
            UsageRow item = itemOf(file);
            if (item.node != null && item.file == file) {
                tally.add(Measure.PACKAGES, item.use, 1);
            }
        }
        return tallies;
    }

    private String cut(int folder, int depth) {
        List<String> segments = List.of(tree.path(folder).split("/", -1));
        return folder == Tree.ROOT ? "." : String.join("/", segments.subList(0, Math.min(depth, segments.size())));
    }
}
