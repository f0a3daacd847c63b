package dev.pakfs.api;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of a file or folder. A file has its container's time, and a folder that of the newest container. */
record BuildAttributes(BuildNode node) implements BasicFileAttributes {
    static final Set<String> VIEWS = Set.of("basic", "pakfs");

    /** The attributes of a path, whenever they are asked for. */
    record BasicView(Path path) implements BasicFileAttributeView {
        @Override
        public String name() {
            return "basic";
        }

        @Override
        public BasicFileAttributes readAttributes() throws IOException {
            return BuildAttributes.of(path);
        }

        @Override
        public void setTimes(@Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created) {
            throw new ReadOnlyFileSystemException();
        }
    }

    private record Key(BuildFileSystem fileSystem, int node) {}

    static BuildAttributes of(Path path) throws IOException {
        return new BuildAttributes(BuildNode.at(path));
    }

    /** Takes {@code [VIEW:]NAME,NAME} or {@code [VIEW:]*}. */
    Map<String, Object> named(String request) throws BuildException {
        int colon = request.indexOf(':');
        Map<String, Object> all = view(colon < 0 ? "basic" : request.substring(0, colon));
        List<String> names = List.of(request.substring(colon + 1).split(",", -1));
        for (String name : names) {
            if (!name.equals("*") && !all.containsKey(name)) {
                throw new IllegalArgumentException("there is no attribute \"" + name + "\" among " + all.keySet());
            }
        }
        if (!names.contains("*")) {
            all.keySet().retainAll(names);
        }
        if (all.containsKey("size")) {
            all.put("size", trueSize());
        }
        return all;
    }

    private Map<String, Object> view(String name) {
        if (!VIEWS.contains(name)) {
            throw new UnsupportedOperationException("a build has no attribute view \"" + name + '"');
        }
        Map<String, Object> values = new LinkedHashMap<>();
        // Filled in only if it is asked for.
        values.put("size", 0L);
        values.put("lastModifiedTime", lastModifiedTime());
        values.put("lastAccessTime", lastAccessTime());
        values.put("creationTime", creationTime());
        values.put("isRegularFile", isRegularFile());
        values.put("isDirectory", isDirectory());
        values.put("isSymbolicLink", isSymbolicLink());
        values.put("isOther", isOther());
        values.put("fileKey", fileKey());
        if (name.equals("pakfs")) {
            Entry entry = node.viewNode().entry().orElse(null);
            values.put("container", entry == null ? "" : entry.layer().name());
            values.put("codec", entry == null ? "" : entry.codec().name());
            values.put("storedSize", entry == null ? 0L : entry.storedSize());
        }
        return values;
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(node.viewNode().modified());
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return node.isFile();
    }

    @Override
    public boolean isDirectory() {
        return !node.isFile();
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    /** Worked out only now, so that a walk which asks for types alone generates no file. */
    @Override
    public long size() {
        try {
            return trueSize();
        } catch (BuildException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private long trueSize() throws BuildException {
        ViewNode file = node.viewNode();
        try {
            return file.isSizeKnown() ? file.size() : node.fileSystem().whileOpen(file::size);
        } catch (PakfsException e) {
            throw new BuildException(e);
        }
    }

    @Override
    public Object fileKey() {
        return new Key(node.fileSystem(), node.number());
    }
}
