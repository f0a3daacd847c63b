package dev.pakfs.cli.files;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.options.ViewArguments;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.ViewNode;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cat",
        header = "Write one file to standard output.",
        footer = {
            "  pakfs cat Game/Config/DefaultGame.ini Paks",
            "  pakfs cat /Game/Maps/Town Paks > Town.umap",
            "  pakfs cat Game/Content/T_Rock.uasset.png Paks --view decoded > rock.png"
        })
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
    ViewArguments viewing = new ViewArguments();

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        ViewSettings settings = viewing.settings(opening);
        try (Build build = opening.openFor(path, sources, terminal)) {
            Lookup.ShownFile found = Lookup.inView(build, settings.open(build), path);
            try (Content content = found.node().open()) {
                if (!noVerify && content.size() <= CHECK_FIRST_UP_TO) {
                    verify(found.node());
                }
                content.forEachPiece(terminal::write);
                if (!noVerify && content.size() > CHECK_FIRST_UP_TO) {
                    verify(found.node());
                }
            } catch (PakfsException e) {
                throw e.reading(found.path());
            }
        }
        return ExitCode.DONE;
    }

    private static void verify(ViewNode file) throws PakfsException {
        try {
            for (Entry entry : file.madeFrom()) {
                entry.verify();
            }
        } catch (PakfsException e) {
            throw e.isHashMismatch() ? e.or("pass --no-verify") : e;
        }
    }
}
