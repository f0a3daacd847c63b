package dev.pakfs.game.log;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A recorded run, matched against a build: our fileopen log or trace, the engine's own logs, or an order file. */
public final class OpenOrder {
    // More than any install folder has, and few enough that a line of a million slashes costs little.
    private static final int MAX_LEADING_FOLDERS = 64;

    private final Path log;
    private final PackageGraph graph;
    private final Tree tree;
    private final Map<Integer, Open> opens = new LinkedHashMap<>();
    private final Set<PackageNode> packages = new LinkedHashSet<>();
    private final List<String> unmatched = new ArrayList<>();
    private final List<String> notFound = new ArrayList<>();
    private final Set<String> otherContainers = new TreeSet<>();
    private int lines;
    private int brokenLines;

    /**
     * The first open of a file.
     *
     * @param time null except in a trace
     * @param candidate whether the log never shows more than that it lay in a range that was read
     */
    public record Open(int file, @Nullable Instant time, boolean candidate) {}

    private OpenOrder(Path log, PackageGraph graph) {
        this.log = log;
        this.graph = graph;
        this.tree = graph.tree();
    }

    /** Lines that name nothing in the build are counted in a warning, and a log with no other is an error. */
    public static OpenOrder read(Path log, PackageGraph graph, Consumer<String> warnings) throws PakfsException {
        return read(log, graph, path -> false, warnings);
    }

    /** {@code isElsewhere} knows the paths that no container is expected to have, such as the executable's. */
    public static OpenOrder read(Path log, PackageGraph graph, Predicate<String> isElsewhere, Consumer<String> warnings)
            throws PakfsException {
        var order = new OpenOrder(log, graph);
        for (LogEvent event : LogEvent.readAll(log)) {
            order.add(event, isElsewhere);
        }
        order.check(warnings);
        return order;
    }

    public Path log() {
        return log;
    }

    /** Only a trace has times, and marks its candidates. */
    public boolean isTrace() {
        return opens.values().stream().allMatch(open -> open.time != null);
    }

    /** In the order first opened. */
    public List<Open> opens() {
        return List.copyOf(opens.values());
    }

    /** In the order first opened. */
    public List<Integer> files() {
        return List.copyOf(opens.keySet());
    }

    /** In the order first opened. */
    public List<PackageNode> packages() {
        return List.copyOf(packages);
    }

    /** What the log has as opened, and this build lacks. */
    public List<String> unmatched() {
        return List.copyOf(unmatched);
    }

    /** What a trace has as looked for in vain, and this build lacks too. */
    public List<String> notFound() {
        return List.copyOf(notFound);
    }

    /** The lines that tell of an open, repeats aside. */
    public int lines() {
        return lines;
    }

    /** The number of lines that name nothing in the build, or cannot be understood. */
    public int unmatchedLines() {
        return unmatched.size() + brokenLines;
    }

    private void add(LogEvent event, Predicate<String> isElsewhere) {
        String subject = event.subject();
        switch (event.kind()) {
            case OPEN -> {
                lines++;
                if (!match(event) && !isElsewhere.test(subject)) {
                    unmatched.add(subject);
                }
            }
            // One that matches nothing was counted with its open.
            case READ -> lines += match(event) ? 1 : 0;
            case MISSING -> {
                if (find(subject) == Tree.ABSENT && !isElsewhere.test(subject)) {
                    notFound.add(subject);
                }
            }
            case BROKEN -> {
                lines++;
                brokenLines++;
            }
        }
    }

    private boolean match(LogEvent event) {
        int file = find(event.subject());
        if (file != Tree.ABSENT) {
            if (!isOverriddenCandidate(file, event)) {
                open(file, event);
                graph.containing(file).filter(graph::isPresent).ifPresent(packages::add);
            }
            return true;
        }
        // The IoStore loader logs a package by its name, which says nothing of its bulk data.
        PackageNode node = Lookup.asPackage(graph, event.subject());
        if (!graph.isPresent(node)) {
            return false;
        }
        packages.add(node);
        List<Integer> files = graph.files(node);
        for (int i = 0; i < files.size(); i++) {
            if (i == 0 || (i == 1 && Names.fold(tree.path(files.get(i))).endsWith(PackageFile.EXPORTS))) {
                open(files.get(i), event);
            }
        }
        return true;
    }

    private void open(int file, LogEvent event) {
        opens.merge(
                file,
                new Open(file, event.time(), event.candidate()),
                (first, next) -> new Open(file, first.time, first.candidate && next.candidate));
        // A loose layer's name is a folder's, which may be spelled in any way.
        if (lastSegment(event.container()).contains(".") && !supplied(tree.entry(file), event)) {
            otherContainers.add(lastSegment(event.container()));
        }
    }

    /** No client wants a copy that a patch overrides, so one that lay in a range that was read is no candidate. */
    private boolean isOverriddenCandidate(int file, LogEvent event) {
        return event.candidate()
                && !supplied(tree.entry(file), event)
                && tree.claims(file).stream().anyMatch(claim -> supplied(claim.entry(), event));
    }

    /** Folders are left out, since a layer's name depends on how its source was given. */
    private static boolean supplied(Entry entry, LogEvent event) {
        return lastSegment(entry.layer().name()).equalsIgnoreCase(lastSegment(event.container()));
    }

    private static String lastSegment(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    private void check(Consumer<String> warnings) throws PakfsException {
        if (lines == 0) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    log,
                    "it records no file as opened",
                    "Give a log that --fileopen-log or --trace wrote, or one of the engine's");
        } else if (unmatchedLines() == lines) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    log,
                    "none of its " + lines + " lines names a file of this build",
                    "Give a log that was recorded with it");
        } else if (unmatchedLines() > 0) {
            warnings.accept(log + ": " + unmatchedLines() + " of its " + lines + " lines name nothing in this build.");
        }
        if (!otherContainers.isEmpty()) {
            warnings.accept(log + ": files that it read from "
                    + otherContainers.iterator().next()
                    + (otherContainers.size() > 1 ? " and " + (otherContainers.size() - 1) + " more" : "")
                    + " come from another container in this build. Give the sources that it was recorded with.");
        }
    }

    /** The engine logs some paths whole, from the drive down, so leading folders are dropped until the rest is found. */
    private int find(String subject) {
        String path = Names.normalize(subject);
        int start = 0;
        for (int dropped = 0; dropped <= MAX_LEADING_FOLDERS; dropped++) {
            int node = tree.find(path.substring(start));
            if (node != Tree.ABSENT && tree.isFile(node)) {
                return node;
            }
            start = path.indexOf('/', start) + 1;
            // A bare name could be that of any file.
            if (path.indexOf('/', start) < 0) {
                break;
            }
        }
        return path.startsWith(ChunkId.FOLDER) ? findChunk(path.substring(ChunkId.FOLDER.length())) : Tree.ABSENT;
    }

    /** A run with no key logs ids for chunks that have names here. */
    private int findChunk(String id) {
        for (Claim claim : ChunkId.parse(id).map(tree::claims).orElse(List.of())) {
            int node = tree.find(claim.entry().path());
            if (node != Tree.ABSENT && tree.isFile(node)) {
                return node;
            }
        }
        return Tree.ABSENT;
    }
}
