package dev.pakfs.cli.mounting;

import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.options.ViewArguments;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.view.AssetView;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.daemon.Daemon;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mount",
        header = "Mount the merged files of a build.",
        customSynopsis = "pakfs mount [OPTIONS] SOURCE... DIR",
        description = "Returns once the files can be read. DIR is made if it is missing.",
        footer = {
            "  pakfs mount Game/Content/Paks mnt",
            "  pakfs mount Paks MyMod_P.pak mnt --keys Crypto.json --fileopen-log open.log",
            "  pakfs mount Paks mnt --view decoded --mappings Game.usmap",
            "  pakfs mount --view build Builds/1.0 Hotfix_1_P.utoc mnt"
        })
final class MountCommand extends OpeningCommand {

    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE... DIR",
            hideParamSyntax = true,
            description = BuildArguments.SOURCES)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-f", "--foreground"},
            description = "Stay in the foreground until unmounted or interrupted.")
    boolean foreground;

    @Mixin
    ViewArguments viewing = new ViewArguments();

    @Option(
            names = "--prefetch",
            paramLabel = "auto|on|off",
            description = "Fetch a package's imports when it is opened. Default: auto, while storage is slow.")
    Prefetcher.Mode prefetch = Prefetcher.Mode.AUTO;

    @Option(names = "--allow-other", description = "Let other users enter the mount, as far as its modes allow.")
    boolean allowOther;

    @Mixin
    MountArguments mounting = new MountArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        // Not left to the parser, which would then allow no option between the two.
        if (arguments.size() < 2) {
            throw PakfsException.usage("mount", "a SOURCE and a DIR are needed", "See pakfs mount --help");
        }
        viewing.check();
        mounting.check(viewing.isBuildView());
        String directory = arguments.get(arguments.size() - 1);
        Keys.refuseAsFileName(directory);
        // DIR is looked at only if it is named like a source, since a look at a stalled mount would wait for ever.
        boolean isNamedAsSource = directory.matches("(?i).*(://.*|@-?\\d+|\\.(pak|utoc|ucas))");
        if (isNamedAsSource && Source.exists(directory) && !new File(directory).isDirectory()) {
            throw PakfsException.output(
                    Source.parse(directory),
                    "it is a source, and not a folder to mount on",
                    "Swap the arguments: the sources come first, and DIR last");
        }
        Integer waiting = foreground ? null : Integer.getInteger("pakfs.launcher");
        OptionalInt started = foreground || waiting != null ? OptionalInt.empty() : startDaemon(terminal);
        if (started.isPresent()) {
            return started.getAsInt();
        }
        OptionalInt launcher = waiting == null ? OptionalInt.empty() : OptionalInt.of(waiting);
        try (var daemon = new Daemon(mounting.options(directory, allowOther), terminal::warn, terminal::error)) {
            MountedView mounted = open(arguments.subList(0, arguments.size() - 1), terminal);
            TaskPool.Task<Integer> serve = () -> {
                daemon.serve(mounted, launcher, root -> announce(root, terminal));
                return exitCode(daemon);
            };
            // A signal is the usual way to end a mount, and so no failure.
            return ShutdownHook.during(serve, () -> {
                daemon.stop();
                Runtime.getRuntime().halt(exitCode(daemon));
            });
        }
    }

    private static int exitCode(Daemon daemon) {
        return daemon.areLogsWhole() ? ExitCode.DONE : ExitCode.OUTPUT;
    }

    private OptionalInt startDaemon(Terminal terminal) throws PakfsException {
        List<String> whole = new ArrayList<>(List.of("mount"));
        whole.addAll(typed());
        return Platform.current()
                .startDaemon(
                        OwnCommandLine::get,
                        whole,
                        bytes -> terminal.write(bytes, bytes.length),
                        terminal::relayErrors);
    }

    private MountedView open(List<String> sources, Terminal terminal) throws PakfsException {
        if (viewing.isBuildView()) {
            return mounting.openBuildView(sources, opening, terminal);
        }
        ViewSettings settings = viewing.settings(opening);
        Build build = opening.forMounting().open(sources, terminal);
        try {
            opening.checkUnlocked(build, terminal);
            return new AssetView(build, settings, prefetch);
        } catch (PakfsException e) {
            build.close();
            throw e;
        }
    }

    private void announce(Path directory, Terminal terminal) {
        if (json) {
            // Not a record, since setting up Gson would delay every mount that a script starts.
            var result = new JsonObject();
            result.addProperty("directory", directory.toString());
            result.addProperty("pid", ProcessHandle.current().pid());
            terminal.text(result + "\n");
            terminal.flush();
        }
    }
}
