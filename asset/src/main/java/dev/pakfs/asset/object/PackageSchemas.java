package dev.pakfs.asset.object;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.object.schema.EnumSchema;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.SchemaSource;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds schemas for one package. A Blueprint class, user-defined struct or enum is read from the export that defines it,
 * in this package or another; everything else, and what cannot be read so, comes from the mappings.
 */
final class PackageSchemas implements SchemaSource {
    private static final int CACHED_SLOTS = 200_000;

    private final ObjectDecoder decoder;
    private final Shared shared;
    private final LinkedPackage owner;
    private final Set<String> loading;
    private final Map<TypeName, Definition> found = new HashMap<>();
    private @Nullable Map<String, TypeName> importsByName;

    /** What an export defines: a struct or class, an enum, or neither. */
    private record Definition(Optional<Schema> struct, Optional<EnumSchema> enumeration) {
        static final Definition NONE = new Definition(Optional.empty(), Optional.empty());

        int weight() {
            return 1
                    + struct.map(Schema::slotCount).orElse(0)
                    + enumeration.map(labels -> labels.labels().size()).orElse(0);
        }
    }

    /** The definitions that were read from other packages, for all the packages of a build. */
    static final class Shared {
        // Made when it is first needed: many packages use only native types, and Caffeine takes long to load.
        private volatile @Nullable Cache<String, Definition> byPath;

        private @Nullable Definition get(String path) {
            return byPath == null ? null : byPath.getIfPresent(path);
        }

        private synchronized void put(String path, Definition definition) {
            if (byPath == null) {
                byPath = Caffeine.newBuilder()
                        .executor(Runnable::run)
                        .maximumWeight(CACHED_SLOTS)
                        .<String, Definition>weigher((key, cached) -> cached.weight())
                        .build();
            }
            byPath.put(path, definition);
        }
    }

    PackageSchemas(ObjectDecoder decoder, Shared shared, LinkedPackage owner, Set<String> loading) {
        this.decoder = decoder;
        this.shared = shared;
        this.owner = owner;
        this.loading = loading;
    }

    @Override
    public Optional<Schema> struct(TypeName type) {
        Optional<Schema> schema = definition(type).struct;
        return schema.isPresent() ? schema : decoder.mappings().struct(type);
    }

    @Override
    public Optional<EnumSchema> enumeration(TypeName type) {
        Optional<EnumSchema> schema = definition(type).enumeration;
        return schema.isPresent() ? schema : decoder.mappings().enumeration(type);
    }

    @Override
    public boolean hasMappings() {
        return decoder.mappings().hasMappings();
    }

    Mappings mappings() {
        return decoder.mappings();
    }

    private Definition definition(TypeName named) {
        TypeName type = named.path().isEmpty() && !owner.hasUnversionedProperties() ? withPath(named) : named;
        if (!type.isInPackage()) {
            return Definition.NONE;
        }
        Definition definition = found.get(type);
        if (definition == null) {
            // A type that is being loaded already is its own super.
            if (loading.size() > Schema.MAX_ANCESTORS || !loading.add(type.path())) {
                return Definition.NONE;
            }
            definition = load(type);
            loading.remove(type.path());
            found.put(type, definition);
        }
        return definition;
    }

    /** Before UE 5.4 a tag gives only a type's name. If the type is of another package, this one imports it. */
    private TypeName withPath(TypeName type) {
        if (importsByName == null) {
            importsByName = owner.importsByName();
        }
        return importsByName.getOrDefault(Names.fold(type.name()), type);
    }

    private Definition load(TypeName type) {
        try {
            if (type.packageName().equalsIgnoreCase(owner.name())) {
                return read(owner, type);
            }
            Definition definition = shared.get(type.path());
            if (definition == null) {
                definition = readFromBuild(type);
                shared.put(type.path(), definition);
            }
            return definition;
        } catch (PakfsException unreadable) {
            // The export that needs the type says that it is lacking.
            return Definition.NONE;
        }
    }

    private Definition readFromBuild(TypeName type) throws PakfsException {
        PackageNode node = decoder.graph().named(type.packageName());
        if (!decoder.graph().isPresent(node)) {
            return Definition.NONE;
        }
        try (CookedPackage cooked = decoder.graph().open(node)) {
            return read(decoder.link(node, cooked, loading), type);
        }
    }

    private static Definition read(LinkedPackage home, TypeName type) throws PakfsException {
        OptionalInt row = home.findExport(type);
        if (row.isEmpty()) {
            return Definition.NONE;
        }
        DecodedExport export = VersionTrial.decode(home, row.getAsInt(), true);
        StructDefinition struct = export.layout().definition();
        if (struct != null) {
            Schema superSchema = home.schemas().struct(struct.superType()).orElse(null);
            return new Definition(Optional.of(struct.toSchema(type.name(), superSchema)), Optional.empty());
        } else if (export.tail().get("names").orElse(null) instanceof Value.Entries names) {
            var labels = new EnumSchema(
                    names.keys().stream().map(name -> ((Value.Str) name).text()).toList(),
                    names.values().stream()
                            .mapToLong(value -> ((Value.Int) value).value())
                            .toArray());
            return new Definition(Optional.empty(), Optional.of(labels));
        }
        return Definition.NONE;
    }
}
