package dev.pakfs.asset.graph;

import dev.pakfs.vfs.tree.Tree;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One package of a graph, present in the build or only asked for. There is one object for each id. */
public final class PackageNode {
    private final long id;

    /** The node's place in its graph, from 0, so that a search can keep its state in an array. */
    final int number;

    // The graph fills these in when it first reads them. Threads that race store equal values.
    volatile @Nullable String name;
    volatile @Nullable List<PackageNode> imports;

    /** Some package that imports it, and so may know its name. */
    @Nullable
    PackageNode importer;

    /** The tree's node of the header if that is in a pak or a loose folder, even if a patch deletes it. */
    int file = Tree.ABSENT;

    PackageNode(long id, int number) {
        this.number = number;
        this.id = id;
    }

    public long id() {
        return id;
    }

    /** The id as 16 hex digits. */
    public String hex() {
        return HexFormat.of().toHexDigits(id);
    }
}
