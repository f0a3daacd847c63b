package dev.pakfs.asset.object.schema;

import dev.pakfs.asset.object.value.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The properties of a struct or class, as the numbered slots that an unversioned list selects from. */
public final class Schema {
    /** The most slots that one type may declare. */
    public static final int MAX_SLOTS = 0xFFFF;

    /** The longest chain of supers. */
    public static final int MAX_ANCESTORS = 64;

    private final String name;
    private final @Nullable Slot[] ownSlots;
    private final TypeName superName;
    private final @Nullable Schema superSchema;

    /** A declared property. A static array takes one slot for each of its {@code elements}. */
    public record Property(String name, int firstSlot, int elements, PropertyType type) {}

    /** One element of a property. {@code key} is that of {@link Member}. */
    public record Slot(String key, String name, int index, PropertyType type) {}

    /** {@code superSchema} is null if there is no super, or if it could not be found. */
    public Schema(
            String name, int slotCount, List<Property> properties, TypeName superName, @Nullable Schema superSchema) {
        this.name = name;
        this.superName = superName;
        this.superSchema = superSchema;
        this.ownSlots = new Slot[slotCount];
        for (Property property : properties) {
            for (int i = 0; i < property.elements && property.firstSlot + i < slotCount; i++) {
                ownSlots[property.firstSlot + i] =
                        new Slot(Member.key(property.name, i), property.name, i, property.type);
            }
        }
    }

    public String name() {
        return name;
    }

    /** Counts the supers' slots too. */
    public int slotCount() {
        return ownSlots.length + (superSchema == null ? 0 : superSchema.slotCount());
    }

    /** The type's own slots come first, then its super's. Null past the end, or where the mappings leave a gap. */
    public @Nullable Slot slot(int number) {
        if (number < ownSlots.length) {
            return ownSlots[number];
        }
        return superSchema == null ? null : superSchema.slot(number - ownSlots.length);
    }

    /** The number of each slot by its key, in slot order. */
    public Map<String, Integer> slotNumbers() {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        for (int number = 0, count = slotCount(); number < count; number++) {
            Slot slot = slot(number);
            if (slot != null) {
                numbers.putIfAbsent(slot.key, number);
            }
        }
        return numbers;
    }

    /** Finds a slot by its key, whatever the letter case. */
    public Optional<Slot> find(String key) {
        for (Slot slot : ownSlots) {
            if (slot != null && slot.key.equalsIgnoreCase(key)) {
                return Optional.of(slot);
            }
        }
        return superSchema == null ? Optional.empty() : superSchema.find(key);
    }

    /** The super's schema, if there is one and it was found. */
    public Optional<Schema> superSchema() {
        return Optional.ofNullable(superSchema);
    }

    /** The ancestor whose schema could not be found, and whose slots are therefore lacking. */
    public Optional<TypeName> missingAncestor() {
        return superSchema != null
                ? superSchema.missingAncestor()
                : Optional.of(superName).filter(TypeName::isKnown);
    }
}
