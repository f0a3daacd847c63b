package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.object.compare.KeyedParts.Part;
import dev.pakfs.asset.object.compare.ValueClash.Version;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the changes that several mods make to one value, row by row and property by property. */
public final class ValueMerge {
    private final List<ValueClash> clashes = new ArrayList<>();

    /** The clashes of all merges so far. In each of them the highest mod's value was taken. */
    public List<ValueClash> clashes() {
        return clashes;
    }

    /** {@code versions} has the lowest mod first. Null stands for a value that is absent. */
    public @Nullable Value merge(String property, @Nullable Value base, List<Version> versions) {
        String baseText = text(base);
        List<Version> changed = versions.stream()
                .filter(version -> !text(version.value()).equals(baseText))
                .toList();
        if (changed.isEmpty()) {
            return base;
        }
        Value highest = changed.get(changed.size() - 1).value();
        if (changed.stream().allMatch(version -> same(version.value(), highest))) {
            return highest;
        } else if (highest != null
                && (base == null || haveSameParts(base, highest))
                && changed.stream().allMatch(version -> haveSameParts(version.value(), highest))) {
            return mergeParts(property, base, changed, highest);
        } else if (base instanceof Value.Elements array
                && changed.stream().allMatch(version -> keepsPositions(array, version.value()))) {
            return mergeElements(property, array, changed);
        }
        clashes.add(new ValueClash(property, base, changed));
        return highest;
    }

    private Value mergeParts(String property, @Nullable Value base, List<Version> versions, Value like) {
        Map<String, Part> baseParts = base == null ? Map.of() : KeyedParts.of(base);
        List<Map<String, Part>> modParts = versions.stream()
                .map(version -> KeyedParts.of(Objects.requireNonNull(version.value())))
                .toList();
        // The order is the base's, unless a mod has changed it. What the others add follows.
        Map<String, Part> order = new LinkedHashMap<>(baseParts);
        for (Map<String, Part> parts : modParts) {
            List<String> kept =
                    parts.keySet().stream().filter(baseParts::containsKey).toList();
            if (!kept.equals(
                    baseParts.keySet().stream().filter(parts::containsKey).toList())) {
                order = new LinkedHashMap<>(parts);
            }
        }
        for (Map<String, Part> parts : modParts) {
            parts.forEach(order::putIfAbsent);
        }
        List<Part> merged = new ArrayList<>();
        order.forEach((identity, part) -> {
            List<Version> ofPart = IntStream.range(0, versions.size())
                    .mapToObj(i -> new Version(versions.get(i).mod(), valueIn(modParts.get(i), identity)))
                    .toList();
            Value value = merge(KeyedParts.path(property, part), valueIn(baseParts, identity), ofPart);
            if (value != null) {
                merged.add(new Part(part.key(), part.step(), value));
            }
        });
        return KeyedParts.join(like, merged);
    }

    private Value mergeElements(String property, Value.Elements base, List<Version> versions) {
        List<Value> merged = new ArrayList<>();
        for (Value item : base.items()) {
            int index = merged.size();
            List<Version> ofItem = versions.stream()
                    .map(version -> new Version(
                            version.mod(),
                            ((Value.Elements) Objects.requireNonNull(version.value()))
                                    .items()
                                    .get(index)))
                    .toList();
            merged.add(Objects.requireNonNull(merge(property + "[" + index + "]", item, ofItem)));
        }
        return new Value.Elements(base.kind(), merged);
    }

    /** The members of a text make sense only together, and so do an InstancedStruct's type and value. */
    private static boolean haveSameParts(@Nullable Value one, Value other) {
        if (one instanceof Value.Struct first && other instanceof Value.Struct second) {
            return !first.type().equals("Text")
                    && (!first.type().equals("InstancedStruct")
                            || same(
                                    first.get("Type").orElse(null),
                                    second.get("Type").orElse(null)));
        }
        return one != null && KeyedParts.canMatch(one, other);
    }

    /** An array's elements have no keys, so they are merged only if no mod adds, removes or moves any. */
    private static boolean keepsPositions(Value.Elements base, @Nullable Value version) {
        if (!(version instanceof Value.Elements array)
                || array.items().size() != base.items().size()) {
            return false;
        }
        List<String> before = base.items().stream().map(ValueMerge::text).toList();
        Set<String> anywhere = new HashSet<>(before);
        return IntStream.range(0, before.size()).allMatch(i -> {
            String item = text(array.items().get(i));
            return item.equals(before.get(i)) || !anywhere.contains(item);
        });
    }

    private static @Nullable Value valueIn(Map<String, Part> parts, String identity) {
        Part part = parts.get(identity);
        return part == null ? null : part.value();
    }

    private static boolean same(@Nullable Value one, @Nullable Value other) {
        return (one != null && other != null) ? ValueDiff.same(one, other) : Objects.equals(one, other);
    }

    private static String text(@Nullable Value value) {
        return value == null ? "" : JsonOutput.compact(value);
    }
}
