package dev.pakfs.bench.soak;

/** The mounts that a soak runs side by side. */
enum SoakSetup {
    ASSETS_KERNEL("assets", "kernel", 64),
    BUILD_KERNEL("build", "kernel", 16),
    ASSETS_JNR("assets", "jnr", 8),
    BUILD_JNR("build", "jnr", 8);

    final String view;
    final String backend;
    final int readers;

    SoakSetup(String view, String backend, int readers) {
        this.view = view;
        this.backend = backend;
        this.readers = readers;
    }

    /** The build view serves staged folders, with their containers as files, and has a writable layer. */
    boolean isBuildView() {
        return view.equals("build");
    }

    /** The jnr back end refuses to change layers, so it has all intact ones from the start. */
    boolean changesLayers() {
        return backend.equals("kernel");
    }

    /** The number of layers, from the lowest up, that are mounted at the start. */
    int firstLayers() {
        return changesLayers() ? SoakLayers.BASES : SoakLayers.DAMAGED_LAYER;
    }

    String label() {
        return view + "-" + backend;
    }
}
