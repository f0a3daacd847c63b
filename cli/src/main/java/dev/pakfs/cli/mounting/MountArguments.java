package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.view.BuildView;
import dev.pakfs.mount.daemon.MountOptions;
import dev.pakfs.mount.platform.BackendName;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code mount} and {@code run} share. */
final class MountArguments {
    private static final long PAGE = 4096;
    private static final long MAX_WINDOW = 1 << 30;

    @Option(
            names = "--fileopen-log",
            paramLabel = "FILE",
            description = "List files in the order first opened, in the engine's format.")
    private @Nullable Path fileOpenLog;

    @Option(names = "--trace", paramLabel = "FILE", description = "Record every open and read as JSON Lines.")
    private @Nullable Path trace;

    @Option(names = "--exact", description = "Build view: spread the containers out, so that a read names one package.")
    boolean exact;

    @Option(
            names = "--window",
            paramLabel = "SIZE",
            description = "The spacing of --exact. Default: 256K, as the engine reads.")
    long window = -1;

    @Option(names = "--unpack", description = "Build view: replace paks by their contents.")
    boolean unpack;

    @Option(
            names = "--passthrough",
            description =
                    "Build view: let the kernel read unlogged files itself. Needs root; sources must not change meanwhile.")
    boolean passthrough;

    @Option(
            names = "--writes",
            paramLabel = "DIR",
            description =
                    "Let programs write, and keep what they write in DIR. Without it the build view discards that.")
    private @Nullable Path writes;

    @Option(names = "--preload", paramLabel = "LOG", description = "Fetch the files of a recorded run ahead, in order.")
    private @Nullable Path preload;

    @Option(
            names = "--backend",
            paramLabel = "kernel|jnr",
            description = "The FUSE back end. Default on Linux: kernel.")
    BackendName backend = Platform.current().backends().get(0);

    @Option(names = "--no-poll", description = "Sleep between requests at once: less CPU, but slower.")
    boolean noPoll;

    MountOptions options(String directory, boolean allowOther) {
        return new MountOptions(
                directory, backend, !noPoll, allowOther, passthrough, fileOpenLog, trace, preload, writes);
    }

    void check(boolean isBuildView) throws PakfsException {
        String ofBuildView = exact
                ? "--exact"
                : window >= 0 ? "--window" : unpack ? "--unpack" : passthrough ? "--passthrough" : null;
        if (!isBuildView && ofBuildView != null) {
            throw PakfsException.usage(ofBuildView, "it belongs to the build view", "Add --view build");
        } else if (window >= 0 && !exact) {
            throw PakfsException.usage("--window", "it is the spacing of --exact", "Add --exact");
        } else if (window >= 0 && (window == 0 || window % PAGE != 0 || window > MAX_WINDOW)) {
            throw PakfsException.usage(
                    "--window", "it must be a multiple of 4K, up to 1G", "Give the size of the client's reads");
        }
    }

    BuildView openBuildView(List<String> sources, BuildArguments opening, Terminal terminal) throws PakfsException {
        boolean logs = fileOpenLog != null || trace != null;
        long spacing = !exact ? 0 : window >= 0 ? window : BuildView.Settings.ENGINE_WINDOW;
        BuildView view = BuildView.open(
                BuildArguments.sources(sources),
                opening.forMounting().options(terminal),
                new BuildView.Settings(spacing, unpack, logs || preload != null));
        if (logs && !exact && view.hasCandidates()) {
            terminal.note(
                    "the logs list candidates: all that shares a read with what the client wanted. --exact removes the doubt.");
        }
        return view;
    }
}
