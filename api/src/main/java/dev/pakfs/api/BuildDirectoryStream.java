package dev.pakfs.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;

/** The children of a folder, made one at a time, in the order in which their data mostly lies. */
final class BuildDirectoryStream implements DirectoryStream<Path> {
    private final BuildNode folder;
    private final Filter<? super Path> filter;
    private final int[] children;
    private boolean started;
    private volatile boolean closed;

    BuildDirectoryStream(BuildNode folder, Filter<? super Path> filter) throws IOException {
        if (folder.isFile()) {
            throw new NotDirectoryException(folder.path().toString());
        }
        this.folder = folder;
        this.filter = filter;
        this.children = folder.fileSystem().whileOpen(() -> folder.view().children(folder.number()));
    }

    @Override
    public synchronized Iterator<Path> iterator() {
        if (started || closed) {
            throw new IllegalStateException("a directory stream has one iterator, and none once it is closed");
        }
        started = true;
        return Arrays.stream(children)
                .takeWhile(node -> !closed && folder.fileSystem().isOpen())
                .<Path>mapToObj(
                        node -> folder.path().child(new String(folder.view().name(node), UTF_8)))
                .filter(this::accepts)
                .iterator();
    }

    @Override
    public void close() {
        closed = true;
    }

    private boolean accepts(Path child) {
        try {
            return filter.accept(child);
        } catch (IOException e) {
            throw new DirectoryIteratorException(e);
        }
    }
}
