package dev.pakfs.pak;

import dev.pakfs.vfs.tree.Names;

/** The layouts of a pak. Two of them store the number 8, and only the footer's length tells them apart. */
public enum PakVersion {
    V1(1),
    V2(2),
    V3(3),
    V4(4),
    V5(5),
    V6(6),
    V7(7),
    V8A(8),
    V8B(8),
    V9(9),
    V10(10),
    V11(11),
    V12(12),
    V13(13),
    V14(14),
    V15(15);

    /** What a version added. */
    public enum Feature {
        NO_TIMESTAMPS(2),
        BLOCKS(3),
        INDEX_ENCRYPTION(4),
        RELATIVE_BLOCKS(5),
        DELETE_RECORDS(6),
        KEY_GUID(7),
        NAMED_CODECS(8),
        PATH_HASHES(10),
        CORRECT_FNV(11),
        UTF8_NAMES(12),
        FLAT_DIRECTORY(13),
        PAKCHUNK_INDEX(14),
        CIPHER_CHOICE(15);

        private final int since;

        Feature(int since) {
            this.since = since;
        }
    }

    private final int number;

    PakVersion(int number) {
        this.number = number;
    }

    public boolean has(Feature feature) {
        return number >= feature.since;
    }

    int number() {
        return number;
    }

    int codecSlots() {
        return !has(Feature.NAMED_CODECS) ? 0 : this == V8A ? 4 : 5;
    }

    @Override
    public String toString() {
        return Names.fold(name().substring(1));
    }
}
