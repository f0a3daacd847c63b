package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.SchemaSource;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A position in one export's bytes, with all that reading its values needs. It bounds their number and nesting. */
public final class ValueReader {
    /** The deepest nesting of values. */
    public static final int MAX_DEPTH = 100;

    /** The most values in one export. */
    public static final int MAX_VALUES = 5_000_000;

    // A zeroed struct has no bytes, so a small export may rightly hold more values than bytes.
    private static final int BASE_VALUES = 20_000;
    private static final int VALUES_PER_BYTE = 16;
    // A failed attempt costs about as much time as this many values.
    private static final int COST_OF_FAILURE = 16;
    private static final int MAX_WARNINGS = 100;
    private static final int NAME_INDEX_MASK = 0x3FFF_FFFF;

    final ByteReader bytes;
    final SchemaSource schemas;

    private final PackageTables tables;
    private final EngineVersion engine;
    private final List<String> warnings = new ArrayList<>();
    private final Set<EngineVersion> thresholds = EnumSet.noneOf(EngineVersion.class);
    // The way to the current value: a member's key, or else an element's index.
    private final @Nullable String[] keys = new String[MAX_DEPTH];
    private final int[] indices = new int[MAX_DEPTH];
    private int depth;
    private long valuesLeft;
    private int undecodedValues;

    public ValueReader(byte[] export, PackageTables tables, SchemaSource schemas, EngineVersion engine) {
        this.schemas = schemas;
        this.bytes = new ByteReader(export, this::fail);
        this.tables = tables;
        this.engine = engine;
        this.valuesLeft = Math.min(MAX_VALUES, BASE_VALUES + (long) VALUES_PER_BYTE * export.length);
    }

    public ByteReader bytes() {
        return bytes;
    }

    public PackageTables tables() {
        return tables;
    }

    /** Whether the engine is that version or later. The question is remembered, for {@link #readsAlikeAs}. */
    public boolean since(EngineVersion threshold) {
        thresholds.add(threshold);
        return engine.isAtLeast(threshold);
    }

    /** Whether another engine version would have given the same answers so far, and so the same values. */
    public boolean readsAlikeAs(EngineVersion other) {
        for (EngineVersion threshold : thresholds) {
            if (other.isAtLeast(threshold) != engine.isAtLeast(threshold)) {
                return false;
            }
        }
        return true;
    }

    /** What was guessed or left undecoded, each with its property. */
    public List<String> warnings() {
        return warnings;
    }

    public int undecodedValues() {
        return undecodedValues;
    }

    public String name() throws PakfsException {
        int index = bytes.i32() & NAME_INDEX_MASK;
        String name = tables.name(index);
        if (name == null) {
            throw fail("it refers to name " + index + ", which the package does not list");
        }
        return NameBatch.numbered(name, bytes.i32());
    }

    /** Reads a package index. */
    public Value reference() throws PakfsException {
        int index = bytes.i32();
        if (index == 0) {
            return ReferenceSerializer.NULL;
        }
        String path = tables.path(index);
        if (path == null) {
            throw fail("it refers to object " + index + ", which the package does not list");
        }
        return new Value.Reference(path, index);
    }

    /** Reads a reference to a struct, class or enum. */
    public TypeName typeReference() throws PakfsException {
        return reference() instanceof Value.Reference type ? TypeName.ofPath(type.path()) : TypeName.NONE;
    }

    /** A failure at the current value. */
    public PakfsException fail(String problem) {
        return fail(
                problem,
                tables.hasUnversionedProperties()
                        ? "Check that the mappings are of this build"
                        : "The package is damaged, or the game stores this in its own way");
    }

    public PakfsException fail(String problem, String remedy) {
        return fail(PakfsException.Kind.UNSUPPORTED, problem, remedy);
    }

    private PakfsException fail(PakfsException.Kind kind, String problem, String remedy) {
        valuesLeft -= COST_OF_FAILURE;
        return new PakfsException(kind, "export", located(problem), remedy);
    }

