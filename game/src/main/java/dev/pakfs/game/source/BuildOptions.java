package dev.pakfs.game.source;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.codec.Decompressor;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.remote.Remote;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.vfs.tree.DeleteRule;
import dev.pakfs.vfs.tree.KeyRing;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a build is opened.
 *
 * @param showNameless whether the tree has the entries that have no path, under {@code .chunks} and {@code .hashes}
 * @param knownPaths paths to try against paks that store only the hashes of theirs
 * @param readAhead off for a caller that keeps all cores busy by itself
 * @param warnings takes whole lines
 * @param remote all that is opened through the same one shares its cache, and sees one version of each build
 * @param deleteRule null to go by the versions of the containers
 */
public record BuildOptions(
        KeyRing keys,
        long cacheSize,
        boolean showNameless,
        List<String> knownPaths,
        boolean readAhead,
        Supplier<Decompressor> oodle,
        Consumer<String> warnings,
        Remote remote,
        @Nullable DeleteRule deleteRule) {

    public static final long DEFAULT_CACHE_SIZE = 256L << 20;

    public BuildOptions(
            KeyRing keys,
            long cacheSize,
            boolean showNameless,
            List<String> knownPaths,
            boolean readAhead,
            Supplier<Decompressor> oodle,
            Consumer<String> warnings,
            Remote remote) {
        this(keys, cacheSize, showNameless, knownPaths, readAhead, oodle, warnings, remote, null);
    }

    /** With the usual disk cache. */
    public BuildOptions(
            KeyRing keys,
            long cacheSize,
            boolean showNameless,
            List<String> knownPaths,
            boolean readAhead,
            Supplier<Decompressor> oodle,
            Consumer<String> warnings) {
        this(
                keys,
                cacheSize,
                showNameless,
                knownPaths,
                readAhead,
                oodle,
                warnings,
                new Remote(RemoteOptions.DEFAULT, warnings));
    }

    public BuildOptions withKeys(KeyRing value) {
        return new BuildOptions(
                value, cacheSize, showNameless, knownPaths, readAhead, oodle, warnings, remote, deleteRule);
    }

    public BuildOptions withWarnings(Consumer<String> value) {
        return new BuildOptions(keys, cacheSize, showNameless, knownPaths, readAhead, oodle, value, remote, deleteRule);
    }

    /** For a build of this release of the engine. */
    public BuildOptions withEngine(EngineVersion engine) {
        DeleteRule rule = engine.isAtLeast(EngineVersion.UE5_5) ? DeleteRule.SAME_PAKCHUNK : DeleteRule.ANY_PAK;
        return new BuildOptions(keys, cacheSize, showNameless, knownPaths, readAhead, oodle, warnings, remote, rule);
    }

    /** The defaults, with these keys. */
    public static BuildOptions of(KeyRing keys, Consumer<String> warnings) {
        return new BuildOptions(keys, DEFAULT_CACHE_SIZE, false, List.of(), true, OodleDecompressor::new, warnings);
    }
}
