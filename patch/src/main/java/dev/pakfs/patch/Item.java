package dev.pakfs.patch;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Entry;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One file of an {@link Inventory}. Its hash is filled in when it is first needed. */
final class Item {
    final String path;
    final Part part;
    final long size;

    /** The id that the game asks for it by. A loose file has one if it lies over a chunk, or is named by it. */
    final @Nullable ChunkId chunkId;

    /** The first 20 bytes of BLAKE3, as IoStore has it. */
    byte @Nullable [] hash;

    // Its number in its container; -1 in a snapshot.
    private final int index;
    private long storedSize;
    private @Nullable Codec codec;

    Item(String path, Part part, Entry entry, @Nullable ChunkId chunkId) {
        this.path = path;
        this.part = part;
        this.size = entry.size();
        this.chunkId = chunkId;
        this.index = entry.index();
    }

    Item(String path, Part part, long size, long storedSize, Codec codec, @Nullable ChunkId chunkId, byte[] hash) {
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
    boolean hasData() {
        return index >= 0;
    }

    /** Looks up how it is stored ahead of time. No other thread may be using the item. */
    void learnPacking() {
        storedSize = storedSize();
        codec = codec();
    }

    long storedSize() {
        return codec != null ? storedSize : part.container().storedSize(index);
    }

    Codec codec() {
        return codec != null ? codec : part.container().codec(index);
    }

    Entry source() {
        return part.entry(index);
    }

    Content open() throws PakfsException {
        try {
            return source().open();
        } catch (PakfsException e) {
            throw failed(e);
        }
    }

    /** The failure, saying which file it hit unless it does already. */
    PakfsException failed(PakfsException cause) {
        return String.valueOf(cause.getMessage()).contains(path) ? cause : cause.reading(path);
    }

    /** Whether it is a chunk that is known by its id alone, such as a shader. */
    boolean isNameless() {
        return chunkId != null && path.startsWith(ChunkId.FOLDER);
    }

    /** Both must have been hashed, unless their sizes differ. */
    boolean hasContentOf(Item other) {
        return size == other.size && Arrays.equals(requireNonNull(hash), requireNonNull(other.hash));
    }

    /** What the files of one package share; any other file is alone with its own. */
    String unit() {
        return Names.fold(PackageFile.of(path).map(file -> file.stem() + ".").orElse(path));
    }

    boolean isPackageHeader() {
        return PackageFile.of(path).filter(PackageFile::isHeader).isPresent();
    }

    /** 0 if it is no part of a package. */
    long packageId() {
        if (chunkId != null && !isNameless()) {
            return PackageFile.of(path).isPresent() ? chunkId.id() : 0;
        }
        return PackageNames.of(path).map(CityHash::id).orElse(0L);
    }

    PakfsException refusal(String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.UNSUPPORTED, path, problem, remedy);
    }
}
