package dev.pakfs.cli.patching;

import dev.pakfs.vfs.io.PakfsException;
import picocli.CommandLine.Option;

/** How many threads hash and compress. */
final class ThreadArguments {
    private static final int MOST = 1024;

    @Option(names = "--threads", paramLabel = "N", order = 40, description = "The workers. Default: one for each core.")
    int threads = Math.min(MOST, Runtime.getRuntime().availableProcessors());

    int count() throws PakfsException {
        if (threads < 1 || threads > MOST) {
            throw PakfsException.usage("--threads", threads + " is out of range", "Give 1 to " + MOST);
        }
        return threads;
    }
}
