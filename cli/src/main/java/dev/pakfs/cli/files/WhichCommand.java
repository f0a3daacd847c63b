package dev.pakfs.cli.files;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "which",
        header = "List the layers that hold a file, the winner first.",
        footer = {"  pakfs which Game/Config/DefaultGame.ini Paks", "  pakfs which /Game/Maps/Town Paks --json"})
final class WhichCommand extends OpeningCommand {
    @Parameters(
            index = "0",
            paramLabel = "PATH",
            description = "A path in any letter case, a package name or a chunk id.")
    String path = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.openFor(path, sources, terminal)) {
            Lookup found = Lookup.of(build, path);
            build.engineDifferences().forEach(terminal::warn);
            if (json) {
                terminal.json(EntryText.json(found.path(), found.claims()));
            } else {
                EntryText.lines(found.claims()).forEach(terminal::line);
            }
            return found.isDeleted() ? ExitCode.NO : ExitCode.DONE;
        }
    }
}
