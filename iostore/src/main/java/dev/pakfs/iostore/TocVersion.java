package dev.pakfs.iostore;

/** The version of a table of contents. */
public record TocVersion(int number) {
    public static final int NEWEST = 10;

    static final int SHORT_META = 24;
    static final int LONG_META = 33;

    /** What a version added. */
    public enum Feature {
        DIRECTORY_INDEX(2),
        PARTITIONS(3),
        /** With it came the chunk types and the BLAKE3 hashes of UE5. */
        PERFECT_HASH(4),
        HASH_OVERFLOW(5),
        SHORT_METAS(8),
        SOURCE_HASHES(9),
        CIPHER_CHOICE(10);

        private final int since;

        Feature(int since) {
            this.since = since;
        }
    }

    public TocVersion {
        if (number < 1 || number > NEWEST) {
            throw new IllegalArgumentException("there is no TOC version " + number);
        }
    }

    public boolean has(Feature feature) {
        return number >= feature.since;
    }

    int metaSize() {
        return has(Feature.SHORT_METAS) ? SHORT_META : LONG_META;
    }
}
