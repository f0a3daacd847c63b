package dev.pakfs.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file or folder that exists, with the path by which it was asked for. */
record BuildNode(BuildPath path, Tree tree, int number) {
    static BuildNode at(Path any) throws NoSuchFileException {
        BuildPath path = BuildPath.of(any);
        Tree tree = path.getFileSystem().tree();
        int node = Tree.ROOT;
        for (String name : path.names()) {
            if (!tree.isFolder(node)) {
                node = Tree.ABSENT;
            } else if (name.equals("..")) {
                node = node == Tree.ROOT ? node : tree.parent(node);
            } else if (!name.equals(".")) {
                byte[] bytes = name.getBytes(UTF_8);
                node = tree.lookup(node, bytes, 0, bytes.length);
            }
            if (node == Tree.ABSENT) {
                throw new NoSuchFileException(path.toString());
            }
        }
        return new BuildNode(path, tree, node);
    }

    BuildFileSystem fileSystem() {
        return path.getFileSystem();
    }

    boolean isFile() {
        return tree.isFile(number);
    }

    boolean isExecutable() {
        return !isFile() || entry().isExecutable();
    }

    Entry entry() {
        return tree.entry(number);
    }

    String storedPath() {
        return number == Tree.ROOT ? "" : tree.path(number);
    }
}
