package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Limit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;

/**
 * The entries of a container: first those that its directory index names, then the chunks that have no path.
 *
 * @param slots each entry's slot in the table of contents
 * @param badRows how many files were left out, because their rows point outside the tables
 */
@SuppressWarnings("ArrayRecordComponent")
record DirectoryIndex(EntryNames names, int[] slots, int badRows) {
    /** No link, and no name. */
    static final int NONE = -1;

    private static final int FOLDER_BYTES = 16;
    private static final int FILE_BYTES = 12;

    static DirectoryIndex nameless(String container, int chunkCount) throws PakfsException {
        return withNamelessChunks(new EntryNames(container, ""), new int[0], chunkCount, 0);
    }

    static DirectoryIndex read(byte[] index, String container, int chunkCount) throws PakfsException {
        if (index.length == 0) {
            return nameless(container, chunkCount);
        }
        var in = new ByteReader(index, problem -> PakfsException.damaged(container, "bad directory index: " + problem));
        var names = new EntryNames(container, in.string());
        int[] folders = table(in, FOLDER_BYTES);
        int[] files = table(in, FILE_BYTES);
        int[] strings = new int[in.count(4)];
        int textBytes = in.remaining() - 4 * strings.length;
        for (int i = 0; i < strings.length; i++) {
            strings[i] = in.position();
            long length = in.i32();
            // Each string may be used any number of times.
            Limit.NAME_BYTES.check(container, Math.abs(length) - 1);
            in.skip(length < 0 ? -2 * length : length);
        }
        int[] fileFolders = walk(in, names, folders, files, strings);
        int[] slots = new int[fileFolders.length];
        names.reserve(Math.max(slots.length, chunkCount), textBytes);
        int badRows = 0;
        for (int file = 0; file < fileFolders.length; file++) {
            int name = files[3 * file];
            int slot = files[3 * file + 2];
            if (fileFolders[file] == NONE) {
                continue;
            }
            if (name >= 0 && name < strings.length && slot >= 0 && slot < chunkCount) {
                slots[names.add(fileFolders[file], in.seek(strings[name]))] = slot;
            } else if (++badRows > fileFolders.length / 2) {
                throw in.fail("most of its files name no chunk or no string");
            }
        }
        return withNamelessChunks(names, slots, chunkCount, badRows);
    }

    /** Follows the links, which may be cyclic in a damaged file. Gives each file's folder among the names. */
    private static int[] walk(ByteReader in, EntryNames names, int[] folders, int[] files, int[] strings)
            throws PakfsException {
        int[] fileFolders = new int[files.length / 3];
        Arrays.fill(fileFolders, NONE);
        var seen = new BitSet();
        record Visit(int folder, int parent) {}
        Deque<Visit> pending = new ArrayDeque<>();
        pending.push(new Visit(folders.length == 0 ? NONE : 0, names.mountFolder()));
        while (!pending.isEmpty()) {
            Visit visit = pending.pop();
            if (visit.folder == NONE) {
                continue;
            }
            int row = 4 * checked(in, visit.folder, folders.length / 4);
            if (seen.get(visit.folder)) {
                throw in.fail("its folders form a cycle");
            }
            seen.set(visit.folder);
            int folder = visit.parent;
            if (folders[row] != NONE) {
                in.seek(strings[checked(in, folders[row], strings.length)]);
                folder = names.descend(folder, in.string());
            }
            // A name with slashes makes several folders, at each of its uses.
            if (folder - names.mountFolder() > in.data().length) {
                throw in.fail("it makes more folders than it has bytes");
            }
            pending.push(new Visit(folders[row + 2], visit.parent));
            pending.push(new Visit(folders[row + 1], folder));
            for (int file = folders[row + 3]; file != NONE; file = files[3 * file + 1]) {
                if (fileFolders[checked(in, file, fileFolders.length)] != NONE) {
                    throw in.fail("its files form a cycle");
                }
                fileFolders[file] = folder;
            }
        }
        return fileFolders;
    }

    private static DirectoryIndex withNamelessChunks(EntryNames names, int[] namedSlots, int chunkCount, int badRows)
            throws PakfsException {
        var named = new BitSet(chunkCount);
        for (int entry = 0; entry < names.size(); entry++) {
            named.set(namedSlots[entry]);
        }
        int[] slots = Arrays.copyOf(namedSlots, names.size() + chunkCount - named.cardinality());
        for (int slot = named.nextClearBit(0); slot < chunkCount; slot = named.nextClearBit(slot + 1)) {
            slots[names.addNameless()] = slot;
        }
        names.trim();
        return new DirectoryIndex(names, slots, badRows);
    }

    private static int[] table(ByteReader in, int rowBytes) throws PakfsException {
        int length = in.count(rowBytes) * rowBytes;
        int[] table = new int[length / 4];
        ByteBuffer.wrap(in.data(), in.skip(length), length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(table);
        return table;
    }

    private static int checked(ByteReader in, int index, int count) throws PakfsException {
        if (index < 0 || index >= count) {
            throw in.fail("it refers to item " + Integer.toUnsignedString(index) + " of " + count);
        }
        return index;
    }
}
