package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/**
 * A type as a tag names it, such as {@code ArrayProperty(StructProperty(Vector(/Script/CoreUObject)))}. A tag before UE
 * 5.4 gives only the first level of parameters.
 */
record TagType(String name, List<TagType> parameters) {
    static TagType of(String name, TagType... parameters) {
        return new TagType(name, List.of(parameters));
    }

    /** Reads the tree that tags have from UE 5.4. */
    static TagType read(ValueReader in, int depth) throws PakfsException {
        String name = in.name();
        int count = in.bytes.count(12);
        if (count == 0) {
            return new TagType(name, List.of());
        } else if (depth > PropertyType.MAX_DEPTH) {
            throw in.fail("a type is nested over " + PropertyType.MAX_DEPTH + " deep");
        }
        List<TagType> parameters = new ArrayList<>(2);
        for (int i = 0; i < count; i++) {
            parameters.add(read(in, depth + 1));
        }
        return new TagType(name, parameters);
    }

    void write(ValueWriter out) {
        out.name(name);
        out.bytes.i32(parameters.size());
        parameters.forEach(parameter -> parameter.write(out));
    }

    /** The tree that the engine would write for a type. */
    static TagType treeOf(PropertyType type, TableEditor editor) throws PakfsException {
        List<TagType> parameters = new ArrayList<>();
        if (type.name().isKnown()) {
            parameters.add(editor.packageOf(type.name())
                    .map(packageName -> of(type.name().name(), of(packageName)))
                    .orElse(of(type.name().name())));
        }
        for (PropertyType parameter : type.parameters()) {
            parameters.add(treeOf(parameter, editor));
        }
        return new TagType(type.kind().className(), parameters);
    }

    /** What a tag before UE 5.4 would say of a type. */
    static TagType firstLevelOf(PropertyType type) {
        List<TagType> parameters = switch (type.kind()) {
            case STRUCT, ENUM, BYTE ->
                List.of(of(type.name().isKnown() ? type.name().name() : NameSerializer.NONE));
            default ->
                type.parameters().stream()
                        .map(parameter -> of(parameter.kind().className()))
                        .toList();
        };
        return new TagType(type.kind().className(), parameters);
    }

    /** How many names follow the type's own in a tag before UE 5.4. */
    static int firstLevelCount(PropertyKind kind) {
        return switch (kind) {
            case STRUCT, BYTE, ENUM, ARRAY, SET, OPTIONAL -> 1;
            case MAP -> 2;
            default -> 0;
        };
    }

    /** As much of the type as this says. */
    PropertyType toPropertyType() {
        PropertyKind kind = PropertyKind.ofClass(name);
        int count = firstLevelCount(kind);
        if (kind == PropertyKind.STRUCT || kind == PropertyKind.BYTE || kind == PropertyKind.ENUM) {
            return PropertyType.named(
                    kind,
                    parameters.isEmpty() ? TypeName.NONE : parameters.get(0).toTypeName());
        } else if (kind == PropertyKind.UNKNOWN || parameters.size() < count) {
            return PropertyType.named(PropertyKind.UNKNOWN, TypeName.named(name));
        }
        return switch (count) {
            case 0 -> PropertyType.of(kind);
            case 1 -> PropertyType.of(kind, parameters.get(0).toPropertyType());
            default ->
                PropertyType.of(
                        kind,
                        parameters.get(0).toPropertyType(),
                        parameters.get(1).toPropertyType());
        };
    }

    private TypeName toTypeName() {
        if (name.equals(NameSerializer.NONE)) {
            return TypeName.NONE;
        }
        return new TypeName(name, parameters.isEmpty() ? "" : parameters.get(0).name + "." + name);
    }
}
