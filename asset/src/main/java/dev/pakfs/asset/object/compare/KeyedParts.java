package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.tree.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The parts of a struct, a map or a set by what identifies them, so that two versions can be matched whatever their order.
 * Names are matched without case, since mappings and packages spell them differently.
 */
final class KeyedParts {
    /**
     * One member, entry or element.
     *
     * @param key a member's name, an entry's key, or the element itself
     * @param step how a property's path goes on to it
     */
    record Part(Value key, String step, Value value) {}

    private KeyedParts() {}

    /** Whether both are structs, both maps or both sets. */
    static boolean canMatch(Value one, Value other) {
        return (one instanceof Value.Struct && other instanceof Value.Struct)
                || (one instanceof Value.Entries && other instanceof Value.Entries)
                || (isSet(one) && isSet(other));
    }

    static Map<String, Part> of(Value whole) {
        Map<String, Part> parts = new LinkedHashMap<>();
        if (whole instanceof Value.Struct struct) {
            struct.members()
                    .forEach(member -> add(parts, new Value.Str(PropertyKind.NAME, member.key()), member.value()));
        } else if (whole instanceof Value.Entries entries) {
            for (int i = 0; i < entries.keys().size(); i++) {
                add(parts, entries.keys().get(i), entries.values().get(i));
            }
        } else if (whole instanceof Value.Elements set) {
            set.items().forEach(item -> add(parts, item, item));
        }
        return parts;
    }

    /** A value of the same sort as {@code like}, made of these parts. */
    static Value join(Value like, List<Part> parts) {
        List<Value> values = parts.stream().map(Part::value).toList();
        if (like instanceof Value.Struct struct) {
            return new Value.Struct(
                    struct.type(),
                    parts.stream()
                            .map(part -> new Member(((Value.Str) part.key).text(), part.value))
                            .toList());
        }
        return isSet(like)
                ? new Value.Elements(PropertyKind.SET, values)
                : new Value.Entries(parts.stream().map(Part::key).toList(), values);
    }

    static String path(String above, Part part) {
        return above.isEmpty() || above.endsWith(":") || part.step.startsWith("[")
                ? above + part.step
                : above + "." + part.step;
    }

    private static boolean isSet(Value value) {
        return value instanceof Value.Elements elements && elements.kind() == PropertyKind.SET;
    }

    private static void add(Map<String, Part> parts, Value key, Value value) {
        String text = JsonOutput.keyText(key);
        boolean isName = key instanceof Value.Str name && name.kind() == PropertyKind.NAME;
        String step = text == null || key instanceof Value.Int ? "[" + JsonOutput.compact(key) + "]" : text;
        String identity = isName || text == null ? Names.fold(step) : step;
        for (int repeat = parts.size(); parts.containsKey(identity); repeat++) {
            identity += "#" + repeat;
        }
        parts.put(identity, new Part(key, step, value));
    }
}
