package dev.pakfs.mount;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.pakfs.asset.Prefetcher;
import dev.pakfs.game.Build;
import dev.pakfs.mount.fuse.Filesystem;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.ReadStatistics;
import java.nio.file.Path;
import java.util.List;

/** What a live mount says of itself, as the JSON of {@code pakfs status DIR}. */
record Status(
        Path directory,
        MountOptions options,
        Build build,
        Filesystem filesystem,
        Prefetcher prefetcher,
        Problems problems,
        Logs logs) {

    JsonObject toJson() {
        var json = new JsonObject();
        json.addProperty("directory", directory.toString());
        json.addProperty("pid", ProcessHandle.current().pid());
        json.addProperty("backend", options.backend().toString());
        json.addProperty("files", filesystem.totals().files());
        json.addProperty("size", filesystem.totals().bytes());
        json.add("layers", layers());
        json.addProperty("opens", filesystem.opens());
        ReadStatistics reads = build.statistics();
        json.addProperty("cacheSize", reads.cacheSize());
        json.addProperty("cacheUsed", reads.cacheUsed());
        json.addProperty("cacheHits", reads.cacheHits());
        json.addProperty("cacheMisses", reads.cacheMisses());
        json.addProperty("storageReads", reads.storageReads());
        json.addProperty("bytesRead", reads.bytesRead());
        json.addProperty("blocksDecoded", reads.blocksDecoded());
        json.addProperty("bytesDecoded", reads.bytesDecoded());
        Prefetcher.Statistics prefetched = prefetcher.statistics();
        json.addProperty("prefetchedFiles", prefetched.files());
        json.addProperty("prefetchedBytes", prefetched.bytes());
        json.addProperty("prefetchedFilesUsed", prefetched.filesUsed());
        json.addProperty("prefetchedBytesUsed", prefetched.bytesUsed());
        json.addProperty("failedReads", problems.count());
        var errors = new JsonArray();
        problems.recent().forEach(errors::add);
        logs.failures().forEach(failure -> errors.add(failure.getMessage()));
        build.unreadable()
                .forEach(skipped -> errors.add("left out " + skipped.failure().getMessage()));
        json.add("errors", errors);
        return json;
    }

    private JsonArray layers() {
        var rows = new JsonArray();
        List<Layer> layers = build.tree().layers();
        for (int i = layers.size() - 1; i >= 0; i--) {
            var row = new JsonObject();
            row.addProperty("name", layers.get(i).name());
            row.addProperty("priority", layers.get(i).priority().value());
            row.addProperty("entries", layers.get(i).container().names().size());
            rows.add(row);
        }
        return rows;
    }
}
