package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.object.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that several mods change in different ways.
 *
 * @param property empty where the mods clash over a whole file
 * @param base null if the base lacks it
 * @param versions lowest mod first
 */
public record ValueClash(String property, @Nullable Value base, List<Version> versions) {
    /** What one mod has in some place; null if it has nothing there. */
    public record Version(String mod, @Nullable Value value) {}
}
