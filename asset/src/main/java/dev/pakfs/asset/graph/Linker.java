package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resolves the references in one package's tables to the paths of objects, as far as the build can tell them. */
public final class Linker {
    private final PackageGraph graph;
    private final PackageNode node;
    private final PackageHeader header;
    private final ScriptObjects scripts;
    private final Map<ObjectRef, Integer> importRows = new HashMap<>();
    private final Map<PackageNode, Map<Long, String>> exportsOfImports = new HashMap<>();

    /** The package must be present. */
    public Linker(PackageGraph graph, PackageNode node, Consumer<String> warnings) throws PakfsException {
        this.graph = graph;
        this.node = node;
        this.header = graph.parse(node);
        this.scripts = scripts(warnings);
        for (int i = 0; i < header.imports().size(); i++) {
            importRows.putIfAbsent(header.imports().get(i).target(), i);
        }
    }

    public PackageHeader header() {
        return header;
    }

    /** Above 0 an export, below 0 an import, 0 null. Empty for a Zen reference that the import map lacks. */
    public OptionalInt packageIndex(ObjectRef ref) {
        if (ref.kind() == ObjectRef.Kind.NULL || ref.kind() == ObjectRef.Kind.EXPORT) {
            return OptionalInt.of(ref.kind() == ObjectRef.Kind.NULL ? 0 : ref.index() + 1);
        }
        Integer row = importRows.get(ref);
        return row == null ? OptionalInt.empty() : OptionalInt.of(-row - 1);
    }

    /** Such as {@code /Game/A.A:Part}, and null for a null reference. What has no known name shows as its hash. */
    public @Nullable String path(ObjectRef ref) {
        return switch (ref.kind()) {
            case NULL -> null;
            case EXPORT -> path(graph.name(node), header.chain(ref));
            case IMPORT -> path(header.chain(ref));
            case SCRIPT ->
                scripts.chain(ref.hash()).isEmpty() ? "/Script/" + hash(ref.hash()) : path(scripts.chain(ref.hash()));
            case PACKAGE_EXPORT, ANY_EXPORT -> imported(ref);
        };
    }

    /** A dot after the package, a colon after the top-level object, and dots after that. */
    static String path(String packageName, List<String> chain) {
        var path = new StringBuilder(packageName);
        for (int i = 0; i < chain.size(); i++) {
            path.append(i == 1 ? ':' : '.').append(chain.get(i));
        }
        return path.toString();
    }

    static String hash(long hash) {
        return "#" + HexFormat.of().toHexDigits(hash);
    }

    /** The paths of a package's exports, by the hashes that importers know them by. */
    static Map<Long, String> exportsByHash(String packageName, PackageHeader header) {
        Map<Long, String> paths = new HashMap<>();
        for (int i = 0; i < header.exports().size(); i++) {
            paths.put(
                    header.exportHash(i), path(packageName, header.chain(new ObjectRef(ObjectRef.Kind.EXPORT, i, 0))));
        }
        return paths;
    }

    /** The packages in which a Zen import may be found. */
    static List<PackageNode> candidates(ObjectRef ref, List<PackageNode> imports) {
        return ref.kind() == ObjectRef.Kind.ANY_EXPORT
                ? imports
                : ref.index() < imports.size() ? List.of(imports.get(ref.index())) : List.of();
    }

    private static String path(List<String> chain) {
        return path(chain.get(0), chain.subList(1, chain.size()));
    }

    private String imported(ObjectRef ref) {
        List<PackageNode> candidates = candidates(ref, graph.imports(node));
        for (PackageNode candidate : candidates) {
            String path = exportsOfImports
                    .computeIfAbsent(
                            candidate,
                            key -> graph.header(key)
                                    .map(found -> exportsByHash(graph.name(key), found))
                                    .orElse(Map.of()))
                    .get(ref.hash());
            if (path != null) {
                return path;
            }
        }
        return (candidates.size() == 1 ? graph.name(candidates.get(0)) + "." : "") + hash(ref.hash());
    }

    private ScriptObjects scripts(Consumer<String> warnings) {
        try {
            boolean needed =
                    header.imports().stream().anyMatch(row -> row.target().kind() == ObjectRef.Kind.SCRIPT);
            ScriptObjects found = needed ? new ScriptObjects(graph.tree()) : new ScriptObjects();
            if (needed && found.isEmpty()) {
                warnings.accept(
                        "native classes show as hashes. To name them, add the game's global.utoc to the sources.");
            }
            return found;
        } catch (PakfsException e) {
            warnings.accept(e.getMessage() + " Until then native classes show as hashes.");
            return new ScriptObjects();
        }
    }
}
