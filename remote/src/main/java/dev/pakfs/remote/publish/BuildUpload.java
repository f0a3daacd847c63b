package dev.pakfs.remote.publish;

import dev.pakfs.remote.Remote;
import dev.pakfs.remote.fetch.PieceCache;
import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.HttpTransport;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.PackFolder;
import dev.pakfs.remote.store.TablePage;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Uploads one build. First go the pieces that the store lacks, then their table, and last the manifest:
 * until that is there, readers see what was there before.
 */
public final class BuildUpload implements AutoCloseable {
    private static final String DEFAULT_STORE = "pakfs-store";

    private static final Duration MAX_WAIT_FOR_COLLECTION = Duration.ofMinutes(30);
    private static final Duration POLL = Duration.ofMillis(500);

    private final Address target;
    private final Address store;
    private final StoreLease uploading;
    private final RetryingClient client;
    private final List<BuildManifest.File> files = new ArrayList<>();
    private final List<TablePage.Row> rows = new ArrayList<>();
    private final PackFolder packs;
    private final PieceCutter cutter = new PieceCutter(this::addPiece);
    private LongConsumer progress = bytes -> {};
    private int newPieces;
    private long sentEarlier;

    /**
     * What was published.
     *
     * @param sent bytes, with those of the indexes, the table and the manifest
     * @param replaced whether the name had a build with other content before
     */
    public record Result(int files, long size, int pieces, int newPieces, long sent, boolean replaced) {}

    /** Reads the store's indexes. A null store means the default one, beside the target. */
    public BuildUpload(Remote remote, Address target, @Nullable Address store) throws PakfsException {
        this.target = target;
        this.store = storeFor(target, store);
        if (target.kind() == Address.Kind.WEB) {
            throw HttpTransport.readOnly(target);
        } else if (target.namesContainer() || target.name().equals(BuildManifest.NAME)) {
            throw PakfsException.usage(target, "a build so named would be taken for a file", "Choose another name");
        } else if (remote.options().offline()) {
            throw PakfsException.usage(target, "nothing can be published offline", "Leave --offline out");
        }
        if (target.relativePathTo(this.store).isEmpty()) {
            throw PakfsException.usage(
                    this.store, "readers could not reach it from " + target, "Choose a store in the same bucket");
        }
        this.client = remote.client(target, false);
        PieceFetcher fetcher =
                target.kind() == Address.Kind.HOST ? new PieceFetcher(PieceCache.inMemory()) : remote.acquire();
        try {
            this.packs = new PackFolder(client, this.store, fetcher, pack -> true);
            this.uploading = new StoreLease(client, this.store, StoreLease.UPLOAD);
        } catch (PakfsException e) {
            client.close();
            throw e;
        } finally {
            remote.release(fetcher);
        }
    }

    public static Address storeFor(Address target, @Nullable Address chosen) {
        return chosen == null ? target.parent().resolve(DEFAULT_STORE) : chosen;
    }

    /** Makes the result count what an earlier attempt at this build sent. */
    public void continueFrom(BuildUpload earlier) {
        newPieces = earlier.newPieces;
        sentEarlier = earlier.sentEarlier + earlier.packs.sent();
    }

    /** Adds a folder or a link. Members must be added in the order of their paths. */
    public void add(Folder.Member member) {
        files.add(new BuildManifest.File(member, ""));
    }

    /** {@code entries} has the start and the end of each entry of a container, by ascending start. */
    public void add(Folder.Member file, Storage bytes, long[] entries, LongConsumer progress) throws PakfsException {
        this.progress = progress;
        add(file);
        cutter.cut(bytes, entries);
    }

    private void addPiece(byte[] bytes, int offset, int length, boolean startsEntry) throws PakfsException {
        Optional<PackFolder.Place> place = Optional.empty();
        if (!isZeros(bytes, offset, length)) {
            byte[] hash = ContentHashes.sha256(bytes, offset, length);
            place = packs.find(hash);
            if (place.isEmpty()) {
                place = Optional.of(packs.add(hash, bytes, offset, length));
                newPieces++;
            }
        }
        rows.add(new TablePage.Row(length, startsEntry, place));
        progress.accept(length);
    }

    private static boolean isZeros(byte[] bytes, int offset, int length) {
        int end = offset + length;
        return bytes[offset] == 0 && Arrays.equals(bytes, offset, end - 1, bytes, offset + 1, end);
    }

    /**
     * Writes the table and the manifest.
     *
     * @return empty if a collection has deleted packs that the build reuses; nothing is published, and a new upload will
     *     send their pieces
     */
    public Optional<Result> commit(Consumer<String> warnings) throws PakfsException {
        packs.flush();
        PublishedBuild build = PublishedBuild.putTable(client, target, store, files, rows);
        try (var committing =
                new StoreLease(client, store, StoreLease.COMMIT + build.table().name() + "-")) {
            awaitCollections(warnings);
            boolean replaces = replacesOtherContent(build);
            if (!isWholeInStore(build) || !committing.isHeld()) {
                return Optional.empty();
            }
            long sent = sentEarlier
                    + packs.sent()
                    + build.putManifest(client)
                    + build.table().pages().stream()
                            .mapToLong(BuildManifest.Page::length)
                            .sum();
            return Optional.of(new Result(build.fileCount(), build.size(), rows.size(), newPieces, sent, replaces));
        }
    }

    private void awaitCollections(Consumer<String> warnings) throws PakfsException {
        for (long polls = 0;
                !StoreLease.list(client, store, true).of(StoreLease.COLLECT).isEmpty();
                polls++) {
            if (polls == 10) {
                warnings.accept(
                        store + ": waiting for a collection to end. One that was killed counts for three minutes.");
            } else if (polls > MAX_WAIT_FOR_COLLECTION.dividedBy(POLL)) {
                throw PakfsException.output(
                        store,
                        "a collection has been running for half an hour",
                        "Publish again when it has ended; what has arrived is not sent twice");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private boolean replacesOtherContent(PublishedBuild build) throws PakfsException {
        Optional<PublishedBuild> earlier;
        try {
            earlier = PublishedBuild.read(client, target).filter(old -> !old.hasSameContent(build));
        } catch (PakfsException e) {
            // A damaged manifest is replaced too. One that may not be read cannot be judged.
            return e.kind() == PakfsException.Kind.DAMAGED || e.kind() == PakfsException.Kind.UNSUPPORTED;
        }
        if (earlier.isPresent() && earlier.get().store().toString().equals(store.toString())) {
            earlier.get().putRecord(client);
        }
        return earlier.isPresent();
    }

    private boolean isWholeInStore(PublishedBuild build) throws PakfsException {
        Set<String> missing = new HashSet<>(
                List.of("tables/" + build.table().name(), build.buildRecord().path(store)));
        rows.forEach(row -> row.place()
                .ifPresent(place -> missing.add("packs/" + place.pack().name())));
        client.list(store).forEach(object -> missing.remove(object.path()));
        return missing.isEmpty();
    }

    @Override
    public void close() {
        uploading.close();
        client.close();
    }
}
