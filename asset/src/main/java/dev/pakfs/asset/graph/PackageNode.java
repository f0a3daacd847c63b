package dev.pakfs.asset.graph;

import dev.pakfs.vfs.tree.Tree;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One package of a graph, present in the build or only asked for. There is one object for each id. */
public final class PackageNode {
    private final long id;

    /** Counts from 0 in its graph, so that a search can keep its marks in an array. */
    final int number;

    // The graph fills these in as it learns them. Racing threads learn the same.
    volatile @Nullable String name;
    volatile @Nullable List<PackageNode> imports;

    /** Some package that imports it, and so may know its name. */
    @Nullable
    PackageNode importer;

    /** Its header among the files of paks and loose folders, even if that is deleted. */
    int file = Tree.ABSENT;

    PackageNode(long id, int number) {
        this.number = number;
        this.id = id;
    }

    public long id() {
        return id;
    }

    /** As ids are printed. */
    public String hex() {
        return HexFormat.of().toHexDigits(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackageNode that && id == that.id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
