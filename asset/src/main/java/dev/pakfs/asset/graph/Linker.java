package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.vfs.io.PakfsException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** Parses the header of a package that is present. */
    public Linker(PackageGraph graph, PackageNode node, Consumer<String> warnings) throws PakfsException {
        this(graph, node, graph.parse(node), warnings);
    }

    public Linker(PackageGraph graph, PackageNode node, PackageHeader header, Consumer<String> warnings) {
        this.graph = graph;
        this.node = node;
        this.header = header;
        this.scripts = scripts(warnings);
        for (int i = 0; i < header.imports().size(); i++) {
            importRows.putIfAbsent(header.imports().get(i).target(), i);
        }
    }

    public PackageHeader header() {
        return header;
    }

    /** What an {@code FPackageIndex} in export data refers to; empty if it lies outside the tables. */
    public Optional<ObjectRef> resolve(int packageIndex) {
        ObjectRef row = ObjectRef.ofPackageIndex(packageIndex);
        if (packageIndex > header.exports().size()
                || packageIndex < -header.imports().size()) {
            return Optional.empty();
        }
        return Optional.of(packageIndex < 0 ? header.imports().get(row.index()).target() : row);
    }

    /** The {@code FPackageIndex} of a reference: above 0 an export, below 0 an import, 0 null. Empty for a Zen reference that the import map lacks. */
    public OptionalInt packageIndex(ObjectRef ref) {
        if (ref.kind() == ObjectRef.Kind.NULL || ref.kind() == ObjectRef.Kind.EXPORT) {
            return OptionalInt.of(ref.packageIndex());
        }
        Integer row = importRows.get(ref);
        return row == null ? OptionalInt.empty() : OptionalInt.of(-row - 1);
    }

    /** The path of an object, such as {@code /Game/A.A:Part}, and null for a null reference. What has no known name shows as its hash. */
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

    /** A path has a dot after the package, a colon after the top-level object, and dots after that. */
    public static String path(String packageName, List<String> chain) {
        var path = new StringBuilder(packageName);
        for (int i = 0; i < chain.size(); i++) {
            path.append(i == 1 ? ':' : '.').append(chain.get(i));
        }
        return path.toString();
    }

    /** The path of an export without its package, such as {@code Map:PersistentLevel.Door}. */
    public static String pathInPackage(PackageHeader header, int export) {
        return path("", header.chain(ObjectRef.export(export))).substring(1);
    }

    static String hash(long hash) {
        return "#" + HexFormat.of().toHexDigits(hash);
    }

    /** The paths of a package's exports, by the hashes that importers know them by. */
    static Map<Long, String> exportsByHash(String packageName, PackageHeader header) {
        Map<Long, String> paths = new HashMap<>();
        for (int i = 0; i < header.exports().size(); i++) {
            paths.put(header.exportHash(i), path(packageName, header.chain(ObjectRef.export(i))));
        }
        return paths;
    }

    /** The packages in which a Zen import may be found. */
    public static <T> List<T> candidates(ObjectRef ref, List<T> imports) {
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
            String path = graph.linkTargets().exportPaths(candidate).get(ref.hash());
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
            ScriptObjects found = needed ? graph.scriptObjects() : ScriptObjects.NONE;
            if (needed && found.isEmpty()) {
                warnings.accept(
                        "native classes show as hashes. To name them, add the game's global.utoc to the sources.");
            }
            return found;
        } catch (PakfsException e) {
            warnings.accept(e.getMessage() + " Until then native classes show as hashes.");
            return ScriptObjects.NONE;
        }
    }
}
