package dev.pakfs.vfs.tree;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Blocks;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;

/**
 * The border between a format and everything else. Entries are numbered from 0 and described by number, because an
 * index holds millions of them. Once merged into a tree a container does not change, and threads may share it.
 */
public interface Container extends Closeable {
    /** How the engine finds an entry, which also decides who wins a tie. */
    enum Addressing {
        /** By path. Among equal priorities the container whose own path sorts last wins. */
        PATH,
        /** By chunk id. Among equal priorities the container whose own path sorts first wins. */
        CHUNK_ID,
        /** By path, on the host. Among equal priorities the later source wins. */
        LOOSE
    }

    /** How far an entry that decoded without an error is known to be right. */
    enum Assurance {
        HASH_MATCHES,
        NO_HASH,
        /** Its hash covers the encrypted bytes only, and nothing confirms the key. */
        KEY_UNCONFIRMED
    }

    /** How far a container's signature could be checked, where nothing was found wrong. */
    enum SignatureCheck {
        UNSIGNED,
        /** Nothing can be checked without the key. */
        UNCHECKED,
        /** The hashes that the signature covers match the data. That rules out damage, but says nothing of the author. */
        HASHES_MATCH,
        VALID
    }

    /** What is known of a container without its key. */
    record Header(String format, String version, List<Codec> codecs, CipherMode cipher, KeyGuid keyGuid) {}

    Header header();

    Addressing addressing();

    /** The entries' paths; its size is the number of entries. */
    EntryNames names();

    /** The path that stands in for an entry with none: one folder and a name. */
    default String placeholder(int entry) {
        throw new IllegalStateException("entry " + entry + " has a path");
    }

    /** Whether {@link #recoverName} can learn anything. */
    default boolean hasHashedNames() {
        return false;
    }

    /** Names the entry, if there is one, whose stored hash is that of this path. Call it before the merge. */
    default void recoverName(String path) throws PakfsException {}

    /** Only under {@link Addressing#CHUNK_ID}. */
    default ChunkId chunkId(int entry) {
        throw new IllegalStateException("this container has no chunk ids");
    }

    default boolean isDeleteRecord(int entry) {
        return false;
    }

    default boolean isExecutable(int entry) {
        return false;
    }

    long size(int entry);

    long storedSize(int entry);

    Codec codec(int entry);

    /** Milliseconds since 1970. */
    long modified(int entry);

    Content open(int entry) throws PakfsException;

    /** The entry as it is stored, so that its blocks can be copied. Empty if the container has no blocks. */
    default Optional<Blocks> blocks(int entry) throws PakfsException {
        return Optional.empty();
    }

    /** A sort key that puts entries in the order of their stored data. */
    default long dataOrder(int entry) {
        return entry;
    }

    /** The key that opened it, if it needs one. */
    default Optional<AesKey> key() {
        return Optional.empty();
    }

    /** Decodes the whole entry and checks every hash that is stored for it. */
    Assurance verify(int entry) throws PakfsException;

    /** Checks the hashes of what opening did not need to read. */
    default void verifyIndex() throws PakfsException {}

    /** Reads all stored bytes and checks them against the signature's hashes, and those against any signing key given. */
    default SignatureCheck verifySignature() throws PakfsException {
        return SignatureCheck.UNSIGNED;
    }

    /** Why some entries cannot be read although all can be listed, if that is for want of a key. */
    default Optional<PakfsException> missingKey() {
        return Optional.empty();
    }

    @Override
    void close();
}
