package dev.pakfs.asset.object.registry;

/** What changed in the format of the asset registry, and in which version. */
enum RegistryFeature {
    /** Names in a batch, tags in a store of their own, and bundles. */
    TAG_STORE(8),
    CLASS_PATHS(14),
    NO_OBJECT_PATH(15),
    FILTER_FLAG(16),
    WIDER_MANAGE_FLAGS(22),
    ALIGNED_TAG_STORE(24);

    static final int FIRST_VERSION = 7;
    static final int LAST_VERSION = 24;

    private final int since;

    RegistryFeature(int since) {
        this.since = since;
    }

    boolean isIn(int version) {
        return version >= since;
    }
}
