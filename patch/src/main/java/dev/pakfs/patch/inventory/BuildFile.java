package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One file of an {@link Inventory}. Its hash is filled in when it is first needed. */
public final class BuildFile {
    public final String path;
    public final InventoryLayer part;
    public final long size;

    /** The id that the game asks for it by. A loose file has one if it lies over a chunk, or is named by it. */
    public final @Nullable ChunkId chunkId;

    /** The first 20 bytes of BLAKE3, as IoStore has it. */
    public byte @Nullable [] hash;

    // Its number in its container; -1 in a snapshot.
    private final int index;
    private long storedSize;
    private @Nullable Codec codec;

    BuildFile(String path, InventoryLayer part, Entry entry, @Nullable ChunkId chunkId) {
        this.path = path;
        this.part = part;
        this.size = entry.size();
        this.chunkId = chunkId;
        this.index = entry.index();
    }

    BuildFile(
            String path,
            InventoryLayer part,
            long size,
            long storedSize,
            Codec codec,
            @Nullable ChunkId chunkId,
            byte[] hash) {
        this.path = path;
        this.part = part;
        this.size = size;
        this.chunkId = chunkId;
        this.index = -1;
        this.storedSize = storedSize;
        this.codec = codec;
        this.hash = hash;
    }

    /** False in a snapshot. */
    public boolean hasData() {
        return index >= 0;
    }

    /** Looks up how it is stored ahead of time. No other thread may be using the item. */
    public void learnPacking() {
        storedSize = storedSize();
        codec = codec();
    }

    public long storedSize() {
        return codec != null ? storedSize : part.container().storedSize(index);
    }

    public Codec codec() {
        return codec != null ? codec : part.container().codec(index);
    }

    public Entry source() {
        return part.entry(index);
    }

    public Content open() throws PakfsException {
        try {
            return source().open();
        } catch (PakfsException e) {
            throw failed(e);
        }
    }

    /** The failure, saying which file it hit unless it does already. */
    public PakfsException failed(PakfsException cause) {
        return String.valueOf(cause.getMessage()).contains(path) ? cause : cause.reading(path);
    }

    /** Whether it is a chunk that is known by its id alone, such as a shader. */
    public boolean isNameless() {
        return chunkId != null && path.startsWith(ChunkId.FOLDER);
    }

    /** Both must have been hashed, unless their sizes differ. */
    public boolean hasContentOf(BuildFile other) {
        return size == other.size && Arrays.equals(requireNonNull(hash), requireNonNull(other.hash));
    }

    /** What the files of one package share; any other file is alone with its own. */
    public String unit() {
        return Names.fold(PackageFile.of(path).map(file -> file.stem() + ".").orElse(path));
    }

    public boolean isPackageHeader() {
        return PackageFile.of(path).filter(PackageFile::isHeader).isPresent();
    }

    /** 0 if it is no part of a package. */
    public long packageId() {
        if (chunkId != null && !isNameless()) {
            return PackageFile.of(path).isPresent() ? chunkId.id() : 0;
        }
        return PackageNames.of(path).map(CityHash::id).orElse(0L);
    }

    public PakfsException refusal(String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.UNSUPPORTED, path, problem, remedy);
    }
}
