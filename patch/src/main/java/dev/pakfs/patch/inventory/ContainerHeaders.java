package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongIntMap;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the container headers of a build say of its packages. Each header is read once, when it is first needed. */
public final class ContainerHeaders {
    private final List<Layer> layers;
    private final IdentityHashMap<Layer, Optional<IndexedHeader>> headers = new IdentityHashMap<>();

    /** A header, with the row of each package id and of each optional segment's id. */
    private record IndexedHeader(ContainerHeader header, LongIntMap packageRows, LongIntMap optionalRows) {
        IndexedHeader(ContainerHeader header) {
            this(
                    header,
                    rows(header.packageCount(), header::packageId),
                    rows(header.optionalCount(), header::optionalId));
        }

        private static LongIntMap rows(int count, IntToLongFunction ids) {
            var rows = new LongIntHashMap(count);
            IntStream.range(0, count).forEach(row -> rows.put(ids.applyAsLong(row), row));
            return rows;
        }

        @Nullable
        StoreEntry entry(long packageId, boolean optional) {
            int row = (optional ? optionalRows : packageRows).getOrDefault(packageId, -1);
            return row < 0 ? null : optional ? header.optionalEntry(row) : header.entry(row);
        }
    }

    ContainerHeaders(List<Layer> layers) {
        this.layers = layers;
    }

    /** Empty for a pak, a folder, and a container with no header of a known version. */
    public Optional<ContainerHeader> of(Layer layer) throws PakfsException {
        return indexed(layer).map(IndexedHeader::header);
    }

    /** What one layer's header says of a package or, with {@code optional}, of its optional segment. */
    public Optional<StoreEntry> entry(Layer layer, long packageId, boolean optional) throws PakfsException {
        return indexed(layer).map(header -> header.entry(packageId, optional));
    }

    /** The entry that the engine uses: that of the highest header to list the package. */
    public Optional<StoreEntry> entry(long packageId, boolean optional) throws PakfsException {
        Optional<StoreEntry> entry = Optional.empty();
        for (int i = layers.size() - 1; i >= 0 && entry.isEmpty(); i--) {
            entry = entry(layers.get(i), packageId, optional);
        }
        return entry;
    }

    /** The redirects of all headers, the highest first. */
    public List<ContainerHeader.Link> redirects() throws PakfsException {
        List<ContainerHeader.Link> redirects = new ArrayList<>();
        for (int i = layers.size() - 1; i >= 0; i--) {
            of(layers.get(i)).map(ContainerHeader::redirects).ifPresent(redirects::addAll);
        }
        return redirects;
    }

    private synchronized Optional<IndexedHeader> indexed(Layer layer) throws PakfsException {
        if (!headers.containsKey(layer)) {
            Optional<ContainerHeader> header = layer.container() instanceof SnapshotContainer snapshot
                    ? Optional.ofNullable(snapshot.containerHeader)
                    : layer.container() instanceof IoStore store ? store.containerHeader() : Optional.empty();
            headers.put(layer, header.map(IndexedHeader::new));
        }
        return requireNonNull(headers.get(layer));
    }
}
