package dev.pakfs.asset.media;

import dev.pakfs.asset.pixel.Picture;
import dev.pakfs.asset.pixel.PixelFormat;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** One size of a texture, stored whole or in the tiles of a virtual texture. */
interface Mip {
    int width();

    int height();

    int slices();

    /** The bulk data that holds it. */
    BulkPayload payload();

    /** Why the payload is not what a mip of this size and format takes, or null if it is. */
    @Nullable
    String misfit(PixelFormat format);

    /** Reads the stored bytes of the first slices. Call it only if the payload is present and fits. */
    Picture picture(PixelFormat format, int slices) throws PakfsException;
}
