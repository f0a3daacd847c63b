package dev.pakfs.api;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.NotLinkException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The provider of the scheme {@code pakfs}, for code that knows only {@link FileSystems}. {@link Pakfs} has more options.
 *
 * <p>{@code FileSystems.newFileSystem(path, env)} opens a {@code .pak}, {@code .utoc} or {@code .ucas}, and
 * {@code FileSystems.newFileSystem(URI.create("pakfs://NAME"), env)} any build, under a name of your choice. The map's
 * entries {@code sources}, {@code keys} and {@code keyFiles} each hold a string or a path, or a collection of them;
 * {@code view}, {@code mappings} and {@code engine} hold one.
 * While a build is open, {@code pakfs://NAME/PATH} is the URI of a file in it.
 */
public final class PakfsProvider extends FileSystemProvider {
    private final Map<String, BuildFileSystem> byName = new ConcurrentHashMap<>();
    private final AtomicLong unnamed = new AtomicLong();

    /** For the JDK's service loader. */
    public PakfsProvider() {}

    /** The one that resolves URIs, or a new one under a class loader that the JDK does not search. */
    static PakfsProvider installed() {
        for (FileSystemProvider provider : installedProviders()) {
            if (provider instanceof PakfsProvider ours) {
                return ours;
            }
        }
        return new PakfsProvider();
    }

    @Override
    public String getScheme() {
        return "pakfs";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> env) throws IOException {
        String name = nameIn(uri);
        if (valuesOf(env, "sources").isEmpty()) {
            throw new IllegalArgumentException("the map names no \"sources\"");
        }
        return open(name, configure(Pakfs.builder(), env));
    }

    @Override
    public FileSystem newFileSystem(Path path, Map<String, ?> env) throws IOException {
        if (!path.getFileSystem().equals(FileSystems.getDefault())
                || !path.toString().matches("(?is).*\\.(pak|utoc|ucas)")) {
            // This is how a provider tells the JDK to ask the next one.
            throw new UnsupportedOperationException(path + " is not a .pak, .utoc or .ucas");
        }
        return open(configure(Pakfs.builder().source(path), env));
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        FileSystem open = byName.get(nameIn(uri));
        if (open == null) {
            throw new FileSystemNotFoundException(uri.toString());
        }
        return open;
    }

    @Override
    public Path getPath(URI uri) {
        return getFileSystem(uri).getPath("/", uri.getPath());
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attrs)
            throws IOException {
        if (options.contains(WRITE) || options.contains(APPEND) || options.contains(DELETE_ON_CLOSE)) {
            throw new ReadOnlyFileSystemException();
        }
        return new BuildChannel(BuildNode.at(path));
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        return new BuildDirectoryStream(BuildNode.at(folder), filter);
    }

    @Override
    public boolean isSameFile(Path a, Path b) throws IOException {
        return a.equals(b)
                || (a.getFileSystem().equals(b.getFileSystem())
                        && BuildNode.at(a).number() == BuildNode.at(b).number());
    }

    @Override
    public boolean isHidden(Path path) {
        return false;
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        throw new NotLinkException(BuildNode.at(link).path().toString());
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return BuildNode.at(path).fileSystem().store();
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        BuildNode node = BuildNode.at(path);
        for (AccessMode mode : modes) {
            if (mode == AccessMode.WRITE
                    || (mode == AccessMode.EXECUTE && (node.viewNode().mode() & 0100) == 0)) {
                throw new AccessDeniedException(path.toString());
            }
        }
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return type == BasicFileAttributeView.class ? type.cast(new BuildAttributes.BasicView(path)) : null;
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (type != BasicFileAttributes.class) {
            throw new UnsupportedOperationException("a build has no " + type.getSimpleName());
        }
        return type.cast(BuildAttributes.of(path));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) throws IOException {
        return BuildAttributes.of(path).named(names);
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attrs) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void delete(Path path) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) {
        throw new ReadOnlyFileSystemException();
    }

    FileSystem open(Pakfs.Builder builder) throws IOException {
        String name;
        do {
            name = "unnamed-" + unnamed.incrementAndGet();
        } while (byName.containsKey(name));
        return open(name, builder);
    }

    void forget(BuildFileSystem closed) {
        byName.remove(closed.name(), closed);
    }

    private FileSystem open(String name, Pakfs.Builder builder) throws IOException {
        var opened = new BuildFileSystem(this, name, builder.openBuild());
        if (byName.putIfAbsent(name, opened) != null) {
            opened.close();
            throw new FileSystemAlreadyExistsException(name);
        }
        return opened;
    }

    private String nameIn(URI uri) {
        if (!getScheme().equalsIgnoreCase(uri.getScheme()) || uri.getAuthority() == null) {
            throw new IllegalArgumentException(uri + " does not start with pakfs://NAME");
        }
        return uri.getAuthority();
    }

    private static Pakfs.Builder configure(Pakfs.Builder builder, Map<String, ?> env) {
        for (Object source : valuesOf(env, "sources")) {
            if (source instanceof Path path) {
                builder.source(path);
            } else {
                builder.source(source.toString());
            }
        }
        for (Object key : valuesOf(env, "keys")) {
            builder.key(key.toString());
        }
        for (Object file : valuesOf(env, "keyFiles")) {
            builder.keyFile(file instanceof Path path ? path : Path.of(file.toString()));
        }
        for (Object view : valuesOf(env, "view")) {
            builder.view(view.toString());
        }
        for (Object file : valuesOf(env, "mappings")) {
            builder.mappings(Path.of(file.toString()));
        }
        for (Object version : valuesOf(env, "engine")) {
            builder.engine(version.toString());
        }
        return builder;
    }

    private static Collection<?> valuesOf(Map<String, ?> env, String name) {
        Object value = env.get(name);
        Collection<?> values = value instanceof Collection<?> many ? many : value == null ? List.of() : List.of(value);
        if (!values.stream().allMatch(one -> one instanceof String || one instanceof Path)) {
            throw new IllegalArgumentException('"' + name + "\" must be a String, a Path or a Collection of them");
        }
        return values;
    }
}
