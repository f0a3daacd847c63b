package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The files of a build and how it is packed: all that comparing and patching need, from the build or from a snapshot. */
public final class Inventory {
    private final String name;
    private final List<InventoryLayer> parts;
    private final List<BuildFile> items;
    private final List<BuildFile> globals;
    private final @Nullable Tree tree;
    private @Nullable ContainerFormat format;
    private @Nullable PathIndex byPath;

    /** {@code parts} are lowest first. {@code globals} are the chunks that describe the game's own code. */
    Inventory(
            String name,
            List<InventoryLayer> parts,
            List<BuildFile> items,
            List<BuildFile> globals,
            @Nullable Tree tree,
            @Nullable ContainerFormat format) {
        this.name = name;
        this.parts = parts;
        this.items = items;
        this.globals = globals;
        this.tree = tree;
        this.format = format;
    }

    /** The tree must show nameless entries, or shaders would be lost. {@code name} is what messages call it. */
    public static Inventory of(String name, Tree tree) {
        Map<Container, InventoryLayer> parts = new LinkedHashMap<>();
        tree.layers().forEach(layer -> parts.put(layer.container(), new InventoryLayer(layer)));
        List<BuildFile> items = new ArrayList<>(tree.nodeLimit());
        List<BuildFile> globals = new ArrayList<>();
        // A parent's number is below its children's, so each folder's path is spelled out once.
        String[] folders = new String[tree.nodeLimit()];
        folders[Tree.ROOT] = "";
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            if (folders[tree.parent(node)] == null) {
                // A deleted file, whose folder has become a file.
                continue;
            }
            String path = folders[tree.parent(node)].concat(new String(tree.name(node), UTF_8));
            if (!tree.isFile(node)) {
                folders[node] = path.concat("/");
                continue;
            }
            Entry entry = tree.entry(node);
            InventoryLayer part = requireNonNull(parts.get(entry.layer().container()));
            var item = new BuildFile(
                    path,
                    part,
                    entry,
                    entry.isChunk() ? entry.chunkId() : part.isLoose() ? idOfLoose(tree, node, path) : null);
            if (item.isNameless() && isAny(item, ChunkTypes::isGlobal)) {
                globals.add(item);
            } else if (!item.isNameless() || !isAny(item, ChunkTypes::isContainerHeader)) {
                items.add(item);
            }
        }
        return new Inventory(name, List.copyOf(parts.values()), items, globals, tree, null);
    }

    private static @Nullable ChunkId idOfLoose(Tree tree, int node, String path) {
        if (path.startsWith(ChunkId.FOLDER)) {
            return ChunkId.parse(path.substring(ChunkId.FOLDER.length())).orElse(null);
        }
        for (Claim claim : tree.isContested(node) ? tree.claims(node) : List.<Claim>of()) {
            if (claim.entry().isChunk() && claim.verdict() == Claim.Verdict.SHADOWED) {
                return claim.entry().chunkId();
            }
        }
        return null;
    }

    /** No chunk that a game ships means one of these things in one numbering, and content in the other. */
    private static boolean isAny(BuildFile item, BiPredicate<ChunkTypes, ChunkId> test) {
        ChunkId id = requireNonNull(item.chunkId);
        return test.test(ChunkTypes.UE5, id) || test.test(ChunkTypes.UE4, id);
    }

    public String name() {
        return name;
    }

    public int fileCount() {
        return items.size();
    }

    /** Of all its files, decoded. */
    public long size() {
        return items.stream().mapToLong(item -> item.size).sum();
    }

    public List<InventoryLayer> parts() {
        return parts;
    }

    public List<BuildFile> items() {
        return items;
    }

    public List<BuildFile> globals() {
        return globals;
    }

    /** Null for a snapshot. */
    public @Nullable Tree tree() {
        return tree;
    }

    /** In any letter case. */
    public @Nullable BuildFile find(String path) {
        int place = placeOf(path);
        return place < 0 ? null : items.get(place);
    }

    /** In {@link #items}, or -1. */
    public synchronized int placeOf(String path) {
        if (byPath == null) {
            byPath = new PathIndex(items);
        }
        return byPath.find(path);
    }

    public boolean hasIoStore() {
        return parts.stream().anyMatch(InventoryLayer::isIoStore);
    }

    /** Empty if it has no containers. */
    public Optional<ContainerFormat> format() throws PakfsException {
        if (format == null && tree != null) {
            format = ContainerFormat.of(parts).orElse(null);
        }
        return Optional.ofNullable(format);
    }

    /** The one that the engine uses: that of the highest header to list the package. */
    public Optional<StoreEntry> storeEntry(long packageId, boolean optional) throws PakfsException {
        Optional<StoreEntry> entry = Optional.empty();
        for (int i = parts.size() - 1; i >= 0 && entry.isEmpty(); i--) {
            entry = parts.get(i).storeEntry(packageId, optional);
        }
        return entry;
    }

    /** The version of a file that the item hides, if there is one. */
    public @Nullable BuildFile below(BuildFile item) {
        int node = tree == null ? Tree.ABSENT : tree.find(item.path);
        if (tree == null || node == Tree.ABSENT || !tree.isContested(node)) {
            return null;
        }
        for (Claim claim : tree.claims(node)) {
            if (claim.verdict() == Claim.Verdict.SHADOWED) {
                InventoryLayer part =
                        parts.get(tree.layers().indexOf(claim.entry().layer()));
                return new BuildFile(item.path, part, claim.entry(), item.chunkId);
            }
        }
        return null;
    }
}
