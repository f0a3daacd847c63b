package dev.pakfs.patch;

/**
 * What the user asks of a patch.
 *
 * @param oldKeys whether each pakchunk keeps the old build's key, or none, where the new build has another
 */
public record PatchOptions(boolean oldKeys) {
    public static final PatchOptions DEFAULT = new PatchOptions(false);
}
