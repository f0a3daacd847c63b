package dev.pakfs.pak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import java.util.Arrays;
import java.util.List;

/** The flat form of the full directory index, from version 13: sorted tables, and folder paths that share prefixes. */
final class FlatDirectory {
    private static final int MAGIC = 0x50464451;
    private static final int RESTART_INTERVAL = 16;

    private FlatDirectory() {}

    static boolean starts(byte[] index) {
        return index.length >= 4 && ByteReader.i32(index, 0) == MAGIC;
    }

    /** Adds each listed file to the names and, under the same number, to the entries. */
    static void read(ByteReader in, EntryNames names, EntryTable entries) throws PakfsException {
        in.skip(4);
        int folderCount = in.count(12);
        int fileCount = in.count(8);
        int interval = in.i32();
        int folderBytes = in.count(1);
        int nameBytes = in.count(1);
        int hashCount = in.count(12);
        if (interval < 1) {
            throw in.fail("the restart interval is " + interval);
        }
        in.skip(4 + 12L * hashCount + 4 * ((folderCount + interval - 1L) / interval + 1));
        int[] firstFiles = offsets(in, folderCount, fileCount);
        int[] nameStarts = offsets(in, fileCount, nameBytes);
        int locations = in.skip(4L * fileCount);
        var paths = new FolderPaths(new ByteReader(in.bytes(folderBytes), in::fail), names);
        int nameText = in.skip(nameBytes);

        for (int i = 0; i < folderCount; i++) {
            int folder = paths.next();
            for (int file = firstFiles[i]; file < firstFiles[i + 1]; file++) {
                names.add(folder, in.data(), nameText + nameStarts[file], nameStarts[file + 1] - nameStarts[file]);
                entries.add(ByteReader.i32(in.data(), locations + 4 * file));
            }
        }
    }

    /** Reads a table of offsets that cuts the range from 0 to {@code end} into {@code count} pieces. */
    private static int[] offsets(ByteReader in, int count, int end) throws PakfsException {
        int[] offsets = new int[count + 1];
        for (int i = 0; i <= count; i++) {
            offsets[i] = in.i32();
            if ((i == 0 ? offsets[i] != 0 : offsets[i] < offsets[i - 1]) || (i == count && offsets[i] != end)) {
                throw in.fail("a table of offsets is out of order");
            }
        }
        return offsets;
    }

    /** {@code hashes} are in unsigned order. */
    static void write(ByteWriter out, DirectoryMap directory, List<IndexWriter.HashedPath> hashes) {
        var restarts = new ByteWriter();
        var firstFiles = new ByteWriter();
        var nameStarts = new ByteWriter();
        var locations = new ByteWriter();
        var paths = new ByteWriter();
        var names = new ByteWriter();
        byte[] previous = new byte[0];
        int folderCount = 0;
        for (var folder : directory.folders().entrySet()) {
            byte[] path = folder.getKey().getBytes(UTF_8);
            int shared = Arrays.mismatch(previous, path);
            if (folderCount++ % RESTART_INTERVAL == 0) {
                restarts.i32(paths.size());
                shared = 0;
            }
            paths.i32(shared).i32(path.length - shared).bytes(path, shared, path.length - shared);
            previous = path;
            firstFiles.i32(locations.size() / 4);
            for (DirectoryMap.ListedFile file : folder.getValue()) {
                nameStarts.i32(names.size());
                names.bytes(file.name().getBytes(UTF_8));
                locations.i32(file.location());
            }
        }
        int fileCount = locations.size() / 4;
        out.i32(MAGIC).i32(folderCount).i32(fileCount).i32(RESTART_INTERVAL);
        out.i32(paths.size()).i32(names.size()).i32(hashes.size()).i32(0);
        hashes.forEach(path -> out.i64(path.hash()));
        hashes.forEach(path -> out.i32(path.location()));
        out.bytes(restarts.i32(paths.size()).toArray());
        out.bytes(firstFiles.i32(fileCount).toArray());
        out.bytes(nameStarts.i32(names.size()).toArray());
        out.bytes(locations.toArray()).bytes(paths.toArray()).bytes(names.toArray());
    }
}
