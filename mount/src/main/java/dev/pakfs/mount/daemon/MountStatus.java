package dev.pakfs.mount.daemon;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.view.BuildView;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.vfs.read.ReadStatistics;
import java.nio.file.Path;

/** What a live mount says of itself, as the JSON of {@code pakfs status DIR}. */
record MountStatus(
        Path directory,
        MountOptions options,
        LiveLayers layers,
        ViewFilesystem filesystem,
        ReadFailures problems,
        MountLogs logs) {
    JsonObject toJson() {
        MountedView served = layers.served();
        var json = new JsonObject();
        json.addProperty("directory", directory.toString());
        json.addProperty("pid", ProcessHandle.current().pid());
        json.addProperty("backend", options.backend().toString());
        json.addProperty("view", served instanceof BuildView ? "build" : "assets");
        json.addProperty("files", filesystem.totals().files());
        json.addProperty("size", filesystem.totals().bytes());
        json.add("layers", rows(served));
        json.addProperty("opens", filesystem.opens());
        ReadStatistics reads = served.statistics();
        json.addProperty("cacheSize", reads.cacheSize());
        json.addProperty("cacheUsed", reads.cacheUsed());
        json.addProperty("cacheHits", reads.cacheHits());
        json.addProperty("cacheMisses", reads.cacheMisses());
        json.addProperty("storageReads", reads.storageReads());
        json.addProperty("bytesRead", reads.bytesRead());
        json.addProperty("blocksDecoded", reads.blocksDecoded());
        json.addProperty("bytesDecoded", reads.bytesDecoded());
        Prefetcher.Statistics prefetched = served.prefetched();
        json.addProperty("prefetchedFiles", prefetched.files());
        json.addProperty("prefetchedBytes", prefetched.bytes());
        json.addProperty("prefetchedFilesUsed", prefetched.filesUsed());
        json.addProperty("prefetchedBytesUsed", prefetched.bytesUsed());
        json.addProperty("failedReads", problems.count());
        var errors = new JsonArray();
        problems.recent().forEach(errors::add);
        logs.failures().forEach(failure -> errors.add(failure.getMessage()));
        served.shortcomings().forEach(errors::add);
        json.add("errors", errors);
        return json;
    }

    private static JsonArray rows(MountedView served) {
        var rows = new JsonArray();
        for (MountedView.Row layer : served.rows()) {
            var row = new JsonObject();
            row.addProperty("name", layer.name());
            row.addProperty("priority", layer.priority());
            row.addProperty("entries", layer.entries());
            rows.add(row);
        }
        return rows;
    }
}
