package dev.pakfs.patch.publish;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceFolders;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.remote.Remote;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.publish.BuildUpload;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Publishes the shipped files of some sources as one build. It tells the upload where the containers' entries lie. */
public final class Publication implements AutoCloseable {
    private static final String TOC = ".utoc";

    private final List<Source> sources;
    private final BuildOptions options;
    private final List<Folder> folders = new ArrayList<>();
    private final NavigableMap<String, Shipped> files = new TreeMap<>();

    private record Shipped(Folder folder, Folder.Member member) {
        Storage open() throws PakfsException {
            return folder.open(member);
        }

        String name() {
            return folder.name() + "/" + member.path();
        }
    }

    /** Lists the sources. Where two have the same path, the later one wins. */
    public Publication(List<Source> sources, BuildOptions options) throws PakfsException {
        this.sources = sources;
        this.options = options;
        try {
            for (Source source : sources) {
                add(source);
            }
        } catch (PakfsException e) {
            close();
            throw e;
        }
    }

    private void add(Source source) throws PakfsException {
        // All of a path is read once, so the disk cache would gain nothing and lose what it holds.
        boolean plain = !source.isUrl() && !Remote.isPublished(source.path());
        Folder folder = plain ? SourceFolders.local(source) : SourceFolders.open(source, options);
        folders.add(folder);
        if (folder.members().stream().noneMatch(member -> member.kind() == Folder.Kind.FILE)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING, source, "the folder holds no files", "Name a staged build");
        }
        for (Folder.Member member : folder.members()) {
            Shipped earlier = files.put(member.path(), new Shipped(folder, member));
            if (earlier != null
                    && (earlier.member.kind() == Folder.Kind.FOLDER) != (member.kind() == Folder.Kind.FOLDER)) {
                throw new PakfsException(
                        PakfsException.Kind.USAGE,
                        member.path(),
                        "it is a folder in one source and a file in another",
                        "Rename one of them");
            }
        }
    }

    /** Of all files. */
    public long size() {
        return files.values().stream().mapToLong(file -> file.member.size()).sum();
    }

    /** A null store is the usual one. {@code progress} is told of the bytes that have been read. */
    public BuildUpload.Result to(Address target, @Nullable Address store, LongConsumer progress) throws PakfsException {
        refuseInsideSource(target);
        refuseInsideSource(BuildUpload.storeFor(target, store));
        try (var upload = new BuildUpload(options.remote(), target, store)) {
            Map<String, long[]> partitions = partitions();
            for (Shipped file : files.values()) {
                if (file.member.kind() != Folder.Kind.FILE) {
                    warnIfItLeadsOut(file);
                    upload.add(file.member);
                    continue;
                }
                try (Storage bytes = file.open()) {
                    String path = Names.fold(file.member.path());
                    long[] entries = path.endsWith(".pak") ? entriesOfPak(bytes) : partitions.get(path);
                    upload.add(file.member, bytes, entries == null ? new long[0] : entries, progress);
                }
            }
            return upload.commit();
        }
    }

    /** The entries in each {@code .ucas}, by its folded path. */
    private Map<String, long[]> partitions() {
        Map<String, long[]> partitions = new HashMap<>();
        for (Shipped file : files.values()) {
            String path = Names.fold(file.member.path());
            if (file.member.kind() == Folder.Kind.FILE && path.endsWith(TOC)) {
                try (Storage toc = file.open()) {
                    List<Extents> all = new StoredChunks(toc).extents();
                    String stem = path.substring(0, path.length() - TOC.length());
                    for (int i = 0; i < all.size(); i++) {
                        partitions.put(stem + StoredChunks.suffix(i), edges(all.get(i)));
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

    private void warnIfItLeadsOut(Shipped link) {
        Path target =
                Path.of(link.member.path()).resolveSibling(link.member.target()).normalize();
        if (link.member.kind() == Folder.Kind.LINK && (target.getRoot() != null || target.startsWith(".."))) {
            options.warnings()
                    .accept(link.name()
                            + ": this link leads out of the build, and what it points to is not published.");
        }
    }

    private void refuseInsideSource(Address output) throws PakfsException {
        Optional<Path> path = output.onHost().map(SourceGuard::resolve);
        for (Source source : sources) {
            boolean inside = source.url() == null
                    ? path.isPresent() && path.get().startsWith(SourceGuard.resolve(source.path()))
                    : (output + "/").startsWith(source + "/");
            if (inside) {
                throw new PakfsException(
                        PakfsException.Kind.OUTPUT, output, "writing it would change a source", "Choose another place");
            }
        }
    }

    @Override
    public void close() {
        folders.forEach(Folder::close);
    }
}
