package dev.pakfs.patch.inventory;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file of an {@link Inventory}: a node of its tree, with what packing and comparing ask about it. Its content is
 * that of the winning entry, which a container may store, a folder may hold, or a program may generate.
 */
public record BuildFile(Inventory inventory, int node) {
    public String path() {
        return inventory.tree().path(node);
    }

    public Entry entry() {
        return inventory.tree().entry(node);
    }

    public Layer layer() {
        return entry().layer();
    }

    public long size() {
        return entry().size();
    }

    public boolean isLoose() {
        return Layers.isLoose(layer());
    }

    /** False for a file of a snapshot. */
    public boolean hasData() {
        return !(layer().container() instanceof SnapshotContainer);
    }

    /** The chunk id by which the game asks for the file. A loose file has one if it overrides a chunk or is named by an id. */
    public @Nullable ChunkId chunkId() {
        Entry entry = entry();
        if (entry.layer().container() instanceof SnapshotContainer snapshot) {
            return snapshot.row(entry.index()).chunkId();
        } else if (!isLoose()) {
            return entry.isChunk() ? entry.chunkId() : null;
        } else if (inventory.isInChunksFolder(node)) {
            return ChunkId.parse(path().substring(ChunkId.FOLDER.length())).orElse(null);
        }
        return overridden()
                .filter(Entry::isChunk)
                .findFirst()
                .map(Entry::chunkId)
                .orElse(null);
    }

    /** The versions of the file in lower layers, the highest first. */
    public Stream<Entry> overridden() {
        Tree tree = inventory.tree();
        return !tree.isContested(node)
                ? Stream.empty()
                : tree.claims(node).stream()
                        .filter(claim -> claim.verdict() == Claim.Verdict.SHADOWED)
                        .map(Claim::entry);
    }

    /** Whether the file is a chunk that is known by its id alone, such as a shader. */
    public boolean isNameless() {
        return inventory.isInChunksFolder(node) && chunkId() != null;
    }

    /** A key that the files of one package share. A file of no package has a key of its own. */
    public String packageKey() {
        return packageKey(path());
    }

    public static String packageKey(String path) {
        return Names.fold(PackageFile.of(path).map(file -> file.stem() + ".").orElse(path));
    }

    /** A hash of the file's name up to its first dot. Equal {@link #packageKey}s have equal ones, and it builds no path. */
    public int baseNameHash() {
        byte[] name = inventory.tree().name(node);
        int hash = 0;
        for (int i = 0; i < name.length && name[i] != '.'; i++) {
            hash = 31 * hash + Names.fold(name[i]);
        }
        return hash;
    }

    /** Whether the file is a {@code .uasset} or a {@code .umap}. */
    public boolean isPackageHeader() {
        return PackageFile.of(path()).filter(PackageFile::isHeader).isPresent();
    }

    /** The id of the file's package, or 0 if it belongs to none. */
    public long packageId() {
        ChunkId id = chunkId();
        if (id != null && !isNameless()) {
            return PackageFile.of(path()).isPresent() ? id.id() : 0;
        }
        return PackageNames.of(path()).map(CityHash::id).orElse(0L);
    }

    /** The path of another file of the same package. */
    public String withSuffix(String suffix) {
        return PackageFile.of(path()).orElseThrow().stem() + suffix;
    }

    /** Opens the package whose header this is. Empty for any other file, and for one that cannot be read or parsed. */
    public Optional<CookedPackage> openPackage(@Nullable BuildFile uexp) {
        List<Content> opened = new ArrayList<>();
        try {
            if (hasData() && isPackageHeader()) {
                opened.add(open());
                if (uexp != null) {
                    opened.add(uexp.open());
                }
                return Optional.of(CookedPackage.read(opened.get(0), uexp == null ? null : opened.get(1), path()));
            }
        } catch (PakfsException e) {
            // A pak takes any file. Where the failure matters, packing or hashing meets it again and reports it.
            opened.forEach(Content::close);
        }
        return Optional.empty();
    }

    /** The header of a package; empty as for {@link #openPackage}. */
    public Optional<PackageHeader> packageHeader() {
        try (CookedPackage cooked = openPackage(null).orElse(null)) {
            return Optional.ofNullable(cooked).map(CookedPackage::header);
        }
    }

    public Content open() throws PakfsException {
        try {
            return entry().open();
        } catch (PakfsException e) {
            throw e.reading(path());
        }
    }

    /** The error for a file that the output cannot hold. */
    public PakfsException refusal(String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.UNSUPPORTED, path(), problem, remedy);
    }

    /** The header of this file's package in a build. Empty if that has none, or this is no file of a package. */
    public Optional<BuildFile> headerIn(Inventory build) {
        return PackageFile.of(path()).stream()
                .flatMap(part -> part.headerPaths().stream())
                .map(build::find)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The engine's own packer has already decided this for a file in a pak of a build that has IoStore. */
    public boolean staysInPak() {
        return layer().container().addressing() == Container.Addressing.PATH
                && inventory().hasIoStore();
    }
}
