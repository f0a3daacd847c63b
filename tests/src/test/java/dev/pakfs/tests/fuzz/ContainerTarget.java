package dev.pakfs.tests.fuzz;

import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.Arrays;

/** What must hold for any container that opens: its paths stay below the root, and a file reads one way only. */
abstract class ContainerTarget extends FuzzTarget {
    /** For spreading a container out. */
    static final int WINDOW = 4096;

    private static final int ENTRIES_READ = 8;
    private static final int READ_WHOLE = 1 << 18;

    ContainerTarget(Path folder) {
        super(folder);
    }

    /** Files of no block, one and several; in folders; with names narrow and wide. */
    final Sample sample(String name) {
        return Sample.at(folder, name)
                .with(options -> options.withBlockSize(96))
                .file("G/Content/A.uasset", Sample.prose(200, 1))
                .file("G/Content/地图/b", "b")
                .file("G/Config/c.ini", "");
    }

    final void explore(Container container) throws PakfsException {
        container.header();
        container.missingKey();
        container.recoverName("G/Content/A.uasset");
        Tree tree = treeOf(container);
        for (int file : tree.sortedFiles()) {
            String path = tree.path(file);
            check(Names.normalize(path).equals(path) && path.indexOf('\0') < 0, "a path is plain and relative");
            check(tree.find(path) == file, "a listed path leads to its file");
            check(tree.claims(file).get(0).entry().index() == tree.entry(file).index(), "the winner is named first");
        }
        for (int index = 0; index < container.names().size(); index++) {
            var entry = new Entry(tree.layers().get(0), index);
            entry.path();
            entry.codec();
            check(entry.size() >= 0 && entry.storedSize() >= 0, "no size is negative");
            if (index < ENTRIES_READ && !entry.isDeleteRecord()) {
                read(entry);
            }
        }
        container.verifyIndex();
    }

    /** Whatever both can read, a container that was spread out must give as the shipped one does. */
    static void compare(Container shipped, Container spread) {
        for (int entry = 0; entry < Math.min(shipped.names().size(), ENTRIES_READ); entry++) {
            if (!shipped.isDeleteRecord(entry) && shipped.size(entry) <= READ_WHOLE) {
                try (Content before = shipped.open(entry);
                        Content after = spread.open(entry)) {
                    check(
                            Arrays.equals(before.bytes(0, (int) before.size()), after.bytes(0, (int) after.size())),
                            "spreading changes no file");
                } catch (PakfsException e) {
                    // The entry is damaged.
                }
            }
        }
    }

    private static void read(Entry entry) {
        try (Content content = entry.open()) {
            long size = content.size();
            check(size == entry.size(), "a file is as long as it is listed");
            byte[] end = content.bytes(Math.max(0, size - 100), (int) Math.min(size, 100));
            if (size <= READ_WHOLE) {
                byte[] whole = content.bytes(0, (int) size);
                check(
                        Arrays.equals(end, 0, end.length, whole, whole.length - end.length, whole.length),
                        "a part equals the whole");
                entry.verify();
            }
        } catch (PakfsException e) {
            // One bad entry leaves the others to be read.
        }
    }
}
