package dev.pakfs.asset.object;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.media.ExportMedia;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.DistinctWarnings;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes the packages of one build. Threads may share it, and the result never depends on what it decoded before. */
public final class ObjectDecoder {
    private final PackageGraph graph;
    private final Mappings mappings;
    private final @Nullable EngineVersion engine;
    private final Consumer<String> warnings;

    private final PackageSchemas.Shared sharedSchemas = new PackageSchemas.Shared();

    /**
     * @param mappings {@link Mappings#NONE} if the user gave none
     * @param engine the version that the user named, or null to tell it from the build
     * @param warnings hears once, from any thread, of each thing that the whole build lacks
     */
    public ObjectDecoder(
            PackageGraph graph, Mappings mappings, @Nullable EngineVersion engine, Consumer<String> warnings) {
        this.graph = graph;
        this.mappings = mappings;
        this.engine = engine;
        this.warnings = new DistinctWarnings(warnings);
    }

    public PackageGraph graph() {
        return graph;
    }

    public Mappings mappings() {
        return mappings;
    }

    /** Fails only if the package cannot be read or its header parsed. An export that cannot be decoded says why itself. */
    public DecodedPackage decode(PackageNode node) throws PakfsException {
        try (CookedPackage cooked = graph.open(node)) {
            return decode(node, cooked);
        }
    }

    /** As {@link #decode(PackageNode)}, for a package that is open already. */
    public DecodedPackage decode(PackageNode node, CookedPackage cooked) throws PakfsException {
        LinkedPackage linked = link(node, cooked, new HashSet<>());
        List<String> notes = new ArrayList<>(linked.engines().doubts());
        if (cooked.header().hasUnversionedProperties() && !mappings.hasMappings()) {
            notes.add("Its properties are unversioned, and show only with the game's .usmap: give it with --mappings.");
            warnings.accept(
                    "this build's properties are unversioned. To see them, give the game's .usmap with --mappings.");
        }
        List<DecodedExport> exports = new ArrayList<>();
        for (int index = 0; index < cooked.header().exports().size(); index++) {
            exports.add(VersionTrial.decode(linked, index, false));
        }
        for (ExportMedia media : PackageMedia.find(graph, node, cooked)) {
            exports.set(media.export(), withFacts(exports.get(media.export()), media));
        }
        return new DecodedPackage(linked.name(), exports, notes, linked);
    }

    /** {@code loading} holds the paths of the types whose schemas this thread is in the middle of reading. */
    LinkedPackage link(PackageNode node, CookedPackage cooked, Set<String> loading) {
        var linker = new Linker(graph, node, cooked.header(), warnings);
        var engines =
                EngineCandidates.of(graph.possibleEngines(node, cooked.header()), cooked.header(), engine, mappings);
        return new LinkedPackage(
                graph,
                node,
                cooked,
                linker,
                engines,
                linked -> new PackageSchemas(this, sharedSchemas, linked, loading));
    }

    private static DecodedExport withFacts(DecodedExport export, ExportMedia media) {
        List<Member> facts = new ArrayList<>();
        media.facts()
                .forEach((key, fact) -> facts.add(new Member(
                        key,
                        fact instanceof Number number
                                ? new Value.Int(PropertyKind.INT64, number.longValue())
                                : new Value.Str(fact.toString()))));
        List<Member> tail = new ArrayList<>(export.tail().members());
        tail.add(new Member(media.kind(), new Value.Struct("", facts)));
        return export.withValues(export.properties(), new Value.Struct("", tail));
    }
}
