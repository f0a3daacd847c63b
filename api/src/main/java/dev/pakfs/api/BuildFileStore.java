package dev.pakfs.api;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;
import org.jspecify.annotations.Nullable;

/** A build as a volume: as large as its files, and full. */
final class BuildFileStore extends FileStore {
    private final BuildFileSystem fileSystem;

    BuildFileStore(BuildFileSystem fileSystem) {
        this.fileSystem = fileSystem;
    }

    @Override
    public String name() {
        return fileSystem.name();
    }

    @Override
    public String type() {
        return "pakfs";
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public long getTotalSpace() throws IOException {
        return fileSystem.whileOpen(fileSystem.view()::totals).bytes();
    }

    @Override
    public long getUsableSpace() {
        return 0;
    }

    @Override
    public long getUnallocatedSpace() {
        return 0;
    }

    @Override
    public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
        return type == BasicFileAttributeView.class;
    }

    @Override
    public boolean supportsFileAttributeView(String name) {
        return BuildAttributes.VIEWS.contains(name);
    }

    @Override
    public <V extends FileStoreAttributeView> @Nullable V getFileStoreAttributeView(Class<V> type) {
        return null;
    }

    @Override
    public Object getAttribute(String name) throws IOException {
        return switch (name) {
            case "totalSpace" -> getTotalSpace();
            case "usableSpace", "unallocatedSpace" -> 0L;
            default -> throw new UnsupportedOperationException("a build's store has no attribute \"" + name + '"');
        };
    }
}
