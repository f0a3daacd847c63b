package dev.pakfs.remote.publish;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.net.Transport;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.PackFolder;
import dev.pakfs.remote.store.TablePage;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one store holds at one moment: its objects, the builds that use it, and the pieces that each table lists. */
final class StoreContents {
    static final String PACKS = "packs/";
    static final String TABLES = "tables/";

    private static final Pattern TABLE = Pattern.compile("tables/[0-9a-f]{64}");
    private static final Pattern RECORD = Pattern.compile("builds/[0-9a-f]{64}-[0-9a-f]{16}");
    private static final int MAX_TABLE_BYTES = 1 << 30;
    private static final int PARALLEL_REQUESTS = 8;

    final Address store;
    /** The size of each object, by its path in the store. */
    final NavigableMap<String, Long> sizes = new TreeMap<>();

    final List<BuildRecord> records = new ArrayList<>();
    final List<PublishedBuild> builds = new ArrayList<>();
    /** For each table, the packs that it uses: the length of each piece by its offset. A damaged table has none. */
    final Map<String, Map<String, IntIntHashMap>> tables = new TreeMap<>();

    private final RetryingClient client;
    private final Map<String, PakfsException> damagedTables = new ConcurrentHashMap<>();

    /** Builds are looked for where the records say, and below {@code place} and the folders around the store and them. */
    StoreContents(RetryingClient client, Address store, Address place) throws PakfsException {
        this.client = client;
        this.store = store;
        client.list(store).forEach(object -> sizes.put(object.path(), object.size()));
        TaskPool.map(matching(RECORD), PARALLEL_REQUESTS, path -> BuildRecord.read(client, store, path))
                .forEach(found -> found.ifPresent(records::add));
        List<String> names = matching(TABLE).stream()
                .map(path -> path.substring(TABLES.length()))
                .toList();
        List<Map<String, IntIntHashMap>> used = TaskPool.map(names, PARALLEL_REQUESTS, this::packsOf);
        for (int i = 0; i < names.size(); i++) {
            tables.put(names.get(i), used.get(i));
        }
        for (Optional<PublishedBuild> build :
                TaskPool.map(candidates(place), PARALLEL_REQUESTS, url -> readBuild(client, url))) {
            build.filter(found -> tables.containsKey(found.table().name())).ifPresent(builds::add);
        }
    }

    /** The folders below a place that hold a manifest. */
    static List<Address> buildsAmong(Address place, List<Transport.Listed> objects) {
        return objects.stream()
                .map(object -> place.resolve(object.path()))
                .filter(object -> object.name().equals(BuildManifest.NAME))
                .map(Address::parent)
                .toList();
    }

    /** Whether the two addresses name one place, through links too. */
    static boolean isSame(Address one, Address other) {
        try {
            return one.toString().equals(other.toString())
                    || (one.onHost().isPresent() && Files.isSameFile(one.path(), other.path()));
        } catch (IOException e) {
            return false;
        }
    }

    private List<Address> candidates(Address place) throws PakfsException {
        Map<String, Address> roots = new TreeMap<>();
        Map<String, Address> found = new TreeMap<>();
        Stream.concat(
                        Stream.of(place, store.parent()),
                        records.stream().map(known -> known.build().parent()))
                .forEach(root -> roots.put(root + "/", root));
        records.forEach(known -> found.put(known.build().toString(), known.build()));
        String searched = null;
        for (Map.Entry<String, Address> root : roots.entrySet()) {
            if (searched == null || !root.getKey().startsWith(searched)) {
                searched = root.getKey();
                buildsAmong(root.getValue(), client.list(root.getValue()))
                        .forEach(build -> found.put(build.toString(), build));
            }
        }
        return List.copyOf(found.values());
    }

    static Optional<PublishedBuild> readBuild(RetryingClient client, Address url) throws PakfsException {
        try {
            return PublishedBuild.read(client, url);
        } catch (PakfsException e) {
            throw e.kind() == PakfsException.Kind.DAMAGED ? e.or("remove it with pakfs store remove") : e;
        }
    }

    private List<String> matching(Pattern path) {
        return sizes.keySet().stream().filter(path.asMatchPredicate()).toList();
    }

    private Map<String, IntIntHashMap> packsOf(String table) throws PakfsException {
        Map<String, IntIntHashMap> packs = new HashMap<>();
        try {
            for (Piece piece : PieceLayout.pieces(pieces(table))) {
                packs.computeIfAbsent(piece.object().address().name(), name -> new IntIntHashMap())
                        .put((int) piece.offset(), piece.length());
            }
        } catch (PakfsException e) {
            if (e.kind() != PakfsException.Kind.DAMAGED) {
                throw e;
            }
            damagedTables.put(table, e);
        }
        return packs;
    }

    /** A table that another collection has just deleted counts as damaged. */
    List<PieceLayout.Span> pieces(String table) throws PakfsException {
        var object = new RemoteObject(client, PackFolder.table(store, table));
        byte[] bytes = client.readIfPresent(object.address(), MAX_TABLE_BYTES).orElse(new byte[1]);
        if (!ContentHashes.hex(ContentHashes.sha256(bytes)).equals(table)) {
            throw object.damaged("it does not match its hash");
        }
        Map<String, RemoteObject> packs = new HashMap<>();
        return TablePage.readAll(
                new ByteReader(bytes, object::damaged),
                name -> packs.computeIfAbsent(name, unknown -> new RemoteObject(client, PackFolder.pack(store, name))));
    }

    /** Fails if the packs of one of these tables cannot be known. */
    void checkReadable(Set<String> names) throws PakfsException {
        for (Map.Entry<String, PakfsException> table : damagedTables.entrySet()) {
            if (names.contains(table.getKey())) {
                throw table.getValue();
            }
        }
    }

    /** The bytes that these tables use in each pack. */
    Map<String, Long> bytesUsed(Collection<String> names) {
        Map<String, IntIntHashMap> pieces = new HashMap<>();
        for (String table : names) {
            tables.getOrDefault(table, Map.of())
                    .forEach((pack, own) -> pieces.computeIfAbsent(pack, name -> new IntIntHashMap())
                            .putAll(own));
        }
        Map<String, Long> used = new HashMap<>();
        pieces.forEach((pack, lengths) -> used.put(
                pack, Arrays.stream(lengths.values().toArray()).asLongStream().sum()));
        return used;
    }

    /** The tables that no record names, as pakfs 0.1.0 left them. A build that was not found may still use one. */
    Set<String> unrecordedTables() {
        Set<String> names = new HashSet<>(tables.keySet());
        records.forEach(known -> names.remove(known.table()));
        names.removeAll(tablesOfBuilds());
        return names;
    }

    Set<String> tablesOfBuilds() {
        return builds.stream().map(build -> build.table().name()).collect(Collectors.toCollection(HashSet::new));
    }

    long sizeOf(String path) {
        return sizes.getOrDefault(path, 0L);
    }

    long size() {
        return sizes.entrySet().stream()
                .filter(object -> !object.getKey().startsWith(StoreLease.FOLDER))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
