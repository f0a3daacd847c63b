package dev.pakfs.game.compare;

import dev.pakfs.asset.object.compare.ValueChange;
import java.util.List;

/**
 * What differs inside two versions of a package or file.
 *
 * @param values properties, rows, localised strings or lines
 * @param textures those that look different
 * @param undecoded the objects and files that differ in data which pakfs does not decode, such as a mesh's geometry
 * @param errors why some parts could not be compared
 */
public record ContentDiff(
        List<ValueChange> values, List<TextureChange> textures, List<String> undecoded, List<String> errors) {
    static ContentDiff of(List<ValueChange> values) {
        return new ContentDiff(values, List.of(), List.of(), List.of());
    }

    static ContentDiff failed(String error) {
        return new ContentDiff(List.of(), List.of(), List.of(), List.of(error));
    }

    /** Whether all of both versions was compared, and nothing that a game would read differs. */
    public boolean hasSameValues() {
        return values.isEmpty() && textures.isEmpty() && undecoded.isEmpty() && errors.isEmpty();
    }
}
