package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.PropertyKind;

/** Chooses the serializer for a property's type. */
final class Serializers {
    /** Where a value stands, which decides how bools and enums are stored. */
    enum Place {
        /** Directly in an unversioned list. */
        SLOT,
        /** After a tag, or in any container. */
        ELSEWHERE
    }

    private static final ValueSerializer DELEGATE = new LayoutSerializer("Delegate", fields -> {
        fields.field("Object", ReferenceSerializer.OBJECT);
        fields.field("Function", NameSerializer.INSTANCE);
    });
    private static final ValueSerializer MULTICAST_DELEGATE =
            new ArraySerializer(PropertyKind.MULTICAST_DELEGATE, DELEGATE);
    private static final ValueSerializer FIELD_PATH = new LayoutSerializer("FieldPath", fields -> {
        fields.field("Path", ArraySerializer.of(NameSerializer.INSTANCE));
        fields.field("Owner", ReferenceSerializer.OBJECT);
    });

    private Serializers() {}

    static ValueSerializer of(PropertyType type, Place place) {
        return switch (type.kind()) {
            case BOOL -> BoolSerializer.ONE_BYTE;
            case BYTE -> type.name().isKnown() ? enumeration(type, place) : IntegerSerializer.U8;
            case INT8, INT16, INT, INT64, UINT16, UINT32, UINT64 -> IntegerSerializer.of(type.kind());
            case FLOAT -> FloatSerializer.F32;
            case DOUBLE -> FloatSerializer.F64;
            case NAME -> NameSerializer.INSTANCE;
            case STR -> StringSerializer.FSTRING;
            case UTF8_STR -> StringSerializer.UTF8;
            case ANSI_STR -> StringSerializer.ANSI;
            case TEXT -> TextLayout.SERIALIZER;
            case ENUM -> enumeration(type, place);
            case OBJECT, WEAK_OBJECT, INTERFACE -> ReferenceSerializer.OBJECT;
            case LAZY_OBJECT, GUID -> GuidSerializer.INSTANCE;
            case SOFT_OBJECT -> SoftPathSerializer.INSTANCE;
            case DELEGATE -> DELEGATE;
            case MULTICAST_DELEGATE -> MULTICAST_DELEGATE;
            case FIELD_PATH -> FIELD_PATH;
            case STRUCT -> struct(type.name());
            case STRUCT_AS_LIST -> new PropertyList(type.name());
            case ARRAY -> ArraySerializer.of(element(type, 0));
            case SET -> {
                var set = new ArraySerializer(PropertyKind.SET, element(type, 0));
                yield new RemovalsSerializer(element(type, 0), set);
            }
            case MAP -> new RemovalsSerializer(element(type, 0), new MapSerializer(element(type, 0), element(type, 1)));
            case OPTIONAL -> new OptionalSerializer(element(type, 0));
            case INSTANCED_STRUCT -> InstancedStructSerializer.INSTANCE;
            case UNKNOWN ->
                new LayoutSerializer("", fields -> {
                    throw fields.fail("pakfs cannot read the property type " + type);
                });
        };
    }

    /** A struct has its native layout if it has one, and is a property list otherwise. */
    static ValueSerializer struct(TypeName type) {
        ValueSerializer layout = NativeStructs.find(type);
        return layout != null ? layout : new PropertyList(type);
    }

    private static ValueSerializer element(PropertyType container, int parameter) {
        return of(container.parameter(parameter), Place.ELSEWHERE);
    }

    private static ValueSerializer enumeration(PropertyType type, Place place) {
        if (place == Place.ELSEWHERE) {
            return new EnumNameSerializer(type.name());
        }
        PropertyKind underlying = type.parameters().isEmpty()
                ? PropertyKind.BYTE
                : type.parameter(0).kind();
        return new EnumNumberSerializer(type.name(), IntegerSerializer.of(underlying));
    }
}
