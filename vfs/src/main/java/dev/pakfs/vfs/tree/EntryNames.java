package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The paths of one container's entries, joined to its mount point and kept as folders and names in primitive arrays.
 * Every stored name passes through here, so this is where a path is kept from leaving the root.
 */
public final class EntryNames {
    private static final int ROOT = 0;
    private static final int NAMELESS = -1;

    private final String container;
    private final String mountPoint;
    private final int mountFolder;
    private final Rows folders = new Rows();
    private final Rows entries = new Rows();
    private int[] folderPathLengths = new int[16];
    private short[] folderDepths = new short[16];
    private Map<String, Integer> foldersByPath = new HashMap<>();
    private byte[] text = new byte[256];
    private int textSize;

    public EntryNames(String container, String mountPoint) throws PakfsException {
        this.container = container;
        this.mountPoint = mountPoint;
        folders.add(NAMELESS, 0, 0);
        this.mountFolder = descend(ROOT, Names.normalize(mountPoint));
    }

    /** The mount point as it is stored. */
    public String mountPoint() {
        return mountPoint;
    }

    public int mountFolder() {
        return mountFolder;
    }

    public int size() {
        return entries.size;
    }

    /** Makes room in one step, where the index says how much is coming. */
    public void reserve(int entryCount, int textBytes) throws PakfsException {
        Limit.ENTRIES.check(container, (long) size() + entryCount);
        entries.reserve(entryCount);
        text = Arrays.copyOf(text, Math.max(text.length, textSize + textBytes));
    }

    /** Frees the memory that only adding names needed. */
    public void trim() {
        foldersByPath = new HashMap<>();
        if (text.length - textSize > text.length / 4) {
            text = Arrays.copyOf(text, textSize);
        }
    }

    /** The folder at a path below the mount point. */
    public int folder(String path) throws PakfsException {
        Integer known = foldersByPath.get(path);
        if (known != null) {
            return known;
        }
        int split = path.lastIndexOf('/', path.length() - 2) + 1;
        Integer parent = foldersByPath.get(path.substring(0, split));
        int folder = parent == null ? descend(mountFolder, path) : descend(parent, path.substring(split));
        foldersByPath.put(path, folder);
        return folder;
    }

    /** A new folder below another. The merge joins folders that are made twice. */
    public int descend(int parent, String path) throws PakfsException {
        int folder = parent;
        for (String segment : Names.segments(path)) {
            if (!segment.equals("..") || folder != ROOT) {
                folder = addFolder(folder, append(folder, segment));
            }
        }
        return folder;
    }

    /** Adds an entry at a path below the mount point, and gives its number. */
    public int add(String path) throws PakfsException {
        int entry = addNameless();
        name(entry, path);
        return entry;
    }

    public int add(int folder, String name) throws PakfsException {
        int split = nameStart(name);
        int parent = descend(folder, name.substring(0, split));
        int start = append(parent, name.substring(split));
        return addEntry(parent, start, textSize - start);
    }

    /** Adds an entry whose name is UTF-8 or Latin-1 bytes, with no object made for the usual one. */
    public int add(int folder, byte[] name, int start, int length) throws PakfsException {
        if (!isPlainAscii(name, start, length)) {
            return add(folder, ByteReader.narrow(name, start, length));
        }
        return addEntry(folder, append(folder, name, start, length), length);
    }

    /** Adds an entry whose name is the FString that comes next. */
    public int add(int folder, ByteReader in) throws PakfsException {
        int start = in.position();
        int length = in.i32();
        if (length > 0 && length <= in.remaining() && in.data()[in.position() + length - 1] == 0) {
            return add(folder, in.data(), in.skip(length), length - 1);
        }
        return add(folder, in.seek(start).string());
    }

    public int addNameless() throws PakfsException {
        return addEntry(NAMELESS, 0, 0);
    }

    /** Gives an entry its path below the mount point. */
    public void name(int entry, String path) throws PakfsException {
        int split = nameStart(path);
        int folder = folder(path.substring(0, split));
        int start = append(folder, path.substring(split));
        entries.set(entry, folder, start, textSize - start);
    }

