package dev.pakfs.asset.media;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The files of one package that payloads lie in, by their suffixes. */
final class PayloadFiles {
    private final PackageGraph graph;
    private final PackageNode node;
    private final long exportDataSize;
    private final Map<String, Entry> bulkFiles = new HashMap<>();

    PayloadFiles(PackageGraph graph, PackageNode node, CookedPackage cooked) {
        this.graph = graph;
        this.node = node;
        exportDataSize = cooked.exportData().size();
        for (int file : graph.files(node)) {
            PackageFile.of(graph.tree().path(file))
                    .ifPresent(part -> bulkFiles.put(part.suffix(), graph.tree().entry(file)));
        }
    }

    /** The payload at this place, which is absent if the build lacks the file or the file is too short. */
    BulkPayload payload(String suffix, long offset, long size) {
        Entry file = bulkFiles.get(suffix);
        long fileSize = suffix.equals(PackageFile.EXPORTS) ? exportDataSize : file == null ? -1 : file.size();
        String absence = null;
        if (fileSize < 0) {
            absence = "the build lacks its " + suffix + " file";
        } else if (offset < 0 || size < 0 || size > fileSize - offset) {
            absence = "it lies outside its " + suffix + " file";
        }
        return new BulkPayload(this, suffix, offset, size, absence);
    }

    BulkPayload absent(String why) {
        return new BulkPayload(this, "", 0, 0, why);
    }

    Content open(String suffix) throws PakfsException {
        if (!suffix.equals(PackageFile.EXPORTS)) {
            return Objects.requireNonNull(bulkFiles.get(suffix)).open();
        }
        CookedPackage cooked = graph.open(node);
        return cooked.exportData().closedBy(cooked::close);
    }
}
