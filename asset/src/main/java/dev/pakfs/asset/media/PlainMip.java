package dev.pakfs.asset.media;

import dev.pakfs.asset.pixel.BlockPicture;
import dev.pakfs.asset.pixel.Picture;
import dev.pakfs.asset.pixel.PixelFormat;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A mip whose slices follow one another in its payload. */
record PlainMip(int width, int height, int slices, BulkPayload payload) implements Mip {
    @Override
    public @Nullable String misfit(PixelFormat format) {
        long expected = format.storedSize(width, height) * slices;
        return payload.size() == expected
                ? null
                : "it has " + payload.size() + " bytes where its size takes " + expected + ", as in a console's cook";
    }

    @Override
    public Picture picture(PixelFormat format, int count) throws PakfsException {
        byte[] stored = payload.read(0, Math.toIntExact(format.storedSize(width, height) * count));
        return new BlockPicture(format, ByteBuffer.wrap(stored), width, height, count);
    }
}
