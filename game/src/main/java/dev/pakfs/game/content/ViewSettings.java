package dev.pakfs.game.content;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.tree.Names;
import org.jspecify.annotations.Nullable;

/**
 * Which view of a build's contents is wanted, and what it needs that the build does not hold.
 *
 * @param mappings null if the user gave none
 * @param engine the release that cooked the build, or null to tell it from the build
 * @param writeAs the release whose headers the legacy view has, or null for the build's own
 */
public record ViewSettings(
        Form form,
        @Nullable Mappings mappings,
        @Nullable EngineVersion engine,
        @Nullable EngineVersion writeAs) {

    // Generated files are cached on the heap, in this part of the block cache's size.
    private static final int CACHE_DIVISOR = 8;

    /** In what form packages show. */
    public enum Form {
        ASSETS,
        DECODED,
        LEGACY;

        /** As {@code --view} spells it. */
        @Override
        public String toString() {
            return Names.fold(name());
        }
    }

    public static ViewSettings stored() {
        return new ViewSettings(Form.ASSETS, null, null, null);
    }

    /** This reads nothing. The view is good for as long as the build is open, and closing it leaves that open. */
    public ContentView open(Build build) {
        long bound = Math.min(
                        build.sources().options().cacheSize(),
                        Runtime.getRuntime().maxMemory())
                / CACHE_DIVISOR;
        return switch (form) {
            case ASSETS -> new StoredView(build.tree());
            case DECODED -> new GeneratedView(build, new DecodedFiles(build, this, new GeneratedBytesCache(bound)));
            case LEGACY -> new GeneratedView(build, new LegacyFiles(build, this, new GeneratedBytesCache(bound)));
        };
    }
}
