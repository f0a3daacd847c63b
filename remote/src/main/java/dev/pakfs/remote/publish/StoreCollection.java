package dev.pakfs.remote.publish;

import static java.util.Objects.requireNonNull;

import dev.pakfs.remote.fetch.Piece;
import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.store.PackFolder;
import dev.pakfs.remote.store.TablePage;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Deletes from one store what no build uses. */
public final class StoreCollection {
    private static final int PARALLEL_REQUESTS = 8;
    private static final int PIECES_AT_ONCE = 64;
    /** A pack, its index, or what a killed publish left of one in a folder. */
    private static final Pattern PACK = Pattern.compile("packs/([0-9a-f]{64}|\\.pakfs-\\w+\\.part)(?:\\.index)?");
    /** A pack is worth rewriting if at least one part in this many is unused. */
    private static final int REPACK_FRACTION = 10;

    private final RetryingClient client;
    private final Address store;
    private final Address place;
    private final Options options;

    /**
     * What a collection may do.
     *
     * @param repack whether packs that are partly unused are rewritten, with the tables and manifests that use them
     * @param unrecorded whether tables that no record names are deleted too, if no build that was found uses them
     */
    public record Options(boolean dryRun, boolean repack, boolean unrecorded) {}

    /**
     * What a collection did, or would do. Sizes are in bytes.
     *
     * @param deleted the paths in the store
     * @param size of the store afterwards
     * @param unusedInPacks what stays only because the rest of its pack is in use
     * @param unrecordedTables tables that stay although no build was found for them
     * @param publishing whether a publish was running, so that packs which no table lists stay
     */
    public record Result(
            String store,
            int builds,
            List<String> deleted,
            long freed,
            long size,
            long unusedInPacks,
            int unrecordedTables,
            boolean publishing) {}

    /** What must stay, going by one look at the store. */
    private record Survey(
            StoreContents contents, StoreLease.Leases leases, Set<String> liveTables, Map<String, Long> bytesUsed) {
        boolean isSparse(String pack) {
            long size = contents.sizeOf(StoreContents.PACKS + pack);
            return (size - bytesUsed.getOrDefault(pack, 0L)) * REPACK_FRACTION >= size;
        }
    }

    StoreCollection(RetryingClient client, Address store, Address place, Options options) {
        this.client = client;
        this.store = store;
        this.place = place;
        this.options = options;
    }

    Result run(Consumer<String> warnings) throws PakfsException {
        try (StoreLease lease = options.dryRun ? null : new StoreLease(client, store, StoreLease.COLLECT)) {
            Survey survey = survey();
            long sizeBefore = survey.contents.size();
            if (lease != null && options.repack) {
                if (survey.leases.of(StoreLease.COMMIT).isEmpty()
                        && survey.leases.of(StoreLease.COLLECT).size() == 1) {
                    repack(survey, lease);
                    survey = survey();
                } else {
                    warnings.accept(
                            store + ": not repacked, as another command may be writing a manifest. Run this again.");
                }
            }
            List<List<String>> steps = garbage(survey);
            List<String> deleted = steps.stream().flatMap(List::stream).toList();
            if (lease != null) {
                for (List<String> paths : steps) {
                    TaskPool.forEach(paths.size(), PARALLEL_REQUESTS, i -> {
                        checkHeld(lease);
                        client.delete(store.resolve(paths.get(i)));
                    });
                }
                for (String name : survey.leases.expired()) {
                    client.delete(StoreLease.address(store, name));
                }
            }
            return result(survey, deleted, sizeBefore);
        }
    }

    /** The leases are read first: a publish whose lease is gone by then has written its manifest. */
    private Survey survey() throws PakfsException {
        StoreLease.Leases leases = StoreLease.list(client, store, !options.dryRun);
        var contents = new StoreContents(client, store, place);
        Set<String> live = contents.tablesOfBuilds();
        leases.of(StoreLease.COMMIT).forEach(name -> live.add(name.split("-", 2)[0]));
        if (!options.unrecorded) {
            live.addAll(contents.unrecordedTables());
        }
        contents.checkReadable(live);
        return new Survey(contents, leases, live, contents.bytesUsed(live));
    }

