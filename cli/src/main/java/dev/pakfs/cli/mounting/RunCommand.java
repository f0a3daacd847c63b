package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.daemon.Daemon;
import dev.pakfs.mount.daemon.MountOptions;
import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.mount.run.ClientProcess;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        header = "Run a game client against a staged build.",
        customSynopsis = "pakfs run [OPTIONS] SOURCE... -- COMMAND...",
        description = "Mounts the build with a writable layer over it, runs the command in its root, waits for all that"
                + " the command starts, unmounts, and exits as the command did.",
        footer = {
            "  pakfs run Builds/1.0 -- ./Game.sh",
            "  pakfs run Builds/1.0 Hotfix_1_P.utoc --exact --fileopen-log open.log -- ./Game.sh",
            "  pakfs run Builds/Windows --writes saves -- wine Game.exe"
        })
final class RunCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE...",
            hideParamSyntax = true,
            description =
                    "A staged build, a folder to lay over it, or a container for its Paks folder; or a URL of one.")
    List<String> arguments = new ArrayList<>();

    @Mixin
    MountArguments mounting = new MountArguments();

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        // The parser drops the "--", so the command's length is taken from what was typed.
        List<String> typed = typed();
        List<String> command = typed.contains("--") ? typed.subList(typed.indexOf("--") + 1, typed.size()) : List.of();
        if (command.isEmpty() || command.size() >= arguments.size()) {
            throw PakfsException.usage("run", "a SOURCE, then -- and a COMMAND are needed", "See pakfs run --help");
        }
        mounting.check(true);
        MountOptions options = mounting.options(new Mounts().mountPointForRun(), false);
        try (var daemon = new Daemon(options, terminal::warn, terminal::error)) {
            MountedView view =
                    mounting.openBuildView(arguments.subList(0, arguments.size() - command.size()), opening, terminal);
            Daemon.Work client = root -> new ClientProcess(terminal::error).run(command, root);
            int status = ShutdownHook.during(() -> daemon.serveDuring(view, client), daemon::abort);
            return daemon.areLogsWhole() ? status : ExitCode.OUTPUT;
        }
    }
}
