package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the imports of Zen packages are looked up in: the script objects, and other packages' exports. Threads share it. */
final class LinkTargets {
    private static final ChunkId UE5_TABLE = ChunkId.of(0, 5);
    private static final ChunkId UE4_TABLE = ChunkId.of(0, 7);
    private static final ChunkId UE4_NAMES = ChunkId.of(0, 8);
    private static final int CACHED_EXPORTS = 100_000;

    private final PackageGraph graph;
    private final Map<PackageNode, Map<Long, String>> exportPaths = new ConcurrentHashMap<>();
    private final AtomicInteger cachedExports = new AtomicInteger();
    private @Nullable ScriptObjects scriptObjects;

    LinkTargets(PackageGraph graph) {
        this.graph = graph;
    }

    /** The paths of a package's exports by their hashes; empty if it is missing or cannot be parsed. */
    Map<Long, String> exportPaths(PackageNode node) {
        Map<Long, String> paths = exportPaths.get(node);
        if (paths == null) {
            paths = graph.header(node)
                    .map(header -> Linker.exportsByHash(graph.name(node), header))
                    .orElse(Map.of());
            if (cachedExports.addAndGet(paths.size() + 1) > CACHED_EXPORTS) {
                exportPaths.clear();
                cachedExports.set(0);
            }
            exportPaths.put(node, paths);
        }
        return paths;
    }

    synchronized ScriptObjects scriptObjects() throws PakfsException {
        if (scriptObjects == null) {
            ByteReader table = chunk(UE5_TABLE);
            ByteReader ue4Table = chunk(UE4_TABLE);
            ByteReader ue4Names = chunk(UE4_NAMES);
            if (table != null) {
                scriptObjects = ScriptObjects.read(table, NameBatch.read(table));
            } else if (ue4Table != null && ue4Names != null) {
                scriptObjects = ScriptObjects.read(ue4Table, NameBatch.readSplit(ue4Names, ue4Names.remaining()));
            } else {
                scriptObjects = ScriptObjects.NONE;
            }
        }
        return scriptObjects;
    }

    private @Nullable ByteReader chunk(ChunkId id) throws PakfsException {
        List<Claim> claims = graph.tree().claims(id);
        if (claims.isEmpty()) {
            return null;
        }
        Entry entry = claims.get(0).entry();
        try (Content content = entry.open()) {
            return new ByteReader(
                    content.bytes(0, (int) Math.min(content.size(), PackageHeader.MAX_BYTES)),
                    problem -> PakfsException.damaged(entry.layer().name(), "bad script objects: " + problem));
        }
    }
}
