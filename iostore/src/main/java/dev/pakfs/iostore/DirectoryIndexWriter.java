package dev.pakfs.iostore;

import static dev.pakfs.iostore.DirectoryIndex.NONE;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds a directory index: folders and files in linked lists, and the strings that name them. */
final class DirectoryIndexWriter {
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final Map<String, Folder> folders = new LinkedHashMap<>(Map.of("", new Folder(0, NONE, NONE)));
    private final ByteWriter files = new ByteWriter();
    private int fileCount;

    /** The path is below the mount point, and spells each folder as earlier ones did. */
    void add(String path, int slot) {
        Folder folder = requireNonNull(folders.get(""));
        int start = 0;
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', start)) {
            Folder child = folders.get(path.substring(0, slash));
            if (child == null) {
                child = new Folder(folders.size(), string(path.substring(start, slash)), folder.firstChild);
                folder.firstChild = child.number;
                folders.put(path.substring(0, slash), child);
            }
            folder = child;
            start = slash + 1;
        }
        files.i32(string(path.substring(start))).i32(folder.firstFile).i32(slot);
        folder.firstFile = fileCount++;
    }

    /** Empty if there are no paths. */
    byte[] finish(String mountPoint) {
        var out = new ByteWriter();
        if (fileCount > 0) {
            out.string(mountPoint).i32(folders.size());
            for (Folder folder : folders.values()) {
                out.i32(folder.name).i32(folder.firstChild);
                out.i32(folder.nextSibling).i32(folder.firstFile);
            }
            out.i32(fileCount).bytes(files.toArray()).i32(strings.size());
            strings.keySet().forEach(out::string);
        }
        return out.toArray();
    }

    private int string(String text) {
        return strings.computeIfAbsent(text, key -> strings.size());
    }

    private static final class Folder {
        final int number;
        final int name;
        final int nextSibling;
        int firstChild = NONE;
        int firstFile = NONE;

        Folder(int number, int name, int nextSibling) {
            this.number = number;
            this.name = name;
            this.nextSibling = nextSibling;
        }
    }
}
