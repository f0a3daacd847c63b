package dev.pakfs.cli;

import com.google.gson.JsonObject;
import dev.pakfs.asset.Prefetcher;
import dev.pakfs.game.Build;
import dev.pakfs.game.Keys;
import dev.pakfs.mount.Daemon;
import dev.pakfs.mount.MountOptions;
import dev.pakfs.mount.MountOptions.BackendName;
import dev.pakfs.vfs.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mount",
        header = "Mount the merged files of a build, read-only.",
        customSynopsis = "pakfs mount [OPTIONS] SOURCE... DIR",
        description = "Returns once the files can be read. DIR is made if it is missing.",
        footer = {
            "  pakfs mount Game/Content/Paks mnt",
            "  pakfs mount Paks MyMod_P.pak mnt --keys Crypto.json --fileopen-log open.log"
        })
final class MountCommand extends Report {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE... DIR",
            hideParamSyntax = true,
            description = BuildArguments.SOURCES)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-f", "--foreground"},
            order = 1,
            description = "Stay in the foreground until unmounted or interrupted.")
    boolean foreground;

    @Option(
            names = "--fileopen-log",
            paramLabel = "FILE",
            order = 2,
            description = "List files in the order first opened, in the engine's format.")
    @Nullable
    Path fileOpenLog;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            order = 3,
            description = "Record every open and read as JSON Lines.")
    @Nullable
    Path trace;

    @Option(
            names = "--backend",
            paramLabel = "kernel|jnr",
            order = 4,
            description = "The FUSE back end. Default on Linux: kernel.")
    BackendName backend = BackendName.usual();

    @Option(names = "--no-poll", order = 5, description = "Sleep between requests at once: less CPU, but slower.")
    boolean noPoll;

    @Option(
            names = "--preload",
            paramLabel = "LOG",
            order = 6,
            description = "Warm the cache with the files of a recorded run, in order.")
    @Nullable
    Path preload;

    @Option(
            names = "--prefetch",
            paramLabel = "auto|on|off",
            order = 7,
            description = "Fetch a package's imports when it is opened. Default: auto, while storage is slow.")
    Prefetcher.Mode prefetch = Prefetcher.Mode.AUTO;

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    int run(Terminal terminal) throws PakfsException {
        // Not left to the parser, which would then allow no option between the two.
        if (arguments.size() < 2) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, "mount", "a SOURCE and a DIR are needed", "See pakfs mount --help");
        }
        Path directory = Path.of(arguments.get(arguments.size() - 1));
        Integer launcher = foreground ? null : Integer.getInteger("pakfs.launcher");
        var options = new MountOptions(
                directory,
                backend,
                !noPoll,
                fileOpenLog,
                trace,
                prefetch,
                preload,
                launcher == null ? OptionalInt.empty() : OptionalInt.of(launcher));
        Keys.refuseAsFileName(arguments.get(arguments.size() - 1));
        var daemon = new Daemon(options, terminal::warn);
        try (Build build = opening.forMounting().open(arguments.subList(0, arguments.size() - 1), terminal)) {
            opening.checkUnlocked(build, terminal);
            // A signal is the usual way to end a mount, and so no failure.
            Runnable onSignal = () -> Runtime.getRuntime().halt(daemon.stop() ? ExitCode.DONE : ExitCode.OUTPUT);
            return ShutdownHook.during(
                    () -> {
                        daemon.serve(build, () -> announce(directory, terminal));
                        return ExitCode.DONE;
                    },
                    onSignal);
        }
    }

    private void announce(Path directory, Terminal terminal) {
        if (json) {
            var result = new JsonObject();
            result.addProperty(
                    "directory", directory.toAbsolutePath().normalize().toString());
            result.addProperty("pid", ProcessHandle.current().pid());
            terminal.json(result);
            terminal.flush();
        }
    }
}
