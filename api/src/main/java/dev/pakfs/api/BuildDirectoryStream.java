package dev.pakfs.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.IntStream;

/** The children of a folder, made one at a time, in the order in which their data mostly lies. */
final class BuildDirectoryStream implements DirectoryStream<Path> {
    private final BuildNode folder;
    private final Filter<? super Path> filter;
    private boolean started;
    private volatile boolean closed;

    BuildDirectoryStream(BuildNode folder, Filter<? super Path> filter) throws NotDirectoryException {
        if (folder.isFile()) {
            throw new NotDirectoryException(folder.path().toString());
        }
        this.folder = folder;
        this.filter = filter;
    }

    @Override
    public synchronized Iterator<Path> iterator() {
        if (started || closed) {
            throw new IllegalStateException("a directory stream has one iterator, and none once it is closed");
        }
        started = true;
        return IntStream.range(0, folder.tree().childCount(folder.number()))
                .takeWhile(index -> !closed && folder.fileSystem().isOpen())
                .mapToObj(this::child)
                .filter(this::accepts)
                .iterator();
    }

    @Override
    public void close() {
        closed = true;
    }

    private Path child(int index) {
        byte[] name = folder.tree().name(folder.tree().child(folder.number(), index));
        return folder.path().child(new String(name, UTF_8));
    }

    private boolean accepts(Path child) {
        try {
            return filter.accept(child);
        } catch (IOException e) {
            throw new DirectoryIteratorException(e);
        }
    }
}
