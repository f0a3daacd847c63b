package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives paths to the package chunks that no directory index names, from the names inside the packages. */
public final class NameRecovery {
    private final Tree tree;
    private final String project;
    private final ContentRoots roots;

    private NameRecovery(Tree tree, String project) {
        this.tree = tree;
        this.project = project;
        this.roots = new ContentRoots(tree);
    }

    /**
     * Names what it can in the tree's containers, and says whether that was anything; if so, they must be merged anew.
     *
     * @param project the game's folder, for a tree that does not show it
     */
    public static boolean run(Tree tree, String project) throws PakfsException {
        List<Entry> nameless = new ArrayList<>();
        for (Layer layer : tree.layers()) {
            if (layer.container() instanceof IoStore store) {
                for (int entry = 0; entry < store.names().size(); entry++) {
                    if (!store.names().hasPath(entry)
                            && store.types().suffixOf(store.chunkId(entry)).isPresent()
                            && named(tree, store.chunkId(entry)).isEmpty()) {
                        nameless.add(new Entry(layer, entry));
                    }
                }
            }
        }
        if (nameless.isEmpty()) {
            return false;
        }
        List<Optional<String>> paths = TaskPool.map(nameless, new NameRecovery(tree, project)::pathOf);
        for (int i = 0; i < paths.size(); i++) {
            if (paths.get(i).isPresent()) {
                Entry entry = nameless.get(i);
                entry.layer()
                        .container()
                        .names()
                        .nameFromRoot(entry.index(), paths.get(i).get());
            }
        }
        return paths.stream().anyMatch(Optional::isPresent);
    }

    /** Bulk data takes the name of the package that has the same id. */
    private Optional<String> pathOf(Entry entry) {
        ChunkTypes types = ((IoStore) entry.layer().container()).types();
        ChunkId packageChunk = types.packageChunk(entry.chunkId().id());
        String suffix = types.suffixOf(entry.chunkId()).orElseThrow();
        return named(tree, packageChunk)
                .flatMap(PackageFile::of)
                .or(() -> fromHeader(packageChunk))
                .map(header -> header.stem() + suffix.replace(PackageFile.ASSET, header.suffix()));
    }

    private Optional<PackageFile> fromHeader(ChunkId id) {
        try {
            for (Claim claim : tree.claims(id)) {
                PackageHeader header = PackageEntries.parse(claim.entry());
                // A name that does not hash to the chunk's id is damaged or forged, and must not become a path.
                if (CityHash.id(header.name()) == id.id() && header.name().matches("(/[^/\\\\.\\x00]{1,255}){2,64}")) {
                    return Optional.of(new PackageFile(
                            roots.stemOf(header.name(), project),
                            header.isMap() ? PackageFile.MAP : PackageFile.ASSET));
                }
            }
        } catch (PakfsException e) {
            // It stays nameless, and is counted in a warning.
        }
        return Optional.empty();
    }

    private static Optional<String> named(Tree tree, ChunkId id) {
        return tree.claims(id).stream()
                .map(Claim::entry)
                .filter(Entry::hasPath)
                .map(Entry::path)
                .findFirst();
    }
}
