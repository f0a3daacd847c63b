package dev.pakfs.remote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How remote sources are read.
 *
 * @param cacheFolder null for the default folder; if it is given, paths are read through it too
 * @param cacheSize empty for what the folder was last given; 0 for no disk cache
 * @param offline whether all must come from the cache
 * @param timeout how long a failing request is tried
 */
public record RemoteOptions(@Nullable Path cacheFolder, OptionalLong cacheSize, boolean offline, Duration timeout) {

    public static final int DEFAULT_TIMEOUT_SECONDS = 30;
    public static final RemoteOptions DEFAULT =
            new RemoteOptions(null, OptionalLong.empty(), false, Duration.ofSeconds(DEFAULT_TIMEOUT_SECONDS));
}
