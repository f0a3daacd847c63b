package dev.pakfs.vfs.tree;

import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.Optional;

/** One layer's version of a file. Made on demand: the tree itself holds only numbers. */
public record Entry(Layer layer, int index) implements ViewNode {
    /** In this layer's own spelling, or the placeholder if it has none. */
    public String path() {
        return hasPath()
                ? layer.container().names().path(index)
                : layer.container().placeholder(index);
    }

    public boolean hasPath() {
        return layer.container().names().hasPath(index);
    }

    public boolean isChunk() {
        return layer.container().addressing() == Container.Addressing.CHUNK_ID;
    }

    public ChunkId chunkId() {
        return layer.container().chunkId(index);
    }

    public boolean isDeleteRecord() {
        return layer.container().isDeleteRecord(index);
    }

    public boolean isExecutable() {
        return layer.container().isExecutable(index);
    }

    @Override
    public boolean isSizeKnown() {
        return true;
    }

    @Override
    public long size() {
        return layer.container().size(index);
    }

    public long storedSize() {
        return layer.container().storedSize(index);
    }

    public Codec codec() {
        return layer.container().codec(index);
    }

    @Override
    public long modified() {
        return layer.container().modified(index);
    }

    @Override
    public Content open() throws PakfsException {
        return layer.container().open(index);
    }

    public Container.Assurance verify() throws PakfsException {
        return layer.container().verify(index);
    }

    @Override
    public int mode() {
        return isExecutable() ? EXECUTABLE_MODE : FILE_MODE;
    }

    @Override
    public Object identity() {
        return List.of(layer.container(), index);
    }

    @Override
    public Optional<Entry> entry() {
        return Optional.of(this);
    }

    /** Decodes both entries, unless their sizes differ. */
    public boolean hasSameBytesAs(Entry other) throws PakfsException {
        if (size() != other.size()) {
            return false;
        }
        try (Content first = open();
                Content second = other.open()) {
            return first.hasSameBytesAs(second);
        }
    }
}
