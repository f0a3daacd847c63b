package dev.pakfs.asset.object.value;

import org.jspecify.annotations.Nullable;

/**
 * One property of a list, or one field of a native struct.
 *
 * @param key its name, followed by {@code [i]} for any element of a static array but the first
 * @param storage how a property list held it
 */
public record Member(String key, Value value, @Nullable Storage storage) {
    /** A property's tag or slot. Only the serializer that made it looks inside. */
    public interface Storage {}

    public Member(String key, Value value) {
        this(key, value, null);
    }

    public static String key(String name, int staticArrayIndex) {
        return staticArrayIndex == 0 ? name : name + "[" + staticArrayIndex + "]";
    }
}
