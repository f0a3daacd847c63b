package dev.pakfs.patch;

import dev.pakfs.patch.pack.ShippingOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of a patch.
 *
 * @param oldKeys whether each pakchunk keeps the old build's key, or none, where the new build has another
 * @param engine the one that the user named, if any
 */
public record PatchOptions(
        boolean oldKeys, ShippingOptions shipping, @Nullable String engine) {
    public static final PatchOptions DEFAULT = new PatchOptions(false, ShippingOptions.NONE, null);
}
