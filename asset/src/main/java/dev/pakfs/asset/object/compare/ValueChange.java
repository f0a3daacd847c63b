package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One value that differs.
 *
 * @param property the way to it, such as {@code Rifle.Damage}. Rows and map entries go by key.
 * @param before null if it was added
 * @param after null if it was removed
 */
public record ValueChange(
        String property, @Nullable Value before, @Nullable Value after) {
    /** The old value as JSON on one line. */
    public Optional<String> beforeJson() {
        return Optional.ofNullable(before).map(JsonOutput::compact);
    }

    /** The new value as JSON on one line. */
    public Optional<String> afterJson() {
        return Optional.ofNullable(after).map(JsonOutput::compact);
    }
}
