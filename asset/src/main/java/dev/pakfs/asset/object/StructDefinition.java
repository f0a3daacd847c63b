package dev.pakfs.asset.object;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.property.ValueReader;
import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the export of a Blueprint class, a function or a user-defined struct begins its native data with: its fields. */
public record StructDefinition(TypeName superType, List<Schema.Property> fields, int bytecodeSize) {
    private static final EngineVersion NO_OBJECT_FLAGS = EngineVersion.UE5_8;
    private static final int SMALLEST_FIELD = 43;

    static StructDefinition read(ValueReader in) throws PakfsException {
        ByteReader bytes = in.bytes();
        TypeName superType = in.typeReference();
        bytes.skip(4L * bytes.count(4));
        List<Schema.Property> fields = new ArrayList<>();
        for (int count = bytes.count(SMALLEST_FIELD), slot = 0; count > 0; count--) {
            Schema.Property field = readField(in, slot, 0);
            fields.add(field);
            slot += field.elements();
        }
        bytes.skip(4);
        int bytecodeSize = bytes.count(1);
        bytes.skip(bytecodeSize);
        return new StructDefinition(superType, fields, bytecodeSize);
    }

    Schema toSchema(String name, @Nullable Schema superSchema) {
        return new Schema(
                name, fields.stream().mapToInt(Schema.Property::elements).sum(), fields, superType, superSchema);
    }

    /** The super and the fields, as members of the export's JSON. */
    List<Member> describe() {
        List<Member> members = new ArrayList<>();
        if (superType.isKnown()) {
            members.add(new Member("super", new Value.Str(superType.path())));
        }
        if (!fields.isEmpty()) {
            List<Value> names = new ArrayList<>();
            List<Value> types = new ArrayList<>();
            for (Schema.Property field : fields) {
                names.add(new Value.Str(field.name()));
                types.add(new Value.Str(field.type() + (field.elements() > 1 ? "[" + field.elements() + "]" : "")));
            }
            members.add(new Member("fields", new Value.Entries(names, types)));
        }
        return members;
    }

    private static Schema.Property readField(ValueReader in, int firstSlot, int depth) throws PakfsException {
        ByteReader bytes = in.bytes();
        String className = in.name();
        String name = in.name();
        bytes.skip(in.since(NO_OBJECT_FLAGS) ? 0 : 4);
        int elements = bytes.i32();
        if (elements < 1 || elements > Schema.MAX_SLOTS - firstSlot || depth > PropertyType.MAX_DEPTH) {
            throw in.fail("its field " + name + " has " + elements + " elements, or is nested too deeply");
        }
        // The size of an element, the property's flags and its replication, with one name that must be valid.
        bytes.skip(4 + 8 + 2);
        in.name();
        bytes.skip(1);
        return new Schema.Property(name, firstSlot, elements, readType(in, className, depth));
    }

    private static PropertyType readType(ValueReader in, String className, int depth) throws PakfsException {
        PropertyKind kind = PropertyKind.ofClass(className);
        switch (kind) {
            case BYTE, STRUCT -> {
                return PropertyType.named(kind, in.typeReference());
            }
            case ENUM -> {
                return PropertyType.named(kind, in.typeReference(), inner(in, depth));
            }
            case ARRAY, SET, OPTIONAL -> {
                return PropertyType.of(kind, inner(in, depth));
            }
            case MAP -> {
                return PropertyType.of(kind, inner(in, depth), inner(in, depth));
            }
            case BOOL -> in.bytes().skip(6);
            case FIELD_PATH -> in.name();
            case OBJECT, WEAK_OBJECT, LAZY_OBJECT, SOFT_OBJECT, INTERFACE, DELEGATE, MULTICAST_DELEGATE ->
                in.bytes().skip(className.contains("Class") ? 8 : 4);
            case UNKNOWN -> throw in.fail("it has a field of the unknown type " + className);
            default -> {}
        }
        return PropertyType.of(kind);
    }

    private static PropertyType inner(ValueReader in, int depth) throws PakfsException {
        return readField(in, 0, depth + 1).type();
    }
}
