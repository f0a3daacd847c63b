package dev.pakfs.vfs.tree;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/** A container whose entries are ordinary files: stored as they are, with no hashes, and opened one by one. */
public interface LooseFiles extends Container {
    @Override
    default Header header() {
        return new Header("loose", "", List.of(), CipherMode.NONE, KeyGuid.DEFAULT);
    }

    @Override
    default Addressing addressing() {
        return Addressing.LOOSE;
    }

    @Override
    default long storedSize(int entry) {
        return size(entry);
    }

    @Override
    default Codec codec(int entry) {
        return Codec.NONE;
    }

    @Override
    default Assurance verify(int entry) throws PakfsException {
        if (!isDeleteRecord(entry)) {
            try (Content content = open(entry)) {
                content.forEachPiece((bytes, length) -> {});
            }
        }
        return Assurance.NO_HASH;
    }

    @Override
    default void close() {}
}
