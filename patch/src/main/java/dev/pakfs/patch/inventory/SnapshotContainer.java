package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.Layer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A container as a snapshot remembers it: its winning entries, with no data. */
public record SnapshotContainer(InventoryLayer part, List<BuildFile> items, EntryNames names) implements Container {
    public static List<Layer> layersOf(Inventory snapshot) throws PakfsException {
        Map<InventoryLayer, List<BuildFile>> byPart =
                snapshot.items().stream().collect(Collectors.groupingBy(item -> item.part));
        List<Layer> layers = new ArrayList<>();
        for (InventoryLayer part : snapshot.parts()) {
            List<BuildFile> items = byPart.getOrDefault(part, List.of());
            var names = new EntryNames(snapshot.name(), "");
            for (BuildFile item : items) {
                if (item.isNameless() && part.isIoStore()) {
                    names.addNameless();
                } else {
                    names.add(item.path);
                }
            }
            layers.add(new Layer(
                    part.name,
                    new SnapshotContainer(part, items, names),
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
        return other instanceof SnapshotContainer that && part.equals(that.part);
    }

    @Override
    public int hashCode() {
        return part.hashCode();
    }
}
