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
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Uploads one build. First go the pieces that the store lacks, then their table, and last the manifest:
 * until that is there, readers see what was there before.
 */
public final class BuildUpload implements AutoCloseable {
    private static final String DEFAULT_STORE = "pakfs-store";

    private final Address target;
    private final Address store;
    private final String storePath;
    private final RetryingClient client;
    private final List<BuildManifest.File> files = new ArrayList<>();
    private final List<TablePage.Row> rows = new ArrayList<>();
    private final PackFolder packs;
    private final PieceCutter cutter = new PieceCutter(this::addPiece);
    private LongConsumer progress = bytes -> {};
    private int newPieces;

    /** What was published. {@code sent} counts the bytes of the indexes, the table and the manifest too. */
    public record Result(int files, long size, int pieces, int newPieces, long sent) {}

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
        this.storePath = target.relativePathTo(this.store)
                .orElseThrow(() -> PakfsException.usage(
                        this.store, "readers could not reach it from " + target, "Choose a store in the same bucket"));
        this.client = remote.client(target, false);
        PieceFetcher fetcher =
                target.kind() == Address.Kind.HOST ? new PieceFetcher(PieceCache.inMemory()) : remote.acquire();
        try {
            this.packs = new PackFolder(client, this.store, fetcher);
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

    public Result commit() throws PakfsException {
        packs.flush();
        var table = new ByteWriter();
        List<BuildManifest.Page> pages = new ArrayList<>();
        long size = 0;
        for (int first = 0; first < rows.size(); first += TablePage.MAX_ROWS) {
            List<TablePage.Row> some = rows.subList(first, Math.min(rows.size(), first + TablePage.MAX_ROWS));
            byte[] page = TablePage.write(some);
            long covers = some.stream().mapToLong(TablePage.Row::length).sum();
            pages.add(new BuildManifest.Page(covers, page.length, ContentHashes.hex(ContentHashes.sha256(page))));
            table.bytes(page);
            size += covers;
        }
        byte[] bytes = table.toArray();
        String name = ContentHashes.hex(ContentHashes.sha256(bytes));
        byte[] manifest = new BuildManifest(files, new BuildManifest.Table(storePath, name, pages)).write();
        // Parsing the manifest keeps an invalid one from replacing a good build.
        BuildManifest.read(manifest, target.resolve(BuildManifest.NAME));
        client.put(PackFolder.table(store, name), bytes, bytes.length, true);
        client.put(target.resolve(BuildManifest.NAME), manifest, manifest.length, false);
        int count = (int) files.stream()
                .filter(file -> file.member().kind() != Folder.Kind.FOLDER)
                .count();
        return new Result(count, size, rows.size(), newPieces, packs.sent() + bytes.length + manifest.length);
    }

    @Override
    public void close() {
        client.close();
    }
}
