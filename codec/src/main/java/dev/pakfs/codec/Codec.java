package dev.pakfs.codec;

import java.util.List;

/** A compression method, by the name that containers give it. An unknown name fails only the blocks that use it. */
public final class Codec {
    public static final Codec NONE = new Codec("None");
    public static final Codec ZLIB = new Codec("Zlib");
    public static final Codec GZIP = new Codec("Gzip");
    public static final Codec ZSTD = new Codec("Zstd");
    public static final Codec LZ4 = new Codec("LZ4");
    public static final Codec OODLE = new Codec("Oodle");

    private static final List<Codec> KNOWN = List.of(NONE, ZLIB, GZIP, ZSTD, LZ4, OODLE);

    private final String name;

    private Codec(String name) {
        this.name = name;
    }

    /** Gives one of the constants for a known name in any letter case, so those can be compared with {@code ==}. */
    public static Codec named(String name) {
        for (Codec codec : KNOWN) {
            if (codec.name.equalsIgnoreCase(name)) {
                return codec;
            }
        }
        return new Codec(name);
    }

    public String name() {
        return name;
    }

    public boolean isKnown() {
        return KNOWN.contains(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
