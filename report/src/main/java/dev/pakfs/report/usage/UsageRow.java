package dev.pakfs.report.usage;

import dev.pakfs.asset.graph.PackageNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a report: a package with all its files, or a file that is part of none. {@link Usage} fills it in. */
final class UsageRow {
    final int number;
    final String name;
    /** A package's header, or the file itself. */
    final int file;

    final @Nullable PackageNode node;
    /** The nodes of all its files in the tree. */
    final List<Integer> files = new ArrayList<>(1);

    long size;
    long loadedSize;
    LoadState state = LoadState.UNTOUCHED;

    /** The number of runs that opened it. */
    int runs;
    /** Its position in the order of first opens, counted from 1 through all runs; 0 if it is untouched. */
    int order;

    LoadCause cause = LoadCause.NONE;
    /** The package that imports it or refers to it. */
    @Nullable
    UsageRow by;

    /** Why it loaded, as far as the order of a log and the graph let that be inferred. */
    enum LoadCause {
        NONE("none"),
        /** Nothing in the log refers to it, so the game must have asked for it. */
        REQUESTED("requested"),
        IMPORTED("imported"),
        /** Its importer comes later in the log, as with a loader that logs imports first. */
        IMPORTED_BY_LATER("importedByLater"),
        SOFT_REFERENCE("softReference"),
        PROBABLE_SOFT_REFERENCE("probableSoftReference");

        final String word;

        LoadCause(String word) {
            this.word = word;
        }
    }

    UsageRow(int number, String name, int file, @Nullable PackageNode node) {
        this.number = number;
        this.name = name;
        this.file = file;
        this.node = node;
    }

    void addFile(int treeNode, LoadState fileState, long fileSize) {
        files.add(treeNode);
        state = state.or(fileState);
        size += fileSize;
        loadedSize += fileState == LoadState.LOADED ? fileSize : 0;
    }
}
