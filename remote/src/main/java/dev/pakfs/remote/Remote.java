package dev.pakfs.remote;

import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.FolderTransport;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.NamedUrls;
import dev.pakfs.remote.net.NetworkCounters;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens remote sources as folders. They share one cache, which is open for as long as any of them is, so this itself
 * needs no closing. A source that is opened again while it is open is the same version of the build.
 */
public final class Remote {
    private final RemoteOptions options;
    private final Consumer<String> warnings;
    private final Map<String, OpenFolder> open = new HashMap<>();
    private final NetworkCounters counters = new NetworkCounters();
    private final NamedUrls namedUrls = new NamedUrls();
    private @Nullable PieceFetcher fetcher;
    private int users;
    private @Nullable String tokenHost;

    /** Lists a folder of the host. */
    public interface Lister {
        List<Folder.Member> list() throws PakfsException;
    }

    private record OpenFolder(RemoteFolder folder, Runnable release, AtomicInteger users) {}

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

    /** Makes the next {@code open} of each source ask the server again, even if that source is still open. */
    public synchronized void forgetVersions() {
        open.clear();
    }

    /** Announces URLs before any is opened, so that the files of one container can each have a signature of their own. */
    public void addNamedUrls(List<Address> urls) {
        urls.forEach(namedUrls::add);
    }

    /** The URL of a container gives a folder of it and its companions. */
    public Folder open(Address url) throws PakfsException {
        namedUrls.add(url);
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

    private interface ManifestSource {
        byte[] read(RetryingClient client) throws PakfsException;
    }

    private synchronized Folder open(String identity, Address source, Address root, ManifestSource manifests)
            throws PakfsException {
        OpenFolder opened = open.get(identity);
        if (opened == null) {
            // A local disk needs no cache in front of it.
            boolean cached = source.kind() != Address.Kind.HOST || cachesHostPaths();
            PieceFetcher pieces = cached ? acquire() : new PieceFetcher(PieceCache.inMemory());
            RetryingClient client = client(source, cached && options.offline());
            Runnable release = () -> {
                client.close();
                release(pieces);
            };
            try {
                BuildManifest manifest =
                        manifest(identity, source, pieces.cache(), cached, () -> manifests.read(client));
                opened = new OpenFolder(new RemoteFolder(manifest, root, client, pieces), release, new AtomicInteger());
            } catch (PakfsException | RuntimeException e) {
                release.run();
                throw e;
            }
            open.put(identity, opened);
        }
        opened.users.incrementAndGet();
        return new FolderHandle(identity, opened);
    }

    /** Always asks the server, because a name can be published again. The answer is cached for {@code --offline}. */
    private BuildManifest manifest(
            String identity, Address source, PieceCache cache, boolean cached, TaskPool.Task<byte[]> fromServer)
            throws PakfsException {
        byte[] key = ContentHashes.key("manifest\n" + identity);
        byte[] cachedBytes = cache.load(key);
        byte[] bytes = cached && options.offline() ? cachedBytes : fromServer.run();
        if (bytes == null) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "it is not in the disk cache",
                    "Run it once without --offline");
        }
        BuildManifest manifest = BuildManifest.read(bytes, source.resolve(BuildManifest.NAME));
        if (!Arrays.equals(bytes, cachedBytes)) {
            cache.save(key, bytes);
        }
        return manifest;
    }

    /** The token is sent to one server only: the one that the environment names, or else the first that is opened. */
    public synchronized RetryingClient client(Address source, boolean offline) {
        String token = null;
        if (source.kind() == Address.Kind.WEB) {
            if (tokenHost == null) {
                tokenHost = System.getenv().getOrDefault(HttpTransport.TOKEN_HOST, source.origin());
            }
            boolean isTokenHost =
                    tokenHost.equalsIgnoreCase(source.origin()) || tokenHost.equalsIgnoreCase(source.authority());
            token = isTokenHost ? System.getenv(HttpTransport.TOKEN) : null;
        }
        return new RetryingClient(
                source,
                token == null || token.isBlank() ? null : token.strip(),
                offline,
                options.timeout(),
                namedUrls,
                counters);
    }

    public NetworkCounters.Totals networkTotals() {
        return counters.totals();
    }

    public RemoteOptions options() {
        return options;
    }

    /** The shared fetcher, which has the disk cache. Each call needs a {@link #release}. */
    public synchronized PieceFetcher acquire() throws PakfsException {
        if (fetcher == null) {
            fetcher = new PieceFetcher(
                    PieceCache.open(options.cacheFolder(), options.cacheSize(), options.offline(), warnings));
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

    private final class FolderHandle implements Folder {
        private final String identity;
        private final OpenFolder opened;
        private final AtomicBoolean closed = new AtomicBoolean();

        FolderHandle(String identity, OpenFolder opened) {
            this.identity = identity;
            this.opened = opened;
        }

        @Override
        public String name() {
            return opened.folder.name();
        }

        @Override
        public List<Member> members() {
            return opened.folder.members();
        }

        @Override
        public Storage open(Member file) throws PakfsException {
            return opened.folder.open(file);
        }

        @Override
        public void close() {
            synchronized (Remote.this) {
                if (!closed.getAndSet(true) && opened.users.decrementAndGet() == 0) {
                    open.remove(identity, opened);
                    opened.release.run();
                }
            }
        }
    }
}
