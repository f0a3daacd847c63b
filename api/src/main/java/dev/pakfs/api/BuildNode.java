package dev.pakfs.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file or folder that exists, with the path by which it was asked for. */
record BuildNode(BuildPath path, View view, int number) {
    static BuildNode at(Path any) throws IOException {
        BuildPath path = BuildPath.of(any);
        View view = path.getFileSystem().view();
        int node = View.ROOT;
        for (String name : path.names()) {
            int folder = node;
            if (!view.isFolder(folder)) {
                node = View.ABSENT;
            } else if (name.equals("..")) {
                node = view.parent(folder);
            } else if (!name.equals(".")) {
                node = path.getFileSystem().whileOpen(() -> view.lookup(folder, name.getBytes(UTF_8)));
            }
            if (node == View.ABSENT) {
                throw new NoSuchFileException(path.toString());
            }
        }
        return new BuildNode(path, view, node);
    }

    BuildFileSystem fileSystem() {
        return path.getFileSystem();
    }

    boolean isFile() {
        return !view.isFolder(number);
    }

    ViewNode viewNode() {
        return view.node(number);
    }

    String storedPath() {
        return view.path(number);
    }
}
