package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.UTF8_NAMES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Names;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The nested form of a directory index: folders by path, each with its files' names and locations. */
final class DirectoryMap {
    /** How the mount point itself is listed. */
    static final String ROOT = "/";

    /** The flat directory index requires this order, and the nested one accepts any. */
    private static final Comparator<String> ORDER = (a, b) ->
            Arrays.compareUnsigned(Names.fold(a).getBytes(UTF_8), Names.fold(b).getBytes(UTF_8));

    private final NavigableMap<String, Map<String, Integer>> folders = new TreeMap<>(ORDER);

    /** Lists the file, and every folder above it. */
    void add(String path, int location) {
        int split = path.lastIndexOf('/') + 1;
        files(path.substring(0, split)).put(path.substring(split), location);
    }

    private Map<String, Integer> files(String folder) {
        String key = folder.isEmpty() ? ROOT : folder;
        if (!folders.containsKey(key)) {
            folders.putIfAbsent(ROOT, new TreeMap<>(ORDER));
            for (int slash = folder.indexOf('/'); slash >= 0; slash = folder.indexOf('/', slash + 1)) {
                folders.putIfAbsent(folder.substring(0, slash + 1), new TreeMap<>(ORDER));
            }
        }
        return requireNonNull(folders.get(key));
    }

    Map<String, Map<String, Integer>> folders() {
        return folders;
    }

    /** Adds each listed file to the names and, under the same number, to the entries. */
    static void read(ByteReader in, PakVersion version, EntryNames names, EntryTable entries) throws PakfsException {
        for (int folders = in.count(8); folders > 0; folders--) {
            int folder = names.folder(in.string());
            for (int files = in.count(8); files > 0; files--) {
                if (version.has(UTF8_NAMES)) {
                    int length = in.count(1);
                    int start = in.skip(length);
                    boolean terminated = length > 0 && in.data()[start + length - 1] == 0;
                    names.add(folder, in.data(), start, terminated ? length - 1 : length);
                } else {
                    names.add(folder, in);
                }
                entries.add(in.i32());
            }
        }
    }

    void write(ByteWriter out, PakVersion version) {
        out.i32(folders.size());
        folders.forEach((folder, files) -> {
            out.string(folder).i32(files.size());
            files.forEach((name, location) -> {
                if (version.has(UTF8_NAMES)) {
                    byte[] bytes = name.getBytes(UTF_8);
                    out.i32(bytes.length).bytes(bytes);
                } else {
                    out.string(name);
                }
                out.i32(location);
            });
        });
    }
}
