package dev.pakfs.patch.merge;

import dev.pakfs.asset.object.compare.ValueClash;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A package or another file that several mods bring, with different bytes.
 *
 * @param path the file, or the package's header
 * @param mods lowest first
 * @param clashes empty if all their changes can be kept
 */
public record Overlap(String path, @Nullable String packageName, List<String> mods, List<ValueClash> clashes) {}
