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

    /** Null in a snapshot. */
    final @Nullable Entry entry;

    /** The first 20 bytes of BLAKE3, as IoStore has it. */
    byte @Nullable [] hash;

    private final long storedSize;
    private final Codec codec;

    Item(String path, Part part, Entry entry, @Nullable ChunkId chunkId) {
        this.path = path;
        this.part = part;
        this.size = entry.size();
        this.chunkId = chunkId;
        this.entry = entry;
        this.storedSize = 0;
        this.codec = Codec.NONE;
    }

    Item(String path, Part part, long size, long storedSize, Codec codec, @Nullable ChunkId chunkId, byte[] hash) {
        this.path = path;
        this.part = part;
        this.size = size;
        this.chunkId = chunkId;
        this.entry = null;
        this.storedSize = storedSize;
        this.codec = codec;
        this.hash = hash;
    }

    long storedSize() {
        return entry == null ? storedSize : entry.storedSize();
    }

    Codec codec() {
        return entry == null ? codec : entry.codec();
    }

    Entry source() {
        return requireNonNull(entry);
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
