package dev.pakfs.asset.reference;

/** Where a soft reference was found, the surest first. */
public enum Evidence {
    CONTAINER_HEADER("containerHeader", "container headers"),
    REGISTRY("registry", "the asset registry"),
    PROPERTIES("properties", "properties"),
    /** The package's name is among another's names, which is probably but not surely a reference. */
    NAME_TABLE("nameTable", "name tables");

    private final String key;
    private final String place;

    Evidence(String key, String place) {
        this.key = key;
        this.place = place;
    }

    /** Its name in JSON. */
    public String key() {
        return key;
    }

    /** Its name in a sentence. */
    public String place() {
        return place;
    }

    public boolean isProbable() {
        return this == NAME_TABLE;
    }
}
