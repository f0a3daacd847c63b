package dev.pakfs.cli.options;

import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for sources that lie on a server or a share. */
public final class RemoteArguments {
    private static final int LONGEST_TIMEOUT = 86_400;

    @Option(
            names = "--cache-dir",
            paramLabel = "DIR",
            order = 60,
            description = "The disk cache for URLs. If it is given, paths are read through it too.")
    private @Nullable Path cacheFolder;

    @Option(
            names = "--disk-cache-size",
            paramLabel = "SIZE",
            order = 61,
            description = "The disk cache's bound, which it remembers. Default: 20G.")
    long cacheSize = -1;

    @Option(names = "--offline", order = 62, description = "Read URLs from the disk cache alone.")
    boolean offline;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 63,
            description = "How long a failing request is tried again. Default: 30.")
    int timeout = RemoteOptions.DEFAULT_TIMEOUT_SECONDS;

    public RemoteOptions options() throws PakfsException {
        if (timeout < 1 || timeout > LONGEST_TIMEOUT) {
            throw PakfsException.usage(
                    "--timeout", timeout + " is out of range", "Give 1 to " + LONGEST_TIMEOUT + " seconds");
        } else if (cacheSize > 0 && cacheSize < 1 << 20) {
            throw PakfsException.usage(
                    "--disk-cache-size",
                    cacheSize + " bytes would hold nothing",
                    "Give a size such as 50G, or 0 for no disk cache");
        }
        // A mount in the background leaves its working folder.
        return new RemoteOptions(
                cacheFolder == null ? null : cacheFolder.toAbsolutePath(),
                cacheSize < 0 ? OptionalLong.empty() : OptionalLong.of(cacheSize),
                offline,
                Duration.ofSeconds(timeout));
    }
}
