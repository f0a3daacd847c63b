package dev.pakfs.remote;

import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.FolderTransport;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.net.Threads;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens remote sources as folders. They share one cache, which is open for as long as any of them is, so this itself
 * needs no closing. A source that is opened again while it is open is the same version of the build.
 */
public final class Remote {
    private final RemoteOptions options;
    private final Consumer<String> warnings;
    private final Map<String, Shared> open = new HashMap<>();
    private @Nullable PieceFetcher fetcher;
    private int users;
    private @Nullable String tokenHost;

    /** Lists a folder of the host. */
    public interface Lister {
        List<Folder.Member> list() throws PakfsException;
    }

    private static final class Shared {
        final RemoteFolder folder;
        final Runnable release;
        int users;

        Shared(RemoteFolder folder, Runnable release) {
            this.folder = folder;
            this.release = release;
        }
    }

    public Remote(RemoteOptions options, Consumer<String> warnings) {
        this.options = options;
        this.warnings = warnings;
    }

    /** Whether the host's folder holds a manifest in the place of a build's files. */
    public static boolean isPublished(Path folder) {
        return Files.isRegularFile(folder.resolve(BuildManifest.NAME));
    }

    /** Whether paths are read through the disk cache, as for a network share. */
    public boolean cachesHostPaths() {
        return options.cacheFolder() != null;
    }

    /** What is opened from now on is asked for anew. */
    public synchronized void forgetVersions() {
        open.clear();
    }

    /** The URL of a container gives a folder of it and its companions. */
    public Folder open(Address url) throws PakfsException {
        Address source = url.name().equals(BuildManifest.NAME) ? url.parent() : url;
        return open(
                source.identity(),
                source,
                source.namesContainer() ? source.parent() : source,
                client -> UrlListing.of(client, source, warnings));
    }

    /**
     * A folder of the host: the build that is published there, or else the files that the lister finds. {@code view}
     * tells apart listers that find different files.
     */
    public Folder open(Path folder, String view, Lister lister) throws PakfsException {
        Address root = Address.of(folder);
        return open(root.identity() + "\n" + view, root, root, client -> {
            if (isPublished(folder)) {
                return UrlListing.of(client, root, warnings);
            }
            List<BuildManifest.File> files = new ArrayList<>();
            for (Folder.Member member : lister.list()) {
                files.add(new BuildManifest.File(member, FolderTransport.version(member.size(), member.modified())));
            }
            return new BuildManifest(files, null).write();
        });
    }

    private interface Describer {
        byte[] describe(RetryingClient client) throws PakfsException;
    }

    private synchronized Folder open(String identity, Address source, Address root, Describer describer)
            throws PakfsException {
        Shared shared = open.get(identity);
        if (shared == null) {
            // A local disk needs no cache in front of it.
            boolean cached = source.kind() != Address.Kind.HOST || cachesHostPaths();
            PieceFetcher through = cached ? acquire() : new PieceFetcher(PieceCache.inMemory());
            RetryingClient client = client(source, cached && options.offline());
            Runnable release = () -> {
                client.close();
                release(through);
            };
            try {
                BuildManifest manifest =
                        manifest(identity, source, through.cache(), cached, () -> describer.describe(client));
                shared = new Shared(new RemoteFolder(manifest, root, client, through), release);
            } catch (PakfsException | RuntimeException e) {
                release.run();
                throw e;
            }
            open.put(identity, shared);
        }
        shared.users++;
        return new Lease(identity, shared);
    }

    /** The server is always asked, since a name may be given to a new build. What it said is kept for going offline. */
    private BuildManifest manifest(
            String identity, Address source, PieceCache cache, boolean cached, Threads.Task<byte[]> asking)
            throws PakfsException {
        byte[] key = ContentHashes.key("manifest\n" + identity);
        byte[] kept = cache.load(key);
        byte[] bytes = cached && options.offline() ? kept : asking.run();
        if (bytes == null) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "it is not in the disk cache",
                    "Run it once without --offline");
        }
        BuildManifest manifest = BuildManifest.read(bytes, source.resolve(BuildManifest.NAME));
        if (!Arrays.equals(bytes, kept)) {
            cache.save(key, bytes);
        }
        return manifest;
    }

    /** The token is for one server: the one that the environment names, or else the first that is opened. */
    public synchronized RetryingClient client(Address source, boolean offline) {
        String token = null;
        if (source.kind() == Address.Kind.WEB) {
            if (tokenHost == null) {
                tokenHost = System.getenv().getOrDefault(HttpTransport.TOKEN_HOST, source.origin());
            }
            boolean isFor =
                    tokenHost.equalsIgnoreCase(source.origin()) || tokenHost.equalsIgnoreCase(source.authority());
            token = isFor ? System.getenv(HttpTransport.TOKEN) : null;
        }
        return new RetryingClient(
                source, token == null || token.isBlank() ? null : token.strip(), offline, options.timeout());
    }

    public RemoteOptions options() {
        return options;
    }

    /** The one that has the disk cache. */
    public synchronized PieceFetcher acquire() throws PakfsException {
        if (fetcher == null) {
            fetcher = new PieceFetcher(PieceCache.open(options, warnings));
        }
        users++;
        return fetcher;
    }

    public synchronized void release(PieceFetcher used) {
        if (!used.equals(fetcher)) {
            used.close();
        } else if (--users == 0) {
            used.close();
            fetcher = null;
        }
    }

    private final class Lease implements Folder {
        private final String identity;
        private final Shared shared;
        private final AtomicBoolean closed = new AtomicBoolean();

        Lease(String identity, Shared shared) {
            this.identity = identity;
            this.shared = shared;
        }

        @Override
        public String name() {
            return shared.folder.name();
        }

        @Override
        public List<Member> members() {
            return shared.folder.members();
        }

        @Override
        public Storage open(Member file) throws PakfsException {
            return shared.folder.open(file);
        }

        @Override
        public void close() {
            synchronized (Remote.this) {
                if (!closed.getAndSet(true) && --shared.users == 0) {
                    open.remove(identity, shared);
                    shared.release.run();
                }
            }
        }
    }
}
