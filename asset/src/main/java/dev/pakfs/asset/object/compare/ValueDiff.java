package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.object.compare.KeyedParts.Part;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Lists what differs between two values. The order of members, map entries and set elements does not count. */
public final class ValueDiff {
    private final List<ValueChange> changes = new ArrayList<>();
    private final boolean stopAtFirst;

    private ValueDiff(boolean stopAtFirst) {
        this.stopAtFirst = stopAtFirst;
    }

    /** {@code property} is what each change's path begins with, and may be empty. */
    public static List<ValueChange> between(String property, Value before, Value after) {
        var diff = new ValueDiff(false);
        diff.compare(property, before, after);
        return diff.changes;
    }

    public static boolean same(Value one, Value other) {
        var diff = new ValueDiff(true);
        diff.compare("", one, other);
        return diff.changes.isEmpty();
    }

    private void compare(String property, Value before, Value after) {
        if (stopAtFirst && !changes.isEmpty()) {
            return;
        } else if (KeyedParts.canMatch(before, after)) {
            compareParts(property, KeyedParts.of(before), KeyedParts.of(after));
        } else if (before instanceof Value.Elements old && after instanceof Value.Elements now) {
            compareElements(property, old.items(), now.items());
        } else if (!sameLeaf(before, after)) {
            changes.add(new ValueChange(property, before, after));
        }
    }

    private void compareParts(String property, Map<String, Part> before, Map<String, Part> after) {
        before.forEach((identity, old) -> {
            Part now = after.remove(identity);
            if (now == null) {
                changes.add(new ValueChange(KeyedParts.path(property, old), old.value(), null));
            } else {
                compare(KeyedParts.path(property, now), old.value(), now.value());
            }
        });
        after.values()
                .forEach(added -> changes.add(new ValueChange(KeyedParts.path(property, added), null, added.value())));
    }

    /** The equal ends are set aside first, so that one insertion shows as one change. */
    private void compareElements(String property, List<Value> before, List<Value> after) {
        int shorter = Math.min(before.size(), after.size());
        int equalAtEnd = 0;
        while (before.size() != after.size()
                && !stopAtFirst
                && equalAtEnd < shorter
                && same(before.get(before.size() - 1 - equalAtEnd), after.get(after.size() - 1 - equalAtEnd))) {
            equalAtEnd++;
        }
        for (int i = 0; i < Math.max(before.size(), after.size()) - equalAtEnd; i++) {
            String element = property + "[" + i + "]";
            if (i < shorter - equalAtEnd) {
                compare(element, before.get(i), after.get(i));
            } else if (before.size() > shorter) {
                changes.add(new ValueChange(element, before.get(i), null));
            } else {
                changes.add(new ValueChange(element, null, after.get(i)));
            }
        }
    }

    private static boolean sameLeaf(Value one, Value other) {
        if (one instanceof Value.Bytes first && other instanceof Value.Bytes second) {
            return Arrays.equals(first.bytes(), second.bytes());
        } else if (one instanceof Value.Undecoded first && other instanceof Value.Undecoded second) {
            return Arrays.equals(first.bytes(), second.bytes());
        } else if (one instanceof Value.Real first && other instanceof Value.Real second) {
            return Double.compare(first.value(), second.value()) == 0;
        }
        String text = JsonOutput.keyText(one);
        return text != null
                ? text.equals(JsonOutput.keyText(other))
                : one instanceof Value.Null ? other instanceof Value.Null : one.equals(other);
    }
}
