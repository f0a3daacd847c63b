package dev.pakfs.patch;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.Container;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.EntryNames;
import dev.pakfs.vfs.KeyGuid;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A container as a snapshot remembers it: its winning entries, with no data. */
record Remembered(Part part, List<Item> items, EntryNames names) implements Container {
    static List<Layer> layersOf(Inventory snapshot) throws PakfsException {
        Map<Part, List<Item>> byPart = snapshot.items().stream().collect(Collectors.groupingBy(item -> item.part));
        List<Layer> layers = new ArrayList<>();
        for (Part part : snapshot.parts()) {
            List<Item> items = byPart.getOrDefault(part, List.of());
            var names = new EntryNames(snapshot.name(), "");
            for (Item item : items) {
                if (item.isNameless() && part.isIoStore()) {
                    names.addNameless();
                } else {
                    names.add(item.path);
                }
            }
            layers.add(new Layer(
                    part.name,
                    new Remembered(part, items, names),
                    new Layer.Priority(part.priority, "", part.isPatch),
                    part.name));
        }
        return layers;
    }

    @Override
    public Header header() {
        return new Header("snapshot", "", List.of(), CipherMode.NONE, KeyGuid.DEFAULT);
    }

    @Override
    public Addressing addressing() {
        return part.addressing;
    }

    @Override
    public String placeholder(int entry) {
        return items.get(entry).path;
    }

    @Override
    public ChunkId chunkId(int entry) {
        return requireNonNull(items.get(entry).chunkId);
    }

    @Override
    public long size(int entry) {
        return items.get(entry).size;
    }

    @Override
    public long storedSize(int entry) {
        return items.get(entry).storedSize();
    }

    @Override
    public Codec codec(int entry) {
        return items.get(entry).codec();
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

    // The generated ones would go through every item.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Remembered that && part.equals(that.part);
    }

    @Override
    public int hashCode() {
        return part.hashCode();
    }
}