    /** In steps, each of which leaves a sound store: indexes, then packs, then tables, then their records. */
    private List<List<String>> garbage(Survey survey) {
        StoreContents contents = survey.contents;
        boolean publishing = !survey.leases.of(StoreLease.UPLOAD).isEmpty();
        // If the table of a running commit is not there, any pack may be one of its own.
        boolean allTablesKnown = contents.tables.keySet().containsAll(survey.liveTables);
        Set<String> listed = contents.bytesUsed(contents.tables.keySet()).keySet();
        List<String> indexes = new ArrayList<>();
        List<String> packs = new ArrayList<>();
        for (String path : contents.sizes.keySet()) {
            Matcher pack = PACK.matcher(path);
            if (allTablesKnown
                    && pack.matches()
                    && !survey.bytesUsed.containsKey(pack.group(1))
                    && (!publishing || listed.contains(pack.group(1)))) {
                (path.endsWith(PackFolder.INDEX) ? indexes : packs).add(path);
            }
        }
        List<String> tables = contents.tables.keySet().stream()
                .filter(table -> !survey.liveTables.contains(table))
                .map(table -> StoreContents.TABLES + table)
                .toList();
        // A running publish writes its record before its table.
        List<String> records = contents.records.stream()
                .filter(known -> !survey.liveTables.contains(known.table())
                        && (!publishing || contents.tables.containsKey(known.table())))
                .map(known -> known.path(store))
                .toList();
        return List.of(indexes, packs, tables, records);
    }

    private Result result(Survey survey, List<String> deleted, long sizeBefore) {
        StoreContents contents = survey.contents;
        long size =
                contents.size() - deleted.stream().mapToLong(contents::sizeOf).sum();
        long unused = survey.bytesUsed.entrySet().stream()
                .mapToLong(pack -> Math.max(0, contents.sizeOf(StoreContents.PACKS + pack.getKey()) - pack.getValue()))
                .sum();
        int builds = (int) contents.builds.stream()
                .filter(build -> StoreContents.isSame(build.store(), store))
                .count();
        return new Result(
                store.toString(),
                builds,
                deleted,
                sizeBefore - size,
                size,
                unused,
                options.unrecorded ? 0 : contents.unrecordedTables().size(),
                !survey.leases.of(StoreLease.UPLOAD).isEmpty());
    }

    /** Publishes each build again that uses a sparse pack, with the pieces of those packs copied into new ones. */
    private void repack(Survey survey, StoreLease lease) throws PakfsException {
        var fetcher = new PieceFetcher(PieceCache.inMemory());
        try {
            var packs = new PackFolder(client, store, fetcher, pack -> !survey.isSparse(pack));
            for (PublishedBuild build : survey.contents.builds) {
                Set<String> used = requireNonNull(
                                survey.contents.tables.get(build.table().name()))
                        .keySet();
                if (StoreContents.isSame(build.store(), store) && used.stream().anyMatch(survey::isSparse)) {
                    List<TablePage.Row> rows =
                            copyPieces(survey.contents.pieces(build.table().name()), packs, fetcher);
                    build.putRecord(client);
                    PublishedBuild repacked =
                            PublishedBuild.putTable(client, build.url(), build.store(), build.files(), rows);
                    checkHeld(lease);
                    // Removing a build takes no lease, and it must not come back.
                    if (PublishedBuild.read(client, build.url())
                            .filter(build::hasSameContent)
                            .isPresent()) {
                        repacked.putManifest(client);
                    }
                }
            }
        } finally {
            fetcher.close();
        }
    }

    private static List<TablePage.Row> copyPieces(List<PieceLayout.Span> spans, PackFolder packs, PieceFetcher fetcher)
            throws PakfsException {
        List<Piece> pieces = PieceLayout.pieces(spans);
        for (int first = 0; first < pieces.size(); first += PIECES_AT_ONCE) {
            List<Piece> wanted = pieces.subList(first, Math.min(pieces.size(), first + PIECES_AT_ONCE)).stream()
                    .filter(piece -> packs.find(piece.keyBytes()).isEmpty())
                    .toList();
            Iterator<byte[]> fetched = fetcher.get(wanted).iterator();
            for (Piece piece : wanted) {
                byte[] bytes = fetched.next();
                if (packs.find(piece.keyBytes()).isEmpty()) {
                    packs.add(piece.keyBytes(), bytes, 0, bytes.length);
                }
            }
        }
        packs.flush();
        return spans.stream()
                .map(span -> new TablePage.Row(
                        span.length(),
                        span.startsEntry(),
                        Optional.ofNullable(span.piece())
                                .map(piece -> packs.find(piece.keyBytes()).orElseThrow())))
                .toList();
    }

    private void checkHeld(StoreLease lease) throws PakfsException {
        if (!lease.isHeld()) {
            throw PakfsException.output(
                    store, "the collection stopped, as it could not renew its lease for a minute", "Run it again");
        }
    }
}
