package dev.pakfs.asset.media;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a texture or sound export gives.
 *
 * @param export its row in the export map
 * @param kind {@code texture} or {@code sound}
 * @param facts strings and numbers, in the order in which to show them; only {@code error} if there are no files
 * @param texture null for a sound, and for a texture that cannot be shown
 */
public record ExportMedia(
        int export,
        String kind,
        Map<String, Object> facts,
        List<MediaFile> files,
        @Nullable Texture texture) {}
