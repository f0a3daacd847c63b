package dev.pakfs.vfs.io;

import java.util.List;

/** A staged build's files as they were shipped, wherever they lie. It is listed once. */
public interface Folder extends AutoCloseable {
    enum Kind {
        FILE,
        FOLDER,
        LINK
    }

    /**
     * A file, a folder or a link.
     *
     * @param path below the folder, with forward slashes
     * @param modified milliseconds since 1970
     * @param mode the permission bits
     * @param target where a link points; empty for the rest
     */
    record Member(String path, Kind kind, long size, long modified, int mode, String target) {}

    /** What messages call it. */
    String name();

    /** Sorted by path. A folder that has members may be left out. */
    List<Member> members();

    /** The bytes of a file as it was listed, or a failure. */
    Storage open(Member file) throws PakfsException;

    @Override
    void close();
}
