package dev.pakfs.asset.object.schema;

import dev.pakfs.asset.object.value.PropertyKind;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A property's whole type.
 *
 * @param name the struct or enum, also of a Byte that has an enum; for an unknown kind, what it was called
 * @param parameters a container's element type, a map's key and value types, or an enum's underlying type
 */
public record PropertyType(PropertyKind kind, TypeName name, List<PropertyType> parameters) {
    /** Deeper types are taken for damage. */
    public static final int MAX_DEPTH = 16;

    public static PropertyType of(PropertyKind kind, PropertyType... parameters) {
        return new PropertyType(kind, TypeName.NONE, List.of(parameters));
    }

    public static PropertyType named(PropertyKind kind, TypeName name, PropertyType... parameters) {
        return new PropertyType(kind, name, List.of(parameters));
    }

    public static PropertyType struct(String name) {
        return named(PropertyKind.STRUCT, TypeName.named(name));
    }

    public PropertyType parameter(int index) {
        return parameters.get(index);
    }

    /** Such as {@code Map<Name, Vector>}. */
    @Override
    public String toString() {
        if (name.isKnown()) {
            return name.name();
        }
        return parameters.isEmpty() || kind == PropertyKind.ENUM
                ? kind.label()
                : parameters.stream()
                        .map(PropertyType::toString)
                        .collect(Collectors.joining(", ", kind.label() + "<", ">"));
    }
}
