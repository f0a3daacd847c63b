package dev.pakfs.vfs.io;

import java.util.List;

/** Where stored bytes come from. It gives the bytes that were there when it was opened, or fails. */
public interface Storage extends Content, Preloadable {
    /** The name that messages give. */
    String name();

    /** Milliseconds since 1970. */
    long modified();

    @Override
    default List<StoredRange> storedRanges() {
        return List.of(new StoredRange(this, 0, size()));
    }
}
