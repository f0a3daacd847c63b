package dev.pakfs.asset.object.schema;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The labels of an enum, without {@code Type::}, and their values. */
public final class EnumSchema {
    private final Map<String, Long> values = new LinkedHashMap<>();
    private final Map<Long, String> labels = new HashMap<>();

    /** The names may have the prefix. Of several names for one value, the first is its label. */
    public EnumSchema(List<String> names, long[] numbers) {
        for (int i = 0; i < names.size(); i++) {
            String label = withoutPrefix(names.get(i));
            if (values.putIfAbsent(label, numbers[i]) == null) {
                labels.putIfAbsent(numbers[i], label);
            }
        }
    }

    public static String withoutPrefix(String name) {
        int colons = name.lastIndexOf("::");
        return colons < 0 ? name : name.substring(colons + 2);
    }

    public @Nullable String label(long value) {
        return labels.get(value);
    }

    public @Nullable Long value(String label) {
        return values.get(label);
    }

    public Set<String> labels() {
        return Collections.unmodifiableSet(values.keySet());
    }
}
