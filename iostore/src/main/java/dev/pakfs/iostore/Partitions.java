package dev.pakfs.iostore;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.OpenContext;
import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code .ucas} files of a container. One that is missing or short fails only the reads that need it. */
final class Partitions implements Closeable {
    static final int MAX_COUNT = 4096;

    private final Map<Integer, Storage> files = new HashMap<>();
    private final Map<Integer, PakfsException> failures = new TreeMap<>();

    /** Opens every partition in use now, so that a later change on disk cannot mix two builds. */
    Partitions(Toc toc, IoStore.Companions companions, OpenContext context) throws PakfsException {
        long[] ends = new long[toc.partitionCount()];
        for (int i = 0; i < toc.blockCount(); i++) {
            BlockEntry block = toc.block(i);
            int index = toc.partitionOf(block);
            if (index < ends.length) {
                ends[index] = Math.max(ends[index], toc.offsetOf(block) + block.storedSize());
            }
        }
        for (int index = 0; index < ends.length; index++) {
            if (ends[index] > 0) {
                open(index, ends[index], companions, context);
            }
        }
        if (files.isEmpty() && !failures.isEmpty() && !toc.header().has(TocHeader.ON_DEMAND)) {
            throw failures.values().iterator().next();
        }
        for (PakfsException failure : failures.values()) {
            context.warnings().accept(failure.getMessage() + " Until then the files in it cannot be read.");
        }
    }

    /** The file of a partition, or null if the container has no such partition. */
    @Nullable
    Storage file(int index) throws PakfsException {
        Storage file = files.get(index);
        if (file == null && failures.containsKey(index)) {
            throw failures.get(index);
        }
        return file;
    }

    private void open(int index, long end, IoStore.Companions companions, OpenContext context) {
        try {
            Storage file = companions.open(ContainerFiles.partitionSuffix(index));
            files.put(index, file);
            if (file.size() < end) {
                context.warn(
                        file.name(),
                        "cut short: it has " + file.size() + " of " + end
                                + " bytes, so some files cannot be read. Copy or download it again.");
            }
        } catch (PakfsException e) {
            failures.put(index, e);
        }
    }

    @Override
    public void close() {
        files.values().forEach(Storage::close);
    }
}
