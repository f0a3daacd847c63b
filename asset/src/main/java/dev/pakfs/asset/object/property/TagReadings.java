package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that a tagged value may have, likeliest first. From UE 5.4 the tag says it all. Before that, the tag of a set
 * or map names neither struct nor enum, so the schema is asked, and failing that some common types are tried.
 */
final class TagReadings {
    private static final List<PropertyType> GUESSED_STRUCTS = List.of(
            PropertyType.struct("Guid"),
            PropertyType.struct("SoftObjectPath"),
            PropertyType.of(PropertyKind.INT),
            PropertyType.struct("IntPoint"),
            PropertyType.struct("Vector"),
            PropertyType.struct("LinearColor"),
            PropertyType.struct("GameplayTagContainer"),
            PropertyType.struct("NiagaraVariable"));
    private static final PropertyType SOME_ENUM = PropertyType.named(PropertyKind.ENUM, TypeName.NONE);

    /** One way to read the value. {@code isGuess} if nothing but its size would confirm the struct's type. */
    record Reading(TaggedProperty property, boolean isGuess) {}

    private TagReadings() {}

    /** The reader stands at the value. */
    static List<Reading> of(ValueReader in, TypeName owner, PropertyTag tag, int size) throws PakfsException {
        PropertyType stated = tag.tagType().toPropertyType();
        boolean complete = in.since(PropertyTag.TYPE_TREES);
        if (stated.kind() == PropertyKind.STRUCT && complete && !tag.hasNativeSerializer()) {
            return List.of(certain(tag, asList(stated), null));
        } else if (stated.kind() == PropertyKind.BYTE) {
            return List.of(certain(tag, size == 1 ? PropertyType.of(PropertyKind.BYTE) : asEnum(stated), null));
        } else if (complete || stated.parameters().isEmpty()) {
            return orAsLists(tag, stated, null);
        } else if (stated.kind() == PropertyKind.ARRAY && stated.parameter(0).kind() == PropertyKind.STRUCT) {
            PropertyTag elementTag = StructArraySerializer.peekElementTag(in);
            if (elementTag != null) {
                return orAsLists(
                        tag,
                        PropertyType.of(PropertyKind.ARRAY, elementTag.tagType().toPropertyType()),
                        elementTag);
            }
        }
        if (stated.parameters().stream().noneMatch(TagReadings::isVague)) {
            return List.of(certain(tag, stated, null));
        }
        List<Reading> readings = new ArrayList<>();
        declared(in, owner, tag, stated).ifPresent(type -> readings.add(certain(tag, type, null)));
        // An empty container is its counts alone, and says nothing about its elements.
        boolean settled = size > (stated.kind() == PropertyKind.SET || stated.kind() == PropertyKind.MAP ? 8 : 4);
        String listName = owner.name() + "." + tag.name();
        for (PropertyType first : candidates(stated.parameter(0), listName)) {
            if (stated.kind() != PropertyKind.MAP) {
                readings.add(guess(tag, stated, settled, first));
                continue;
            }
            for (PropertyType value : candidates(stated.parameter(1), listName + ".Value")) {
                readings.add(guess(tag, stated, settled, first, value));
            }
        }
        return readings;
    }

    private static boolean isVague(PropertyType element) {
        return element.kind() == PropertyKind.STRUCT
                || element.kind() == PropertyKind.BYTE
                || element.kind() == PropertyKind.ENUM;
    }

    /** The type that the owner's schema gives, if it has the tag's shape. */
    private static Optional<PropertyType> declared(
            ValueReader in, TypeName owner, PropertyTag tag, PropertyType stated) {
        return in.schemas
                .struct(owner)
                .flatMap(schema -> schema.find(tag.key()))
                .map(Schema.Slot::type)
                .filter(type -> type.kind() == stated.kind()
                        && IntStream.range(0, stated.parameters().size())
                                .allMatch(i -> family(type.parameter(i)) == family(stated.parameter(i))));
    }

    private static PropertyKind family(PropertyType type) {
        return type.kind() == PropertyKind.BYTE ? PropertyKind.ENUM : type.kind();
    }

    private static List<PropertyType> candidates(PropertyType element, String listName) {
        return switch (element.kind()) {
            case BYTE -> List.of(element, SOME_ENUM);
            case STRUCT ->
                Stream.concat(Stream.of(asList(PropertyType.struct(listName))), GUESSED_STRUCTS.stream())
                        .toList();
            default -> List.of(element);
        };
    }

    private static Reading guess(PropertyTag tag, PropertyType stated, boolean settled, PropertyType... parameters) {
        boolean isGuess = IntStream.range(0, parameters.length)
                .anyMatch(i -> stated.parameter(i).kind() == PropertyKind.STRUCT
                        && parameters[i].kind() != PropertyKind.STRUCT_AS_LIST);
        return new Reading(new TaggedProperty(tag, PropertyType.of(stated.kind(), parameters), null, settled), isGuess);
    }

    /** A game may give a struct of its own the name of a native one, so a list is the second reading. */
    private static List<Reading> orAsLists(PropertyTag tag, PropertyType type, @Nullable PropertyTag elementTag) {
        Reading stated = certain(tag, type, elementTag);
        return PropertyTag.hasNativeStruct(type)
                ? List.of(stated, certain(tag, asList(type), elementTag))
                : List.of(stated);
    }

    private static Reading certain(PropertyTag tag, PropertyType type, @Nullable PropertyTag elementTag) {
        return new Reading(new TaggedProperty(tag, type, elementTag, true), false);
    }

    private static PropertyType asEnum(PropertyType type) {
        return PropertyType.named(PropertyKind.ENUM, type.name());
    }

    private static PropertyType asList(PropertyType type) {
        return type.kind() == PropertyKind.STRUCT
                ? PropertyType.named(PropertyKind.STRUCT_AS_LIST, type.name())
                : new PropertyType(
                        type.kind(),
                        type.name(),
                        type.parameters().stream().map(TagReadings::asList).toList());
    }
}
