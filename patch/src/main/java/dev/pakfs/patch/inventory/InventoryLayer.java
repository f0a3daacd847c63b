package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** One layer of an {@link Inventory}: open, or as a snapshot remembers it. */
public final class InventoryLayer {
    public final String name;
    public final Container.Addressing addressing;
    public final long priority;
    public final boolean isPatch;
    public final long containerId;
    final int entryCount;

    private final @Nullable Layer layer;
    private @Nullable ContainerHeader header;
    private boolean headerRead;
    private @Nullable String role;
    private @Nullable List<Codec> codecs;
    private @Nullable Rows packageRows;
    private @Nullable Rows optionalRows;
    private @Nullable IntFunction<byte[]> storedHashes;

    InventoryLayer(Layer layer) {
        this.layer = layer;
        this.name = layer.name();
        this.addressing = layer.container().addressing();
        this.priority = layer.priority().value();
        this.isPatch = layer.priority().patch() && !isLoose();
        this.containerId = layer.container() instanceof IoStore store ? store.containerId() : 0;
        this.entryCount = layer.container().names().size();
    }

    InventoryLayer(
            String name,
            Container.Addressing addressing,
            long priority,
            boolean isPatch,
            long containerId,
            int entryCount,
            @Nullable ContainerHeader header) {
        this.layer = null;
        this.name = name;
        this.addressing = addressing;
        this.priority = priority;
        this.isPatch = isPatch;
        this.containerId = containerId;
        this.entryCount = entryCount;
        this.header = header;
    }

    /** The containers, with the one that a new container should resemble first: the largest of the base. */
    public static List<InventoryLayer> mainFirst(List<InventoryLayer> parts) {
        return parts.stream()
                .filter(part -> !part.isLoose() && !part.isGlobal())
                .sorted(Comparator.<InventoryLayer, Boolean>comparing(part -> part.isPatch)
                        .thenComparing(part -> -part.entryCount))
                .toList();
    }

    public boolean isLoose() {
        return addressing == Container.Addressing.LOOSE;
    }

    public boolean isIoStore() {
        return addressing == Container.Addressing.CHUNK_ID;
    }

    /** {@code global.utoc} has no id. */
    boolean isGlobal() {
        return isIoStore() && containerId == -1;
    }

    /** The file's name, without folders or extension. */
    public String stem() {
        List<String> segments = Names.segments(name);
        String file = segments.isEmpty() ? "" : segments.get(segments.size() - 1);
        return isLoose() || file.indexOf('.') < 0 ? file : file.substring(0, file.lastIndexOf('.'));
    }

    /** Equal for the container that two builds have in the same place. */
    public String role() {
        if (role == null) {
            role = Names.fold(stem()) + " " + addressing;
        }
        return role;
    }

    Entry entry(int index) {
        return new Entry(requireNonNull(layer), index);
    }

    public Container container() {
        return requireNonNull(layer).container();
    }

    public synchronized List<Codec> codecs() {
        if (codecs == null) {
            codecs = container().header().codecs();
        }
        return codecs;
    }

    boolean hasSignatureFile() {
        Path pak = Path.of(requireNonNull(layer).sortKey());
        return Files.exists(pak.resolveSibling(stem() + ".sig"));
    }

    public synchronized Optional<ContainerHeader> header() throws PakfsException {
        if (!headerRead && layer != null && layer.container() instanceof IoStore store) {
            header = store.containerHeader().orElse(null);
        }
        headerRead = true;
        return Optional.ofNullable(header);
    }

    /** What its header says of a package, or of an optional segment. */
    public synchronized Optional<StoreEntry> storeEntry(long packageId, boolean optional) throws PakfsException {
        ContainerHeader listing = header().orElse(null);
        if (listing == null) {
            return Optional.empty();
        } else if (packageRows == null || optionalRows == null) {
            packageRows = Rows.of(listing.packageCount(), listing::packageId);
            optionalRows = Rows.of(listing.optionalCount(), listing::optionalId);
        }
        int row = (optional ? optionalRows : packageRows).find(packageId);
        return row < 0 ? Optional.empty() : Optional.of(optional ? listing.optionalEntry(row) : listing.entry(row));
    }

    /** The rows of a header by their ids, in a hash table. Each slot has a row's number plus one. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Rows(int[] slots, IntToLongFunction ids) {
        static Rows of(int count, IntToLongFunction ids) {
            var rows = new Rows(new int[4 * Integer.highestOneBit(count + 1)], ids);
            for (int row = 0; row < count; row++) {
                rows.slots[rows.slot(ids.applyAsLong(row))] = row + 1;
            }
            return rows;
        }

        int find(long id) {
            return slots[slot(id)] - 1;
        }

        private int slot(long id) {
            int slot = (int) ((id * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length - 1);
            while (slots[slot] != 0 && ids.applyAsLong(slots[slot] - 1) != id) {
                slot = (slot + 1) & (slots.length - 1);
            }
            return slot;
        }
    }

    /** Only for an open IoStore container. */
    public synchronized byte[] storedHash(int entry) throws PakfsException {
        if (storedHashes == null) {
            storedHashes = ((IoStore) container()).storedHashes();
        }
        return storedHashes.apply(entry);
    }
}
