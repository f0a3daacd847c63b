package dev.pakfs.asset.media;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/**
 * Some bulk data of a package, such as a mip. It holds no file open, so it may be read long after it was found.
 *
 * @param suffix of the file that holds it; {@link PackageFile#EXPORTS} stands for the export data in either layout
 * @param absence why it cannot be read, or null if it can
 */
record BulkPayload(
        PayloadFiles files,
        String suffix,
        long offset,
        long size,
        @Nullable String absence) {
    /** The most that is read into memory at once. */
    static final int MAX_BYTES = 1 << 30;

    /** Reads a part that lies within the payload. */
    byte[] read(long start, int length) throws PakfsException {
        try (Content file = files.open(suffix)) {
            return file.bytes(offset + start, length);
        }
    }
}
