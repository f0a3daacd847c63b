package dev.pakfs.asset.media;

import dev.pakfs.vfs.io.PakfsException;

/**
 * A file that is made from an export. It holds nothing open, and threads may share it.
 *
 * @param suffix what is appended to the name of the package's header, such as {@code .png}
 */
public record MediaFile(String suffix, Generator generator) {
    /** Makes the file anew at each call. */
    public interface Generator {
        byte[] bytes() throws PakfsException;
    }
}
