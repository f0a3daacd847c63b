package dev.pakfs.pak;

import static dev.pakfs.pak.PakVersion.Feature.UTF8_NAMES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The nested form of a directory index: folders by path, each with its files' names and locations. */
final class DirectoryMap {
    /** How the mount point itself is listed. */
    static final String ROOT = "/";

    // The flat directory index requires this order of folders and of files, and the nested one accepts any.
    private final NavigableMap<String, List<ListedFile>> folders = new TreeMap<>(DirectoryMap::compareFolded);

    /** A path below the mount point, and the location of its entry. */
    record ListedFile(String path, int location) {
        String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    /** Lists the files, and every folder above them. */
    DirectoryMap(Stream<ListedFile> files) {
        files.forEach(file ->
                filesIn(file.path.substring(0, file.path.lastIndexOf('/') + 1)).add(file));
        folders.values()
                .forEach(listed -> listed.sort(Comparator.comparing(ListedFile::path, DirectoryMap::compareFolded)));
    }

    /** Orders two names as the UTF-8 bytes of their folded forms are ordered, without making those. */
    private static int compareFolded(String first, String second) {
        for (int i = 0; i < Math.min(first.length(), second.length()); i++) {
            if (Names.fold(first.charAt(i)) != Names.fold(second.charAt(i))) {
                return Names.fold(first.codePointAt(i)) - Names.fold(second.codePointAt(i));
            }
        }
        return first.length() - second.length();
    }

    private List<ListedFile> filesIn(String folder) {
        String key = folder.isEmpty() ? ROOT : folder;
        if (!folders.containsKey(key)) {
            folders.putIfAbsent(ROOT, new ArrayList<>());
            for (int slash = folder.indexOf('/'); slash >= 0; slash = folder.indexOf('/', slash + 1)) {
                folders.putIfAbsent(folder.substring(0, slash + 1), new ArrayList<>());
            }
        }
        return requireNonNull(folders.get(key));
    }

    Map<String, List<ListedFile>> folders() {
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
            for (ListedFile file : files) {
                if (version.has(UTF8_NAMES)) {
                    byte[] bytes = file.name().getBytes(UTF_8);
                    out.i32(bytes.length).bytes(bytes);
                } else {
                    out.string(file.name());
                }
                out.i32(file.location);
            }
        });
    }
}
