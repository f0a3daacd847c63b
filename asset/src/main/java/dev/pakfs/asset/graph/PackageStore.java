package dev.pakfs.asset.graph;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The container headers of a tree, merged as the engine merges them: for each package, the highest entry counts. */
final class PackageStore {
    private final LongObjectHashMap<Row> rows = new LongObjectHashMap<>();
    private final LongLongHashMap redirects = new LongLongHashMap();
    private final List<ContainerHeader.Link> localized = new ArrayList<>();
    private final Set<ChunkTypes> types = EnumSet.noneOf(ChunkTypes.class);
    private final Set<String> withSoftReferences = new HashSet<>();

    /** One package's entry in one header. */
    record Row(ContainerHeader header, int index) {}

    PackageStore(Tree tree, Consumer<String> warnings) {
        Set<Long> ue4Containers = new HashSet<>();
        for (int i = tree.layers().size() - 1; i >= 0; i--) {
            Layer layer = tree.layers().get(i);
            if (layer.container() instanceof IoStore store) {
                types.add(store.types());
                try {
                    // UE4 keeps one header for each container id.
                    store.containerHeader()
                            .filter(header -> header.version() > 0 || ue4Containers.add(store.containerId()))
                            .ifPresent(header -> add(layer, header));
                } catch (PakfsException e) {
                    warnings.accept(e.getMessage() + " Its packages are opened instead.");
                }
            }
        }
    }

    @Nullable
    Row row(long id) {
        return rows.get(id);
    }

    /** The package that a request for this one loads. */
    long redirected(long id) {
        return redirects.getOrDefault(id, id);
    }

    List<ContainerHeader.Link> localized() {
        return localized;
    }

    /** The numberings of chunk types, UE4's or UE5's, that the containers use; nearly always one. */
    Set<ChunkTypes> types() {
        return types;
    }

    boolean recordsSoftReferences(Layer layer) {
        return withSoftReferences.contains(layer.name());
    }

    private void add(Layer layer, ContainerHeader header) {
        for (int i = 0; i < header.packageCount(); i++) {
            rows.putIfAbsent(header.packageId(i), new Row(header, i));
        }
        header.redirects().forEach(redirect -> redirects.putIfAbsent(redirect.source(), redirect.target()));
        localized.addAll(header.localized());
        if (header.hasSoftReferences()) {
            withSoftReferences.add(layer.name());
        }
    }
}
