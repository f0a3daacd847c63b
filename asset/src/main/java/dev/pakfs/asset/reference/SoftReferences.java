package dev.pakfs.asset.reference;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The soft references of a build's packages. Each package is read when it is first asked about. Threads may share it. */
public final class SoftReferences {
    // A soft path takes at least a name and an empty string.
    private static final int SMALLEST_SOFT_PATH = 12;

    private final PackageGraph graph;
    private final ObjectDecoder decoder;
    private final NameCandidates candidates;
    private final Consumer<String> warnings;
    private final Map<PackageNode, Map<PackageNode, Evidence>> found = new ConcurrentHashMap<>();
    private final Set<PackageNode> unread = ConcurrentHashMap.newKeySet();
    private @Nullable BuildRegistry registry;

    /** {@code engine} is null unless the user named it. */
    public SoftReferences(
            PackageGraph graph, Mappings mappings, @Nullable EngineVersion engine, Consumer<String> warnings) {
        this.graph = graph;
        // What keeps properties from being decoded only makes their references probable ones.
        this.decoder = new ObjectDecoder(graph, mappings, engine, warning -> {});
        this.candidates = new NameCandidates(graph);
        this.warnings = warnings;
    }

    public PackageGraph graph() {
        return graph;
    }

    /** The packages that one names without importing. */
    public List<PackageNode> of(PackageNode node) {
        return List.copyOf(withEvidence(node).keySet());
    }

    /** Null unless the one has a soft reference to the other. */
    public @Nullable Evidence evidence(PackageNode from, PackageNode to) {
        return withEvidence(from).get(to);
    }

    /** Whether the one has a soft reference to the other that only its name table speaks for. */
    public boolean isProbable(PackageNode from, PackageNode to) {
        return evidence(from, to) == Evidence.NAME_TABLE;
    }

    /** How many references each kind of evidence gave, in the packages that were asked about. */
    public Map<Evidence, Long> counts() {
        return found.values().stream()
                .flatMap(targets -> targets.values().stream())
                .collect(Collectors.groupingBy(evidence -> evidence, TreeMap::new, Collectors.counting()));
    }

    /** A sentence that gives the {@link #counts}. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        counts().forEach((evidence, count) ->
                parts.add(count + (evidence.isProbable() ? " probable" : "") + " from " + evidence.place()));
        return parts.isEmpty()
                ? "no soft references were found."
                : "soft references followed: " + String.join(", ", parts) + ".";
    }

    /** A sentence about the {@link #unread} packages, if there are any. */
    public Optional<String> describeUnread() {
        return unread.stream()
                .min(Comparator.comparing(graph::name))
                .map(
                        first -> "soft references are not recorded in "
                                + graph.entry(first).orElseThrow().layer().name() + ", and those of "
                                + graph.name(first) + (unread.size() > 1 ? " and " + (unread.size() - 1) + " more" : "")
                                + " cannot be read from the package, so what the game loads through them counts as not reached.");
    }

    /** The packages asked about that could not be read, and whose soft references may therefore be lacking. */
    public Set<PackageNode> unread() {
        return Set.copyOf(unread);
    }

    public synchronized BuildRegistry registry() {
        if (registry == null) {
            registry = new BuildRegistry(graph.tree(), warnings);
        }
        return registry;
    }

    private Map<PackageNode, Evidence> withEvidence(PackageNode node) {
        Map<PackageNode, Evidence> targets = found.get(node);
        if (targets == null) {
            targets = find(node);
            found.put(node, targets.isEmpty() ? Map.of() : targets);
        }
        return targets;
    }

    private Map<PackageNode, Evidence> find(PackageNode node) {
        Map<PackageNode, Evidence> targets = new LinkedHashMap<>();
        Optional<List<PackageNode>> recorded = graph.recordedSoftReferences(node);
        if (recorded.isPresent()) {
            recorded.get().forEach(target -> targets.put(target, Evidence.CONTAINER_HEADER));
        } else if (graph.isPresent(node)) {
            // The registry is the editor's, and lacks what the cooker adds, such as the cells of a partitioned world.
            add(
                    registry()
                            .softReferences(
                                    graph.name(node),
                                    graph.entry(node).orElseThrow().layer()),
                    Evidence.REGISTRY,
                    targets);
            try (CookedPackage cooked = graph.open(node)) {
                addFromPackage(cooked, node, targets);
            } catch (PakfsException e) {
                unread.add(node);
            }
        }
        if (!targets.isEmpty()) {
            graph.imports(node).forEach(targets::remove);
            targets.remove(node);
        }
        return targets;
    }

    /** Decodes the properties only if the name table has a package that is not yet accounted for. */
    private void addFromPackage(CookedPackage cooked, PackageNode node, Map<PackageNode, Evidence> targets)
            throws PakfsException {
        Set<PackageNode> named = candidates.in(cooked, node);
        boolean mayHaveMore = !targets.keySet().containsAll(named);
        if (mayHaveMore
                && (!cooked.header().hasUnversionedProperties()
                        || decoder.mappings().hasMappings())) {
            DecodedPackage decoded = decoder.decode(node, cooked);
            add(decoded.softPackages(), Evidence.PROPERTIES, targets);
            // Native data, such as a Blueprint's bytecode, may hold soft paths too.
            mayHaveMore = !decoded.hasAllProperties()
                    || decoded.exports().stream().anyMatch(export -> export.undecodedBytes() >= SMALLEST_SOFT_PATH);
        }
        if (mayHaveMore) {
            named.stream().filter(graph::isPresent).forEach(target -> targets.putIfAbsent(target, Evidence.NAME_TABLE));
        }
    }

    private void add(Collection<String> names, Evidence evidence, Map<PackageNode, Evidence> targets) {
        names.stream()
                .filter(NameCandidates::isContentPackage)
                .forEach(name -> targets.putIfAbsent(graph.referredTo(name), evidence));
    }
}
