package dev.pakfs.vfs.io;

import java.util.List;

/** Content that can say where its stored bytes lie, so that they can be downloaded before they are read. */
public interface Preloadable {
    /** The ranges that a read of the whole content needs, in its order. */
    List<StoredRange> storedRanges() throws PakfsException;
}
