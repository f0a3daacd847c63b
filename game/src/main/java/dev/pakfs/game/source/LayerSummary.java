package dev.pakfs.game.source;

import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one layer: its contents if it could be opened, and the problem if not. */
public record LayerSummary(
        String name,
        Layer.Priority priority,
        Container.@Nullable Header header,
        @Nullable Contents contents,
        @Nullable Packages packages,
        @Nullable String problem) {

    /** The sizes are those of the named and the nameless entries together. */
    public record Contents(String mountPoint, int files, int nameless, int deleteRecords, long size, long storedSize) {}

    /** What an IoStore container's header lists. */
    public record Packages(
            int headerVersion, int count, int optional, int localized, int redirects, boolean softReferences) {}

    /** Highest first. */
    public static List<LayerSummary> of(Build build) {
        List<LayerSummary> all = new ArrayList<>();
        for (Layer layer : build.tree().layers()) {
            all.add(new LayerSummary(
                    layer.name(),
                    layer.priority(),
                    layer.container().header(),
                    count(layer.container()),
                    packages(layer.container()),
                    null));
        }
        Collections.reverse(all);
        for (Build.Unreadable unreadable : build.unreadable()) {

            all.add(new LayerSummary(
                    unreadable.name(),
                    unreadable.priority(),
                    unreadable.header(),
                    null,
                    null,
                    unreadable.failure().problem()));
        }
        all.sort(Comparator.comparingLong(summary -> -summary.priority.value()));
        return all;
    }

    private static @Nullable Packages packages(Container container) {
        try {
            return (container instanceof IoStore store ? store.containerHeader() : Optional.<ContainerHeader>empty())
                    .map(header -> new Packages(
                            header.version(),
                            header.packageCount(),
                            header.optionalCount(),
                            header.localized().size(),
                            header.redirects().size(),
                            header.hasSoftReferences()))
                    .orElse(null);
        } catch (PakfsException e) {
            // The commands that need it say what is wrong with it.
            return null;
        }
    }

    private static Contents count(Container container) {
        EntryNames names = container.names();
        int files = 0;
        int deleteRecords = 0;
        long size = 0;
        long storedSize = 0;
        for (int entry = 0; entry < names.size(); entry++) {
            if (container.isDeleteRecord(entry)) {
                deleteRecords++;
            } else {
                files += names.hasPath(entry) ? 1 : 0;
                size += container.size(entry);
                storedSize += container.storedSize(entry);
            }
        }
        return new Contents(
                names.mountPoint(), files, names.size() - files - deleteRecords, deleteRecords, size, storedSize);
    }
}
