package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layer as a snapshot records it: entries with their sizes and hashes, but no data. */
final class SnapshotContainer implements Container {
    final long containerId;
    final int entryCount;
    final @Nullable ContainerHeader containerHeader;

    @Nullable
    ContainerFormat format;

    private final Addressing addressing;
    private final EntryNames names;
    private final List<Row> rows = new ArrayList<>();

    /** What a snapshot records of one entry, besides its path. */
    @SuppressWarnings("ArrayRecordComponent")
    record Row(
            long size,
            long storedSize,
            Codec codec,
            @Nullable ChunkId chunkId,
            byte[] hash,
            StagedFiles.FileType type) {
        /** An entry that a higher layer overrides. Only its path is recorded, and its size equals no file's. */
        static final Row OVERRIDDEN =
                new Row(-1, 0, Codec.NONE, null, new byte[Sha1.BYTES], StagedFiles.FileType.PLAIN);
    }

    SnapshotContainer(
            String snapshot,
            Addressing addressing,
            long containerId,
            int entryCount,
            @Nullable ContainerHeader containerHeader)
            throws PakfsException {
        this.addressing = addressing;
        this.containerId = containerId;
        this.entryCount = entryCount;
        this.containerHeader = containerHeader;
        this.names = new EntryNames(snapshot, "");
    }

    void add(String path, Row row) throws PakfsException {
        names.add(path);
        rows.add(row);
    }

    Row row(int entry) {
        return rows.get(entry);
    }

    @Override
    public Header header() {
        return new Header("snapshot", "", List.of(), CipherMode.NONE, KeyGuid.DEFAULT);
    }

    @Override
    public Addressing addressing() {
        return addressing;
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public ChunkId chunkId(int entry) {
        return requireNonNull(row(entry).chunkId);
    }

    @Override
    public long size(int entry) {
        return row(entry).size;
    }

    @Override
    public long storedSize(int entry) {
        return row(entry).storedSize;
    }

    @Override
    public Codec codec(int entry) {
        return row(entry).codec;
    }

    @Override
    public long modified(int entry) {
        return 0;
    }

    @Override
    public Content open(int entry) {
        throw new IllegalStateException("a snapshot holds no data");
    }

    @Override
    public Assurance verify(int entry) {
        return Assurance.NO_HASH;
    }

    @Override
    public void close() {}
}
