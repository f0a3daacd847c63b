package dev.pakfs.pak;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Names;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The entries of a pak that stores only the hashes of their paths. A path from elsewhere can be tested against them. */
final class HashedNames {
    private final PathHash pathHash;
    private final EntryNames names;
    private final String mountPrefix;
    private final int firstEntry;
    // Ascending, so that hash i belongs to entry firstEntry + i.
    private final long[] hashes;

    /** Reads a path hash index: its pruned directory gives named entries, and every other hash a nameless one. */
    HashedNames(ByteReader in, PathHash pathHash, EntryNames names, EntryTable entries) throws PakfsException {
        this.pathHash = pathHash;
        this.names = names;
        String mountPoint = Names.normalize(names.mountPoint());
        this.mountPrefix = mountPoint.isEmpty() ? "" : Names.fold(mountPoint) + "/";

        NavigableMap<Long, Integer> locations = new TreeMap<>();
        for (int count = in.count(12); count > 0; count--) {
            locations.put(in.i64(), in.i32());
        }
        DirectoryMap.read(in, pathHash.version(), names, entries);
        firstEntry = names.size();
        for (int entry = 0; entry < firstEntry; entry++) {
            locations.remove(pathHash.of(names.path(entry).substring(mountPrefix.length())));
        }
        hashes = new long[locations.size()];
        for (var hashed : locations.entrySet()) {
            hashes[names.addNameless() - firstEntry] = hashed.getKey();
            entries.add(hashed.getValue());
        }
    }

    int count() {
        return hashes.length;
    }

    String placeholder(int entry) {
        return ".hashes/" + HexFormat.of().toHexDigits(hashes[entry - firstEntry]);
    }

    void recover(String path) throws PakfsException {
        if (Names.fold(path).startsWith(mountPrefix)) {
            String relative = path.substring(mountPrefix.length());
            int found = Arrays.binarySearch(hashes, pathHash.of(relative));
            if (found >= 0 && !names.hasPath(firstEntry + found)) {
                names.name(firstEntry + found, relative);
            }
        }
    }
}