    /** Gives an entry its path from the root, wherever the mount point is. */
    public void nameFromRoot(int entry, String path) throws PakfsException {
        int split = nameStart(path);
        // No stored path has a NUL, so these keys meet no others.
        String key = "\0" + path.substring(0, split);
        Integer folder = foldersByPath.get(key);
        if (folder == null) {
            folder = descend(ROOT, path.substring(0, split));
            foldersByPath.put(key, folder);
        }
        int start = append(folder, path.substring(split));
        entries.set(entry, folder, start, textSize - start);
    }

    public boolean hasPath(int entry) {
        return entries.parents[entry] != NAMELESS;
    }

    /** From the root, in this container's own spelling. */
    public String path(int entry) {
        int end = folderPathLengths[entries.parents[entry]];
        byte[] path = new byte[end + entries.lengths[entry]];
        System.arraycopy(text, entries.starts[entry], path, end, entries.lengths[entry]);
        for (int folder = entries.parents[entry]; folder != ROOT; folder = folders.parents[folder]) {
            path[--end] = '/';
            end -= folders.lengths[folder];
            System.arraycopy(text, folders.starts[folder], path, end, folders.lengths[folder]);
        }
        return new String(path, UTF_8);
    }

    byte[] text() {
        return text;
    }

    /** Row 0 is the root, and a folder comes after its parent. */
    Rows folders() {
        return folders;
    }

    Rows entries() {
        return entries;
    }

    /** Adds a folder whose name has just been appended to the text, at {@code start}. */
    private int addFolder(int parent, int start) throws PakfsException {
        Limit.DEPTH.check(container, folderDepths[parent] + 1L);
        Limit.ENTRIES.check(container, folders.size);
        if (folders.size == folderPathLengths.length) {
            folderPathLengths = Arrays.copyOf(folderPathLengths, 2 * folders.size);
            folderDepths = Arrays.copyOf(folderDepths, 2 * folders.size);
        }
        folderPathLengths[folders.size] = folderPathLengths[parent] + textSize - start + 1;
        folderDepths[folders.size] = (short) (folderDepths[parent] + 1);
        return folders.add(parent, start, textSize - start);
    }

    private int addEntry(int folder, int start, int length) throws PakfsException {
        Limit.ENTRIES.check(container, size() + 1L);
        return entries.add(folder, start, length);
    }

    private static int nameStart(String path) {
        return Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
    }

    private static boolean isPlainAscii(byte[] name, int start, int length) {
        for (int i = start; i < start + length; i++) {
            if (name[i] <= 0 || name[i] == '/' || name[i] == '\\') {
                return false;
            }
        }
        return length > 2;
    }

    private int append(int folder, String name) throws PakfsException {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.indexOf('\0') >= 0) {
            throw new PakfsException(
                    PakfsException.Kind.DAMAGED,
                    container,
                    "its index has an unsafe path, with the name \"" + name + "\" in it",
                    "Do not trust this container; get a sound copy");
        }
        byte[] bytes = name.getBytes(UTF_8);
        return append(folder, bytes, 0, bytes.length);
    }

    private int append(int folder, byte[] name, int start, int length) throws PakfsException {
        Limit.NAME_BYTES.check(container, length);
        Limit.PATH_BYTES.check(container, (long) folderPathLengths[folder] + length);
        if (length > text.length - textSize) {
            Limit.INDEX_BYTES.check(container, (long) textSize + length);
            text = Arrays.copyOf(text, (int)
                    Math.min(Limit.INDEX_BYTES.max(), (long) textSize + Math.max(length, textSize >> 1)));
        }
        System.arraycopy(name, start, text, textSize, length);
        textSize += length;
        return textSize - length;
    }

    /** Names in folders: for each, its folder and where it lies in the text. */
    static final class Rows {
        int[] parents = new int[16];
        int[] starts = new int[16];
        short[] lengths = new short[16];
        int size;

        private int add(int parent, int start, int length) {
            if (size == parents.length) {
                reserve(size >> 1);
            }
            set(size, parent, start, length);
            return size++;
        }

        private void set(int row, int parent, int start, int length) {
            parents[row] = parent;
            starts[row] = start;
            lengths[row] = (short) length;
        }

        private void reserve(int more) {
            if (size + more > parents.length) {
                parents = Arrays.copyOf(parents, size + more);
                starts = Arrays.copyOf(starts, size + more);
                lengths = Arrays.copyOf(lengths, size + more);
            }
        }
    }
}
