package dev.pakfs.patch.publish;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.ListingMode;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.publish.BuildUpload;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Publishes the shipped files of some sources as one build. It tells the upload where the containers' entries lie. */
public final class Publication implements AutoCloseable {
    private final SourceSet sources;
    private final BuildOptions options;
    private final StagedOverlay overlay;

    /** Lists the sources, and lays them over each other as {@code run} does. */
    public Publication(List<Source> named, BuildOptions options) throws PakfsException {
        this.options = options;
        this.sources = SourceSet.list(named, ListingMode.COPY, options);
        this.overlay = new StagedOverlay(sources);
        if (!overlay.replacedKinds().isEmpty()) {
            close();
            throw PakfsException.usage(
                    overlay.replacedKinds().get(0).path(),
                    "it is a folder in one source and a file in another",
                    "Rename one of them");
        }
    }

    /** Of all files. */
    public long size() {
        return overlay.all().stream()
                .mapToLong(placed -> placed.file().member().size())
                .sum();
    }

    /** A null store is the usual one. {@code progress} is told of the bytes that have been read. */
    public BuildUpload.Result to(Address target, @Nullable Address store, LongConsumer progress) throws PakfsException {
        sources.guard().check(target);
        sources.guard().check(BuildUpload.storeFor(target, store));
        try (var upload = new BuildUpload(options.remote(), target, store)) {
            Map<String, long[]> partitions = partitions();
            List<StagedOverlay.Placed> files = new ArrayList<>(overlay.all());
            files.sort(Comparator.comparing(StagedOverlay.Placed::path));
            for (StagedOverlay.Placed placed : files) {
                SourceFile file = placed.file();
                if (!file.isFile()) {
                    warnIfItLeadsOut(placed);
                    upload.add(placed.member());
                    continue;
                }
                try (Storage bytes = file.open()) {
                    long[] entries = file.extension().equals(ContainerFiles.PAK)
                            ? entriesOfPak(bytes)
                            : partitions.get(Names.fold(placed.path()));
                    upload.add(placed.member(), bytes, entries == null ? new long[0] : entries, progress);
                }
            }
            return upload.commit();
        }
    }

    /** The entries in each {@code .ucas}, by its folded path. */
    private Map<String, long[]> partitions() {
        Map<String, long[]> partitions = new HashMap<>();
        for (StagedOverlay.Placed placed : overlay.all()) {
            if (placed.file().isFile() && placed.file().extension().equals(ContainerFiles.TOC)) {
                try (Storage toc = placed.file().open()) {
                    List<Extents> all = new StoredChunks(toc).extents();
                    String stem = Names.fold(ContainerFiles.stem(placed.path()));
                    for (int i = 0; i < all.size(); i++) {
                        partitions.put(stem + ContainerFiles.partitionSuffix(i), edges(all.get(i)));
                    }
                } catch (PakfsException e) {
                    warnOfBlindCuts(e);
                }
            }
        }
        return partitions;
    }

    private long @Nullable [] entriesOfPak(Storage file) {
        try {
            // Other software has paks too.
            return Pak.hasFooter(file) ? edges(StoredEntries.of(file, options.keys())) : null;
        } catch (PakfsException e) {
            warnOfBlindCuts(e);
            return null;
        }
    }

    private void warnOfBlindCuts(PakfsException failure) {
        options.warnings()
                .accept(failure.getMessage() + " It is published as it is, but not cut at its entries, so more will"
                        + " be transferred.");
    }

    private static long[] edges(Extents extents) {
        long[] edges = new long[2 * extents.size()];
        for (int i = 0; i < extents.size(); i++) {
            edges[2 * i] = extents.start(i);
            edges[2 * i + 1] = extents.end(i);
        }
        return edges;
    }

    private void warnIfItLeadsOut(StagedOverlay.Placed link) {
        Path target =
                Path.of(link.path()).resolveSibling(link.member().target()).normalize();
        if (link.member().kind() == Folder.Kind.LINK && (target.getRoot() != null || target.startsWith(".."))) {
            options.warnings()
                    .accept(link.file()
                            + ": this link leads out of the build, and what it points to is not published.");
        }
    }

    @Override
    public void close() {
        sources.close();
    }
}
