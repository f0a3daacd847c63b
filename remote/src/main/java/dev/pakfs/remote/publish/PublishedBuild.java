package dev.pakfs.remote.publish;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.PackFolder;
import dev.pakfs.remote.store.TablePage;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A build's manifest, with the folder that it lies in. */
record PublishedBuild(Address url, List<BuildManifest.File> files, BuildManifest.Table table) {

    /** Empty if no manifest lies there. */
    static Optional<PublishedBuild> read(RetryingClient client, Address url) throws PakfsException {
        Address object = url.resolve(BuildManifest.NAME);
        Optional<byte[]> bytes = client.readIfPresent(object, BuildManifest.MAX_BYTES);
        BuildManifest manifest = bytes.isEmpty() ? null : BuildManifest.read(bytes.get(), object);
        return manifest == null || manifest.table() == null
                ? Optional.empty()
                : Optional.of(new PublishedBuild(url, manifest.files(), manifest.table()));
    }

    /** Cuts the rows into pages, and writes the table and its record to the store. The manifest is not written yet. */
    static PublishedBuild putTable(
            RetryingClient client, Address url, Address store, List<BuildManifest.File> files, List<TablePage.Row> rows)
            throws PakfsException {
        var table = new ByteWriter();
        List<BuildManifest.Page> pages = new ArrayList<>();
        for (int first = 0; first < rows.size(); first += TablePage.MAX_ROWS) {
            List<TablePage.Row> some = rows.subList(first, Math.min(rows.size(), first + TablePage.MAX_ROWS));
            byte[] page = TablePage.write(some);
            long covers = some.stream().mapToLong(TablePage.Row::length).sum();
            pages.add(new BuildManifest.Page(covers, page.length, ContentHashes.hex(ContentHashes.sha256(page))));
            table.bytes(page);
        }
        byte[] bytes = table.toArray();
        String name = ContentHashes.hex(ContentHashes.sha256(bytes));
        var build = new PublishedBuild(
                url, files, new BuildManifest.Table(url.relativePathTo(store).orElseThrow(), name, pages));
        build.putRecord(client);
        client.put(PackFolder.table(store, name), bytes, bytes.length, true);
        return build;
    }

    /** Makes the build appear, and gives the manifest's size. */
    int putManifest(RetryingClient client) throws PakfsException {
        byte[] manifest = new BuildManifest(files, table).write();
        // Parsing the manifest keeps an invalid one from replacing a good build.
        BuildManifest.read(manifest, url.resolve(BuildManifest.NAME));
        client.put(url.resolve(BuildManifest.NAME), manifest, manifest.length, false);
        return manifest.length;
    }

    /** A build that pakfs 0.1.0 published has no record, and needs one before its table can ever be collected. */
    void putRecord(RetryingClient client) throws PakfsException {
        buildRecord().write(client, store());
    }

    BuildRecord buildRecord() {
        return new BuildRecord(table.name(), url);
    }

    Address store() {
        return url.resolve(table.store());
    }

    int fileCount() {
        return (int) files.stream()
                .filter(file -> file.member().kind() != Folder.Kind.FOLDER)
                .count();
    }

    long size() {
        return table.pages().stream().mapToLong(BuildManifest.Page::covers).sum();
    }

    /** Whether the other has the same files with the same bytes, whatever their times. */
    boolean hasSameContent(PublishedBuild other) {
        return table.name().equals(other.table.name()) && withoutTimes().equals(other.withoutTimes());
    }

    private List<Folder.Member> withoutTimes() {
        return files.stream()
                .map(BuildManifest.File::member)
                .map(file -> new Folder.Member(file.path(), file.kind(), file.size(), 0, file.mode(), file.target()))
                .toList();
    }
}
