package dev.pakfs.asset.header;

import java.util.List;

/** The layouts of a Zen package, each named for the first release that wrote it. An engine loads only its own. */
public enum ZenLayout {
    UE4_26("UE 4.26 or 4.27"),
    UE5_0("UE 5.0 to 5.2"),
    /** Adds the bulk data map. */
    UE5_2("UE 5.0 to 5.2"),
    /** Has dependency bundles in place of graph data, and names its imported packages. */
    UE5_3("UE 5.3 to 5.5"),
    /** Aligns the bulk data map. */
    UE5_4("UE 5.3 to 5.5"),
    /** Adds the tables of Verse cells. */
    UE5_6("UE 5.6 or later");

    private final String family;

    ZenLayout(String family) {
        this.family = family;
    }

    public boolean isAtLeast(ZenLayout other) {
        return compareTo(other) >= 0;
    }

    /** The releases whose summary has the same fields, in words. */
    public String family() {
        return family;
    }

    /** The releases that write it, in words. */
    public String releases() {
        return EngineVersion.describe(engines());
    }

    /** The Zen version in the header of a package that states its versions. */
    public int version() {
        return isAtLeast(UE5_3) ? 3 : this == UE5_2 ? 1 : 0;
    }

    /** The releases that write it, oldest first. */
    public List<EngineVersion> engines() {
        return EngineVersion.where(engine -> engine.zenLayout() == this);
    }
}
