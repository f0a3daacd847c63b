package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.TagReadings.Reading;
import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A property list in which a tag gives each value's name, type and size. The name {@code None} ends it. A value that
 * cannot be decoded keeps its bytes, and costs no other.
 */
final class TaggedList {
    private static final ValueSerializer OPAQUE = new LayoutSerializer("", fields -> {
        throw fields.fail("it is stored as overrides of its template, or not at all");
    });

    private TaggedList() {}

    static Value.Struct read(ValueReader in, TypeName type, MemberList members) throws PakfsException {
        for (String name = in.name(); !name.equalsIgnoreCase(NameSerializer.NONE); name = in.name()) {
            PropertyTag.Parsed parsed = PropertyTag.read(in, name);
            String key = parsed.tag().key();
            List<Reading> readings = TagReadings.of(in, type, parsed.tag(), parsed.size());
            TaggedProperty first = readings.get(0).property();
            if (first.type().kind() == PropertyKind.BOOL) {
                in.bytes.skip(parsed.size());
                members.add(key, BoolSerializer.valueOf(parsed.boolValue()), first);
                continue;
            }
            ValueReader.Fit fit = parsed.isOpaque()
                    ? in.sizedMember(key, parsed.size(), 1, only -> OPAQUE)
                    : in.sizedMember(
                            key,
                            parsed.size(),
                            readings.size(),
                            i -> readings.get(i).property().serializer());
            if (fit.candidate() < 0) {
                members.add(key, fit.value(), new TaggedProperty(first.tag(), first.type(), first.elementTag(), false));
                continue;
            }
            Reading reading = readings.get(fit.candidate());
            if (reading.isGuess()) {
                in.warn(
                        key,
                        "its tag does not name its structs, and "
                                + reading.property().type()
                                + " is a guess that fits its size. Give --mappings to be sure.");
            }
            members.add(key, fit.value(), reading.property());
        }
        return new Value.Struct(type.name(), members.members());
    }

    /** Properties that were there keep their order, and new ones follow, so the order of the JSON's keys does not matter. */
    static void write(ValueWriter out, TypeName type, JsonValue edit, Value.Struct original) throws PakfsException {
        boolean withTree = out.since(PropertyTag.TYPE_TREES, edit);
        Map<String, @Nullable Member> order = new LinkedHashMap<>();
        original.members().forEach(member -> order.put(member.key(), member));
        out.context.originals().properties(type).keySet().forEach(key -> order.putIfAbsent(key, null));
        new TreeSet<>(edit.members().keySet()).forEach(key -> order.putIfAbsent(key, null));
        for (Map.Entry<String, @Nullable Member> entry : order.entrySet()) {
            if (!edit.has(entry.getKey())) {
                continue;
            }
            JsonValue value = edit.member(entry.getKey());
            Member before = entry.getValue();
            TaggedProperty property = propertyFor(out, type, value, before, withTree);
            if (property.type().kind() == PropertyKind.BOOL) {
                property.tag().write(out, withTree, 0, value.bool());
            } else {
                byte[] bytes = out.sized(property.serializer(), value, before == null ? null : before.value());
                property.tag().write(out, withTree, bytes.length, false);
                out.bytes.bytes(bytes);
            }
        }
        out.name(NameSerializer.NONE);
    }

    /** The tag and type of an edited property: as it had them, as another value of the struct has them, or by the schema. */
    private static TaggedProperty propertyFor(
            ValueWriter out, TypeName type, JsonValue edit, @Nullable Member before, boolean withTree)
            throws PakfsException {
        String key = edit.key().string();
        Map<String, TaggedProperty> inPackage = out.context.originals().properties(type);
        TaggedProperty own = before != null && before.storage() instanceof TaggedProperty stored ? stored : null;
        boolean needsNoType = edit.has(JsonOutput.UNDECODED) || edit.isEmpty();
        for (TaggedProperty known : Arrays.asList(own, inPackage.get(key))) {
            if (known != null && (known.isSettled() || needsNoType)) {
                return known;
            }
        }
        Optional<Schema> schema = out.context.tables().schemas().struct(type);
        Map<String, Integer> numbers = schema.map(Schema::slotNumbers).orElse(Map.of());
        Integer number = numbers.get(key);
        Schema.Slot slot = number == null ? null : schema.orElseThrow().slot(number);
        if (slot != null && !(before != null && before.value() instanceof Value.Undecoded)) {
            return declared(out, slot, edit, inPackage.keySet(), withTree);
        } else if (inPackage.containsKey(key)) {
            throw edit.refuse("the package does not tell this property's whole type", "Give --mappings, or restore it");
        }
        Set<String> valid = new LinkedHashSet<>(inPackage.keySet());
        valid.addAll(numbers.keySet());
        PakfsException unknown = edit.refuseUnknown(
                schema.isPresent()
                        ? type.name() + " has no such property"
                        : "this package stores no such property of " + type.name(),
                key,
                valid);
        throw schema.isPresent() ? unknown : unknown.or("give --mappings if it is a property at its default");
    }

    private static TaggedProperty declared(
            ValueWriter out, Schema.Slot slot, JsonValue edit, Set<String> keysInPackage, boolean withTree)
            throws PakfsException {
        for (String key : keysInPackage) {
            if (key.equalsIgnoreCase(slot.key()) && !key.equals(slot.key())) {
                throw edit.refuse("this package spells the property differently", "Write " + key);
            }
        }
        PropertyType type = slot.type();
        if (type.kind() == PropertyKind.MULTICAST_DELEGATE) {
            throw edit.refuse("mappings do not tell which kind of multicast delegate this is", "Remove it");
        }
        TableEditor editor = out.context.editor();
        boolean hasElementTag = !withTree
                && type.kind() == PropertyKind.ARRAY
                && type.parameter(0).kind() == PropertyKind.STRUCT;
        return new TaggedProperty(
                PropertyTag.of(slot.name(), slot.index(), type, withTree, editor),
                type,
                hasElementTag ? PropertyTag.of(slot.name(), 0, type.parameter(0), false, editor) : null,
                true);
    }
}
