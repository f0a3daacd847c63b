package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.value.Member;
import org.jspecify.annotations.Nullable;

/**
 * How a tagged list held one property.
 *
 * @param type what its value was read as, which may be more than the tag says
 * @param elementTag before UE 5.4, the second tag that an array of structs has after its count
 * @param isSettled false if the type is unknown in part, as that of an empty map of structs is before UE 5.4
 */
record TaggedProperty(
        PropertyTag tag, PropertyType type, @Nullable PropertyTag elementTag, boolean isSettled)
        implements Member.Storage {
    ValueSerializer serializer() {
        return elementTag == null
                ? Serializers.of(type, Serializers.Place.ELSEWHERE)
                : new StructArraySerializer(elementTag, Serializers.of(type.parameter(0), Serializers.Place.ELSEWHERE));
    }
}
