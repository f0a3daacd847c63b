package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a build that a patch can hold, over the build's merged {@link Tree}. A snapshot has a tree too, whose
 * layers are {@link SnapshotContainer}s.
 */
public final class Inventory {
    private final String name;
    private final Tree tree;
    private final int chunksFolder;
    private final int[] files;
    private final List<BuildFile> globalChunks = new ArrayList<>();
    private final BitSet fileNodes = new BitSet();
    private final ContainerHeaders headers;
    private final Map<String, Optional<ContainerFormat>> containerFormats = new HashMap<>();
    private final @Nullable Inventory staged;
    private @Nullable ContainerFormat format;
    private @Nullable PackageGraph packages;

    /** A null format is read from the containers when it is first needed. */
    Inventory(String name, Tree tree, @Nullable ContainerFormat format, @Nullable Inventory staged) {
        this.staged = staged;
        this.name = name;
        this.tree = tree;
        this.format = format;
        this.chunksFolder = tree.find(ChunkId.FOLDER);
        this.headers = new ContainerHeaders(tree.layers());
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            var file = new BuildFile(this, node);
            if (tree.isFile(node) && isChunkOfType(file, ChunkTypes::isGlobal)) {
                globalChunks.add(file);
            } else if (tree.isFile(node) && !isChunkOfType(file, ChunkTypes::isContainerHeader)) {
                fileNodes.set(node);
            }
        }
        this.files = fileNodes.stream().toArray();
    }

    /** The tree must show nameless entries, or shaders would be lost. {@code name} is what messages call the build. */
    public static Inventory of(String name, Tree tree) {
        return new Inventory(name, tree, null, null);
    }

    /** The same for a staged build. {@code sources} are its sources, listed as a client sees them. */
    public static Inventory ofStaged(String name, Tree tree, StagedFiles files, Consumer<String> warnings) {
        return new Inventory(name, tree, null, ofStagedFiles(name, files, warnings));
    }

    static Inventory ofStagedFiles(String name, Container files, Consumer<String> warnings) {
        var layer = new Layer(StagedFiles.LAYER, files, new Layer.Priority(Layer.Priority.LOOSE, "", false), "");
        return of(name, Tree.merge(List.of(layer), false, warnings));
    }

    /** This build with one more layer. */
    public Inventory with(Layer layer) {
        List<Layer> layers =
                Stream.concat(tree.layers().stream(), Stream.of(layer)).toList();
        return new Inventory(name, Tree.merge(layers, true, tree.deleteRule(), warning -> {}), format, staged);
    }

    /** The files outside the containers. Empty unless this is a staged build, or a snapshot that records one. */
    public Optional<Inventory> staged() {
        return Optional.ofNullable(staged);
    }

    /** Tries the type numbers of UE4 and of UE5. No shipped chunk is bookkeeping in one and content in the other. */
    private static boolean isChunkOfType(BuildFile file, BiPredicate<ChunkTypes, ChunkId> type) {
        ChunkId id = file.isNameless() ? file.chunkId() : null;
        return id != null && (type.test(ChunkTypes.UE5, id) || type.test(ChunkTypes.UE4, id));
    }

    public String name() {
        return name;
    }

    public Tree tree() {
        return tree;
    }

    /** The build's packages. One that cannot be parsed is passed over in silence: whoever needs it meets the failure. */
    public synchronized PackageGraph packages() {
        if (packages == null) {
            packages = new PackageGraph(tree, warning -> {});
        }
        return packages;
    }

    /** All files but the container headers and the {@link #globalChunks}. The list makes each when it is asked for. */
    public List<BuildFile> files() {
        return new AbstractList<>() {
            @Override
            public BuildFile get(int index) {
                return new BuildFile(Inventory.this, files[index]);
            }

            @Override
            public int size() {
                return files.length;
            }
        };
    }

    /** The chunks of {@code global.utoc}, which describe the game's own code. */
    public List<BuildFile> globalChunks() {
        return globalChunks;
    }

    public ContainerHeaders headers() {
        return headers;
    }

    public int fileCount() {
        return files.length;
    }

    /** The decoded size of all files. */
    public long size() {
        return files().stream().mapToLong(BuildFile::size).sum();
    }

    public boolean isSnapshot() {
        return tree.layers().stream().allMatch(layer -> layer.container() instanceof SnapshotContainer);
    }

    public boolean hasIoStore() {
        return tree.layers().stream().anyMatch(Layers::isIoStore);
    }

    /** The format of the build's main containers. Empty if it has only loose files. */
    public Optional<ContainerFormat> format() throws PakfsException {
        if (format == null && !isSnapshot()) {
            format = ContainerFormat.of(tree.layers(), headers).orElse(null);
        }
        return Optional.ofNullable(format);
    }

    /**
     * The format of one container, with the pak or the {@code .utoc} beside it. Empty for loose files and {@code
     * global.utoc}, and where a snapshot of version 1 does not record it.
     */
    public Optional<ContainerFormat> formatOf(Layer layer) throws PakfsException {
        if (layer.container() instanceof SnapshotContainer snapshot) {
            return Optional.ofNullable(snapshot.format);
        } else if (!containerFormats.containsKey(layer.name())) {
            String stem = Names.fold(ContainerFiles.stem(layer.name()));
            List<Layer> pair = tree.layers().stream()
                    .filter(other ->
                            Names.fold(ContainerFiles.stem(other.name())).equals(stem))
                    .toList();
            containerFormats.put(layer.name(), ContainerFormat.of(pair, headers));
        }
        return requireNonNull(containerFormats.get(layer.name()));
    }

    /** The file at a path, in any letter case. */
    public @Nullable BuildFile find(String path) {
        return fileAt(tree.find(path));
    }

    /** The file that has the path of another build's file. It spells out no path, since builds have millions. */
    public @Nullable BuildFile find(BuildFile other) {
        return fileAt(nodeLike(other.inventory().tree, other.node()));
    }

    private int nodeLike(Tree other, int otherNode) {
        int parent = other.parent(otherNode) == Tree.ROOT ? Tree.ROOT : nodeLike(other, other.parent(otherNode));
        byte[] wanted = other.name(otherNode);
        int node = parent == Tree.ABSENT ? Tree.ABSENT : tree.lookup(parent, wanted, 0, wanted.length);
        // A lookup also accepts É for é, but to the engine those are two names.
        boolean same = node != Tree.ABSENT
                && (Arrays.equals(tree.name(node), wanted)
                        || folded(tree.name(node)).equals(folded(wanted)));
        return same ? node : Tree.ABSENT;
    }

    private static String folded(byte[] name) {
        return Names.fold(new String(name, UTF_8));
    }

    private @Nullable BuildFile fileAt(int node) {
        return node != Tree.ABSENT && fileNodes.get(node) ? new BuildFile(this, node) : null;
    }

    boolean isInChunksFolder(int node) {
        return tree.parent(node) == chunksFolder;
    }
}
