package dev.pakfs.patch.publish;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.ListingMode;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.SourceListing;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Publishes the shipped files of some sources as one build. It tells the upload where the containers' entries lie. */
public final class Publication implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 4;
    private static final int EXECUTABLE = 0111;
    /** In hex: a script's {@code #!}, ELF, Mach-O and a universal Mach-O. */
    private static final List<String> PROGRAM_STARTS = List.of("2321", "7f454c46", "cffaedfe", "cafebabe");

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

    /** The total size of the files. */
    public long size() {
        return overlay.all().stream()
                .mapToLong(placed -> placed.file().member().size())
                .sum();
    }

    /** A null store is the default one. {@code progress} is told of the bytes that have been read. */
    public BuildUpload.Result to(Address target, @Nullable Address store, LongConsumer progress) throws PakfsException {
        sources.guard().check(target);
        sources.guard().check(BuildUpload.storeFor(target, store));
        BuildUpload earlier = null;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            try (var upload = new BuildUpload(options.remote(), target, store)) {
                if (earlier != null) {
                    upload.continueFrom(earlier);
                }
                addFiles(upload, earlier == null ? progress : bytes -> {});
                Optional<BuildUpload.Result> result = upload.commit(options.warnings());
                if (result.isPresent()) {
                    return result.get();
                }
                // A collection has deleted packs that this attempt meant to reuse.
                earlier = upload;
            }
        }
        throw PakfsException.output(
                target,
                "its packs keep vanishing from the store before the manifest is written",
                "Publish again when nothing else deletes there");
    }

    private void addFiles(BuildUpload upload, LongConsumer progress) throws PakfsException {
        Map<String, long[]> partitions = partitions();
        Set<SourceListing> withModes = sourcesWithModes();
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
                Folder.Member member =
                        withModes.contains(file.listing()) ? placed.member() : markedIfProgram(placed.member(), bytes);
                upload.add(member, bytes, entries == null ? new long[0] : entries, progress);
            }
        }
    }

    /** A source in which no file is executable lies on Windows, or came from there, and so has lost its modes. */
    private Set<SourceListing> sourcesWithModes() {
        return sources.listings().stream()
                .filter(listing -> sources.files(listing).stream()
                        .anyMatch(file -> file.isFile() && (file.member().mode() & EXECUTABLE) != 0))
                .collect(Collectors.toSet());
    }

    private static Folder.Member markedIfProgram(Folder.Member file, Storage bytes) throws PakfsException {
        String start = HexFormat.of().formatHex(bytes.bytes(0, (int) Math.min(4, bytes.size())));
        int mode = file.mode() | (PROGRAM_STARTS.stream().anyMatch(start::startsWith) ? EXECUTABLE : 0);
        return new Folder.Member(file.path(), file.kind(), file.size(), file.modified(), mode, file.target());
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
                        partitions.put(stem + ContainerFiles.partitionSuffix(i), startsAndEnds(all.get(i)));
                    }
                } catch (PakfsException e) {
                    warnOfUnknownEntries(e);
                }
            }
        }
        return partitions;
    }

    private long @Nullable [] entriesOfPak(Storage file) {
        try {
            // Other software has paks too.
            return Pak.hasFooter(file) ? startsAndEnds(StoredEntries.of(file, options.keys())) : null;
        } catch (PakfsException e) {
            warnOfUnknownEntries(e);
            return null;
        }
    }

    private void warnOfUnknownEntries(PakfsException failure) {
        options.warnings()
                .accept(failure.getMessage() + " It is published as it is, but not cut at its entries, so more will"
                        + " be transferred.");
    }

    private static long[] startsAndEnds(Extents extents) {
        long[] startsAndEnds = new long[2 * extents.size()];
        for (int i = 0; i < extents.size(); i++) {
            startsAndEnds[2 * i] = extents.start(i);
            startsAndEnds[2 * i + 1] = extents.end(i);
        }
        return startsAndEnds;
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
