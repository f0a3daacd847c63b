package dev.pakfs.vfs.tree;

/** In which paks of lower priority a delete record hides its path. The engine has changed this. */
public enum DeleteRule {
    /** In all of them, as in UE 4.26. */
    ANY_PAK,
    /** Only in those with the record's own pakchunk number, as in UE 5.5 and later. */
    SAME_PAKCHUNK;

    /** Whether a delete record in one layer hides the same path in another. */
    boolean hides(Layer record, Layer file) {
        return file.priority().value() < record.priority().value()
                && (this == ANY_PAK
                        || ContainerFiles.pakchunk(record.name()).equals(ContainerFiles.pakchunk(file.name())));
    }

    DeleteRule other() {
        return this == ANY_PAK ? SAME_PAKCHUNK : ANY_PAK;
    }
}