    /** The schema of a struct or class, which must be known. */
    Schema schema(TypeName type) throws PakfsException {
        Optional<Schema> schema = schemas.struct(type);
        if (schema.isEmpty()) {
            throw lacksSchema(type);
        }
        return schema.get();
    }

    /** The only failure of the kind {@code MISSING}. */
    PakfsException lacksSchema(TypeName type) {
        var kind = PakfsException.Kind.MISSING;
        if (!schemas.hasMappings()) {
            return fail(kind, "its properties are unversioned", "Give the game's .usmap with --mappings");
        } else if (type.isInPackage()) {
            return fail(
                    kind,
                    "the layout of " + type.path() + " is in neither a readable package nor the mappings",
                    "Add the container that holds it to the sources");
        }
        return type.name().contains("#")
                ? fail(kind, "its type has no known name", "Add the game's global.utoc to the sources")
                : fail(kind, "the mappings lack " + type.name(), "Give mappings that were dumped from this build");
    }

    Value member(String key, ValueSerializer serializer) throws PakfsException {
        enter(key, 0);
        return leave(serializer.read(this));
    }

    Value zeroMember(String key, ValueSerializer serializer) throws PakfsException {
        enter(key, 0);
        return leave(serializer.zero(this));
    }

    Value element(int index, ValueSerializer serializer) throws PakfsException {
        enter(null, index);
        return leave(serializer.read(this));
    }

    /** The outcome of {@link #sizedMember}. {@code candidate} is -1 if none fitted. */
    record Fit(Value value, int candidate) {}

    /** Reads a value of known size with the first candidate that ends exactly there, or keeps its bytes undecoded. */
    Fit sizedMember(String key, int size, int candidates, IntFunction<ValueSerializer> candidate)
            throws PakfsException {
        int start = bytes.skip(size);
        int depthBefore = depth;
        int warningsBefore = warnings.size();
        int undecodedBefore = undecodedValues;
        String firstProblem = "";
        for (int i = 0; i < candidates; i++) {
            try {
                bytes.seek(start);
                enter(key, 0);
                Value value = candidate.apply(i).read(this);
                if (bytes.position() != start + size) {
                    throw fail("it has " + size + " bytes, but its type takes " + (bytes.position() - start));
                }
                return new Fit(leave(value), i);
            } catch (PakfsException e) {
                if (valuesLeft < 0) {
                    throw e;
                }
                firstProblem = i == 0 ? e.problem() : firstProblem;
                depth = depthBefore;
                warnings.subList(warningsBefore, warnings.size()).clear();
                undecodedValues = undecodedBefore;
            }
        }
        undecodedValues++;
        addWarning(firstProblem + ". It shows as bytes.");
        // Nested failures each copy their bytes, so the copy counts against the limit.
        valuesLeft -= size / VALUES_PER_BYTE;
        return new Fit(new Value.Undecoded(bytes.seek(start).bytes(size)), -1);
    }

    /** Warns of a member of the current value. */
    void warn(String key, String text) {
        addWarning((depth == 0 ? "" : path() + ".") + key + ": " + text);
    }

    private void addWarning(String warning) {
        if (warnings.size() <= MAX_WARNINGS) {
            warnings.add(warnings.size() < MAX_WARNINGS ? warning : "There are more warnings.");
        }
    }

    private void enter(@Nullable String key, int index) throws PakfsException {
        if (depth == MAX_DEPTH) {
            throw fail("values are nested over " + MAX_DEPTH + " deep");
        } else if (--valuesLeft < 0) {
            throw fail("it holds more values than the limit for an export of its size");
        }
        keys[depth] = key;
        indices[depth++] = index;
    }

    private Value leave(Value value) {
        depth--;
        return value;
    }

    private String located(String problem) {
        return depth == 0 ? problem : path() + ": " + problem;
    }

    private String path() {
        var path = new StringBuilder();
        for (int i = 0; i < depth; i++) {
            path.append(keys[i] == null ? "[" + indices[i] + "]" : i == 0 ? keys[i] : "." + keys[i]);
        }
        return path.toString();
    }
}
