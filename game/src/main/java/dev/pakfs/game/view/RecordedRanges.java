package dev.pakfs.game.view;

import static dev.pakfs.game.view.BuildView.Settings.ENGINE_WINDOW;

import dev.pakfs.game.log.LogEvent;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.remote.fetch.Preload;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.StoredRange;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The stored bytes that a recorded run needed, in its order, so that they can be fetched before the client asks. */
final class RecordedRanges {
    // A disk serves several reads at once faster than one after another.
    private static final int DISK_READERS = 4;

    private final List<StoredRange> ranges;
    private final Queue<StoredRange> windowsOnDisk = new ConcurrentLinkedQueue<>();

    private record RankedRange(int rank, StoredRange range) {}

    RecordedRanges(Path log, MappedContainers containers, Consumer<String> warnings) throws PakfsException {
        // Ranks go by logged path and not by node, since a run without a key logs chunk ids, which no tree has.
        Map<String, Integer> ranks = new HashMap<>();
        for (LogEvent event : LogEvent.readAll(log)) {
            String path = Names.fold(Names.normalize(event.subject()));
            if (path.startsWith(ChunkId.FOLDER)) {
                ranks.putIfAbsent(path, ranks.size());
            }
        }
        if (ranks.isEmpty() || containers.all().stream().allMatch(container -> container.layer() != null)) {
            ranks.clear();
            for (int file : OpenOrder.read(log, containers.packages(), warnings).files()) {
                ranks.put(Names.fold(containers.names().path(file)), ranks.size());
            }
        }
        List<RankedRange> ranked = new ArrayList<>();
        for (MappedContainer container : containers.all()) {
            if (!container.parts().isEmpty()) {
                ranked.addAll(rangesIn(container, ranks, containers.names()));
            }
        }
        ranges = ranked.stream()
                .sorted(Comparator.comparingInt(RankedRange::rank))
                .map(RankedRange::range)
                .toList();
        addWindowsOnDisk(log, warnings);
    }

    private static List<RankedRange> rangesIn(MappedContainer container, Map<String, Integer> ranks, Tree names)
            throws PakfsException {
        List<RankedRange> found = new ArrayList<>();
        List<Storage> files = container.shipped();
        List<Extents> all = container.extents(files);
        for (int i = 0; i < files.size(); i++) {
            Extents extents = all.get(i);
            for (int extent = 0; extent < extents.size(); extent++) {
                Integer rank = ranks.get(Names.fold(container.path(extents.entry(extent), names)));
                if (rank != null) {
                    long end = Math.min(extents.end(extent), files.get(i).size());
                    found.add(new RankedRange(rank, new StoredRange(files.get(i), extents.start(extent), end)));
                }
            }
        }
        return found;
    }

    /** The client will read the whole windows in which its files lie. Too many would push the first out of memory. */
    private void addWindowsOnDisk(Path log, Consumer<String> warnings) {
        long most = Runtime.getRuntime().maxMemory() / ENGINE_WINDOW;
        Set<List<Object>> known = new HashSet<>();
        for (StoredRange range : ranges) {
            Storage file = range.storage();
            if (file.hostFile().isEmpty()) {
                continue;
            }
            for (long at = range.start() - range.start() % ENGINE_WINDOW; at < range.end(); at += ENGINE_WINDOW) {
                if (known.add(List.of(file, at)) && known.size() <= most) {
                    windowsOnDisk.add(new StoredRange(file, at, Math.min(at + ENGINE_WINDOW, file.size())));
                }
            }
        }
        if (known.size() > most) {
            warnings.accept(log + ": only the first " + 100 * most / known.size()
                    + "% of the run is preloaded from the disk, as more might not fit in memory.");
        }
    }

    /** Returns at once. What lies on a server goes into the disk cache, and what lies on a disk into the page cache. */
    void fetch() {
        Preload.start(ranges, () -> {});
        for (int i = 0; i < DISK_READERS && !windowsOnDisk.isEmpty(); i++) {
            TaskPool.daemon("pakfs-preload", this::readWindows).start();
        }
    }

    private void readWindows() {
        ByteBuffer buffer = ByteBuffer.allocateDirect((int) ENGINE_WINDOW);
        for (StoredRange window = windowsOnDisk.poll(); window != null; window = windowsOnDisk.poll()) {
            try {
                window.storage().read(window.start(), buffer.clear().limit((int) (window.end() - window.start())));
            } catch (PakfsException e) {
                // Its layer has been removed, or else the client's read will meet the failure again and report it.
            }
        }
    }
}
