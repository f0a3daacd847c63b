package dev.pakfs.asset.object.schema;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The schemas of a game's native types, from a {@code .usmap} file. Threads may share it. */
public final class Mappings implements SchemaSource {
    /** What there is when the user gives no file. */
    public static final Mappings NONE = new Mappings(List.of(), List.of(), 0, "");

    private final Map<String, List<MappedStruct>> structs = new HashMap<>();
    private final Map<String, List<MappedEnum>> enums = new HashMap<>();
    private final Map<TypeName, Optional<Schema>> schemas = new ConcurrentHashMap<>();
    private final Map<TypeName, Optional<EnumSchema>> enumSchemas = new ConcurrentHashMap<>();
    private final int ue5Version;
    private final String fingerprint;

    /** {@code packageName} is empty unless the file has the extension that gives it. */
    record MappedStruct(
            String name, String packageName, String superName, int slotCount, List<Schema.Property> properties) {}

    @SuppressWarnings("ArrayRecordComponent")
    record MappedEnum(String name, String packageName, List<String> labels, long[] values) {}

    Mappings(List<MappedStruct> structs, List<MappedEnum> enums, int ue5Version, String fingerprint) {
        structs.forEach(row -> this.structs
                .computeIfAbsent(Names.fold(row.name), name -> new ArrayList<>(1))
                .add(row));
        enums.forEach(row -> this.enums
                .computeIfAbsent(Names.fold(row.name), name -> new ArrayList<>(1))
                .add(row));
        this.ue5Version = ue5Version;
        this.fingerprint = fingerprint;
    }

    /** Reads a {@code .usmap} of any version and compression. */
    public static Mappings read(Path file) throws PakfsException {
        try (InputStream in = Files.newInputStream(file)) {
            return parse(in.readNBytes(UsmapReader.MAX_BYTES + 1), file.toString());
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    /** {@code subject} names the bytes in a failure. */
    public static Mappings parse(byte[] bytes, String subject) throws PakfsException {
        return UsmapReader.read(bytes, subject);
    }

    /** The UE5 object version that the file states, or 0. Few files state one. */
    public int ue5Version() {
        return ue5Version;
    }

    /** Differs between files that differ, for the identity of what is generated with them. Empty for {@link #NONE}. */
    public String fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean hasMappings() {
        return !fingerprint.isEmpty();
    }

    @Override
    public Optional<Schema> struct(TypeName type) {
        return struct(type, 0);
    }

    @Override
    public Optional<EnumSchema> enumeration(TypeName type) {
        Optional<EnumSchema> schema = enumSchemas.get(type);
        if (schema == null) {
            schema = choose(enums, type, MappedEnum::packageName).map(row -> new EnumSchema(row.labels, row.values));
            if (schema.isPresent()) {
                enumSchemas.put(type, schema);
            }
        }
        return schema;
    }

    /** The names of all its structs and classes. */
    public List<String> structNames() {
        return structs.values().stream().map(rows -> rows.get(0).name).toList();
    }

    /** The package of a struct or enum, if the file tells it. */
    public Optional<String> packageOf(TypeName type) {
        return choose(structs, type, MappedStruct::packageName)
                .map(MappedStruct::packageName)
                .or(() -> choose(enums, type, MappedEnum::packageName).map(MappedEnum::packageName))
                .filter(name -> !name.isEmpty());
    }

    private Optional<Schema> struct(TypeName type, int depth) {
        Optional<Schema> schema = schemas.get(type);
        if (schema != null) {
            return schema;
        }
        schema = choose(structs, type, MappedStruct::packageName).map(row -> {
            TypeName superName = TypeName.named(row.superName);
            Schema superSchema = superName.isKnown() && depth < Schema.MAX_ANCESTORS
                    ? struct(superName, depth + 1).orElse(null)
                    : null;
            return new Schema(row.name, row.slotCount, row.properties, superName, superSchema);
        });
        if (schema.isPresent()) {
            schemas.put(type, schema);
        }
        return schema;
    }

    /** Short names repeat. The one in the right package wins, and failing that the last. */
    private static <T> Optional<T> choose(Map<String, List<T>> byName, TypeName type, Function<T, String> packageOf) {
        T chosen = null;
        for (T row : byName.getOrDefault(Names.fold(type.name()), List.of())) {
            if (!type.path().isEmpty() && packageOf.apply(row).equalsIgnoreCase(type.packageName())) {
                return Optional.of(row);
            }
            chosen = row;
        }
        return Optional.ofNullable(chosen);
    }
}
