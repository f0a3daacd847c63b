package dev.pakfs.remote.publish;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.NamedUrls;
import dev.pakfs.remote.net.NetworkCounters;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.net.Transport;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.PackFolder;
import dev.pakfs.remote.store.SharedStore;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The builds that are published below one prefix or folder, and the stores that hold their pieces. */
public final class PublishedBuilds implements AutoCloseable {
    private static final Pattern IN_STORE = Pattern.compile("(.*/|)(?:tables/[0-9a-f]{64}|packs/[0-9a-f]{64}\\.index)");
    /** A request of a collection must give up well before others take its lease for expired. */
    public static final int MAX_TIMEOUT_SECONDS = 60;

    private final Address place;
    private final RetryingClient client;

    /**
     * One build. Sizes are in bytes.
     *
     * @param size of its files
     * @param stored of its pieces, each counted once and without those that are all zeros
     * @param exclusive of the pieces that no other build has
     */
    public record BuildSummary(String url, int files, long size, long stored, long exclusive) {}

    /** One store with its builds. {@code unused} is the bytes in its packs that none of them has. */
    public record StoreSummary(String store, long size, long unused, List<BuildSummary> builds) {}

    /** {@code place} is a build, a folder or prefix above builds, or a store. */
    public PublishedBuilds(Address place, Duration timeout) throws PakfsException {
        if (place.kind() == Address.Kind.WEB) {
            throw HttpTransport.readOnly(place);
        }
        this.place = place;

        this.client = new RetryingClient(place, null, false, timeout, new NamedUrls(), new NetworkCounters());
    }

    public List<StoreSummary> list() throws PakfsException {
        List<StoreSummary> stores = new ArrayList<>();
        for (Address store : stores()) {
            var contents = new StoreContents(client, store, place);
            contents.checkReadable(contents.tablesOfBuilds());
            long allUsed = total(contents, contents.builds.stream());
            List<BuildSummary> builds = new ArrayList<>();
            for (PublishedBuild build : contents.builds) {
                if (StoreContents.isSame(build.store(), store)) {
                    long byOthers = total(
                            contents,
                            contents.builds.stream()
                                    .filter(other -> !other.url().equals(build.url())));
                    builds.add(new BuildSummary(
                            build.url().toString(),
                            build.fileCount(),
                            build.size(),
                            total(contents, Stream.of(build)),
                            allUsed - byOthers));
                }
            }
            long inPacks = contents.sizes.keySet().stream()
                    .filter(path -> path.startsWith(StoreContents.PACKS) && !path.endsWith(PackFolder.INDEX))
                    .mapToLong(contents::sizeOf)
                    .sum();
            stores.add(new StoreSummary(store.toString(), contents.size(), Math.max(0, inPacks - allUsed), builds));
        }
        return stores;
    }

    private static long total(StoreContents contents, Stream<PublishedBuild> builds) {
        return contents.bytesUsed(builds.map(build -> build.table().name()).toList()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Deletes the manifest of the build at the place. Its pieces stay until a collection. */
    public void remove(boolean dryRun) throws PakfsException {
        if (place.onHost().filter(Files::isSymbolicLink).isPresent()) {
            throw PakfsException.usage(place, "it is a link to a build", "Delete the link itself, or name the build");
        }
        try {
            PublishedBuild build = PublishedBuild.read(client, place)
                    .orElseThrow(() -> new PakfsException(
                            PakfsException.Kind.MISSING,
                            place,
                            "no build is published there",
                            "See pakfs store list for the builds"));
            if (!dryRun) {
                build.putRecord(client);
            }
        } catch (PakfsException e) {
            // A manifest that is damaged can still be removed.
            if (e.kind() != PakfsException.Kind.DAMAGED) {
                throw e;
            }
        }
        if (!dryRun) {
            client.delete(place.resolve(BuildManifest.NAME));
            // This deletes the folder only if nothing else is in it.
            place.onHost().ifPresent(folder -> folder.toFile().delete());
        }
    }

    public List<StoreCollection.Result> collect(StoreCollection.Options options, Consumer<String> warnings)
            throws PakfsException {
        List<StoreCollection.Result> results = new ArrayList<>();
        for (Address store : stores()) {
            results.add(new StoreCollection(client, store, place, options).run(warnings));
        }
        return results;
    }

    /** The stores below the place, and those that the builds below it use. */
    private List<Address> stores() throws PakfsException {
        List<Transport.Listed> objects = client.list(place);
        Map<String, Address> found = new TreeMap<>();
        for (Transport.Listed object : objects) {
            Matcher path = IN_STORE.matcher(object.path());
            // The block store of pack has packs too, which no table lists.
            if (path.matches() && !place.resolve(path.group(1)).name().equals(SharedStore.FOLDER)) {
                found.put(place.resolve(path.group(1)).toString(), place.resolve(path.group(1)));
            }
        }
        for (Address url : StoreContents.buildsAmong(place, objects)) {
            StoreContents.readBuild(client, url)
                    .ifPresent(build -> found.put(build.store().toString(), build.store()));
        }
        if (found.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    place,
                    "no published build and no store lies there",
                    "Name the folder or prefix above the builds");
        }
        return List.copyOf(found.values());
    }

    @Override
    public void close() {
        client.close();
    }
}
