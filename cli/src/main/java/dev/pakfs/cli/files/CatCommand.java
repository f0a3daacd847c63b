package dev.pakfs.cli.files;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cat",
        header = "Write one file to standard output.",
        footer = {"  pakfs cat Game/Config/DefaultGame.ini Paks", "  pakfs cat /Game/Maps/Town Paks > Town.umap"})
final class CatCommand extends Subcommand {
    // A larger file is verified after it is written, so that its first bytes come at once.
    private static final long CHECK_FIRST_UP_TO = 64 << 20;

    @Parameters(
            index = "0",
            paramLabel = "PATH",
            description = "A path in any letter case, a package name or a chunk id.")
    String path = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Option(names = "--no-verify", description = "Do not check the file against its stored hash.")
    boolean noVerify;

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.openFor(path, sources, terminal)) {
            Lookup found = Lookup.of(build, path);
            Entry entry = found.winner();
            try (Content content = entry.open()) {
                if (!noVerify && entry.size() <= CHECK_FIRST_UP_TO) {
                    verify(entry);
                }
                content.forEachPiece(terminal::write);
                if (!noVerify && entry.size() > CHECK_FIRST_UP_TO) {
                    verify(entry);
                }
            } catch (PakfsException e) {
                throw e.reading(found.path());
            }
        }
        return ExitCode.DONE;
    }

    private static void verify(Entry entry) throws PakfsException {
        try {
            entry.verify();
        } catch (PakfsException e) {
            throw e.isHashMismatch() ? e.or("pass --no-verify") : e;
        }
    }
}
