package dev.pakfs.asset.object;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.object.property.PackageTables;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.vfs.tree.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open package whose references resolve to paths. It serves one thread at a time. */
final class LinkedPackage implements PackageTables {
    /** The engine's own bound. Every value that refers to a name may get a copy of it. */
    private static final int MAX_NAME_LENGTH = 1024;

    /** The classes whose native data is decoded, by their hashes, so that a container reads without its global.utoc. */
    private static final Map<Long, String> KNOWN_CLASSES = Stream.of(
                    "Engine.DataTable",
                    "Engine.CompositeDataTable",
                    "Engine.CurveTable",
                    "Engine.CompositeCurveTable",
                    "Engine.StringTable",
                    "Engine.UserDefinedEnum",
                    "Engine.UserDefinedStruct",
                    "CoreUObject.UserDefinedStruct",
                    "Engine.BlueprintGeneratedClass",
                    "CoreUObject.Function")
            .map(name -> "/Script/" + name)
            .collect(Collectors.toUnmodifiableMap(
                    path -> ObjectRef.script(List.of(path.split("\\."))).hash(), path -> path));

    private final PackageGraph graph;
    private final PackageNode node;
    private final CookedPackage cooked;
    private final PackageHeader header;
    private final Linker linker;
    private final EngineCandidates engines;
    private final PackageSchemas schemas;
    private final @Nullable String[] paths;

    LinkedPackage(
            PackageGraph graph,
            PackageNode node,
            CookedPackage cooked,
            Linker linker,
            EngineCandidates engines,
            Function<LinkedPackage, PackageSchemas> schemas) {
        this.graph = graph;
        this.node = node;
        this.cooked = cooked;
        this.header = cooked.header();
        this.linker = linker;
        this.engines = engines;
        this.paths = new String[header.imports().size() + 1 + header.exports().size()];
        this.schemas = schemas.apply(this);
    }

    String name() {
        return graph.name(node);
    }

    CookedPackage cooked() {
        return cooked;
    }

    EngineCandidates engines() {
        return engines;
    }

    @Override
    public @Nullable String name(int index) {
        List<String> names = header.names();
        return index < names.size() && names.get(index).length() <= MAX_NAME_LENGTH ? names.get(index) : null;
    }

    @Override
    public @Nullable String path(int packageIndex) {
        long row = (long) packageIndex + header.imports().size();
        if (row < 0 || row >= paths.length) {
            return null;
        } else if (paths[(int) row] == null && packageIndex != 0) {
            ObjectRef object = linker.resolve(packageIndex).orElseThrow();
            paths[(int) row] = object.kind() == ObjectRef.Kind.NULL ? importedPackage(~packageIndex) : resolve(object);
        }
        return paths[(int) row];
    }

    /** Empty for a null reference. */
    String path(ObjectRef ref) {
        return ref.isRow() ? Objects.requireNonNull(path(ref.packageIndex())) : resolve(ref);
    }

    @Override
    public boolean hasUnversionedProperties() {
        return header.hasUnversionedProperties();
    }

    @Override
    public PackageSchemas schemas() {
        return schemas;
    }

    /** The row of the export with this path. */
    OptionalInt findExport(TypeName object) {
        return IntStream.range(0, header.exports().size())
                .filter(row -> header.exports().get(row).name().equalsIgnoreCase(object.name())
                        && object.path().equalsIgnoreCase(path(row + 1)))
                .findFirst();
    }

    /** The objects of other packages that this one imports, by their folded names. */
    Map<String, TypeName> importsByName() {
        Map<String, TypeName> imports = new HashMap<>();
        for (int row = 0; row < header.imports().size(); row++) {
            TypeName object = TypeName.ofPath(Objects.requireNonNull(path(~row)));
            if (object.isInPackage() && object.path().indexOf(':') < 0) {
                imports.putIfAbsent(Names.fold(object.name()), object);
            }
        }
        return imports;
    }

    /** Of an object in an absent package Zen has only a hash. It is usually named after the package, and a match is proof. */
    private String resolve(ObjectRef object) {
        if (object.kind() == ObjectRef.Kind.SCRIPT && KNOWN_CLASSES.containsKey(object.hash())) {
            return Objects.requireNonNull(KNOWN_CLASSES.get(object.hash()));
        }
        String path = Objects.requireNonNullElse(linker.path(object), "");
        int hash = object.kind() == ObjectRef.Kind.PACKAGE_EXPORT ? path.indexOf(".#") : -1;
        if (hash < 0) {
            return path;
        }
        String asset = path.substring(path.lastIndexOf('/', hash) + 1, hash);
        return Stream.of(asset, asset + "_C", "Default__" + asset + "_C")
                .filter(name -> ObjectRef.hashOf(List.of(name)) == object.hash())
                .map(name -> path.substring(0, hash + 1) + name)
                .findFirst()
                .orElse(path);
    }

    /** Zen leaves null the import rows that named a package. They were in the order of those packages' names. */
    private String importedPackage(int row) {
        long rank = header.imports().subList(0, row).stream()
                .filter(other -> other.target().kind() == ObjectRef.Kind.NULL)
                .count();
        return graph.imports(node).stream()
                .map(graph::name)
                .sorted(Comparator.comparing(Names::fold))
                .skip(rank)
                .findFirst()
                .orElse("#import" + row);
    }
}
