package dev.pakfs.api;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.net.URI;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;

/** An open build. Closing it waits for the reads in progress, since they use native decoders, and ends its channels. */
final class BuildFileSystem extends FileSystem {
    private final PakfsProvider provider;
    private final String name;
    private final OpenBuild build;
    private final BuildFileStore store = new BuildFileStore(this);
    private final Set<Content> contents = ConcurrentHashMap.newKeySet();
    private final ReadWriteLock closing = new ReentrantReadWriteLock();
    private volatile boolean closed;

    BuildFileSystem(PakfsProvider provider, String name, OpenBuild build) {
        this.provider = provider;
        this.name = name;
        this.build = build;
    }

    /** The authority of its URIs. */
    String name() {
        return name;
    }

    View view() {
        if (closed) {
            throw new ClosedFileSystemException();
        }
        return build.view();
    }

    FileStore store() {
        return store;
    }

    /** Runs work that may decode, and holds off {@link #close} meanwhile. */
    <T> T whileOpen(TaskPool.Task<T> work) throws BuildException {
        closing.readLock().lock();
        try {
            if (closed) {
                throw new ClosedFileSystemException();
            }
            return work.run();
        } catch (PakfsException e) {
            throw new BuildException(e);
        } finally {
            closing.readLock().unlock();
        }
    }

    Content open(ViewNode file) throws PakfsException {
        Content content = file.open();
        contents.add(content);
        return content;
    }

    void release(Content content) {
        if (contents.remove(content)) {
            content.close();
        }
    }

    @Override
    public void close() {
        closing.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                provider.forget(this);
                contents.forEach(this::release);
                build.close();
            }
        } finally {
            closing.writeLock().unlock();
        }
    }

    @Override
    public PakfsProvider provider() {
        return provider;
    }

    @Override
    public boolean isOpen() {
        return !closed;
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of(store);
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return BuildAttributes.VIEWS;
    }

    @Override
    public Path getPath(String first, String... more) {
        var text = new StringBuilder(first);
        for (String next : more) {
            text.append(text.isEmpty() ? "" : "/").append(next);
        }
        return BuildPath.parse(this, text.toString());
    }

    /** Patterns ignore the case of A to Z. The JDK's own file system reads the globs, as it has our slash on every system. */
    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        String folded = Names.fold(syntaxAndPattern);
        if (folded.startsWith("regex:")) {
            Pattern regex = Pattern.compile(syntaxAndPattern.substring("regex:".length()), Pattern.CASE_INSENSITIVE);
            return path -> regex.matcher(path.toString()).matches();
        }
        FileSystem jdk = FileSystems.getFileSystem(URI.create("jrt:/"));
        PathMatcher glob = jdk.getPathMatcher(folded);
        return path -> glob.matches(jdk.getPath(Names.fold(path.toString())));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException("a build has no users");
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException("an open build never changes");
    }

    @Override
    public String toString() {
        return "pakfs://" + name;
    }
}
