package dev.pakfs.cli.files;

import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.TreeView;
import dev.pakfs.vfs.tree.View;
import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ls",
        header = "List the merged files, one path a line, sorted.",
        footer = {"  pakfs ls Game/Content/Paks", "  pakfs ls -l Mod_P.pak"})
final class LsCommand extends BuildCommand {

    @Option(
            names = {"-l", "--long"},
            description = "Put the size, stored size, codec and container before each path.")
    boolean details;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.open(sources, terminal)) {
            build.missingKeys().forEach(missing -> terminal.warn(missing.getMessage()));
            View view = new TreeView(build.tree());
            int[] files = view.sortedFiles(View.ROOT);
            if (json) {
                terminal.jsonArray(Arrays.stream(files)
                        .mapToObj(file -> EntryText.json(
                                view.path(file), view.node(file).entry().orElseThrow())));
            } else {
                int width = build.tree().layers().stream()
                        .mapToInt(layer -> layer.name().length())
                        .max()
                        .orElse(1);
                for (int file : files) {
                    terminal.line(
                            (details ? columns(view.node(file).entry().orElseThrow(), width) : "") + view.path(file));
                }
            }
        }
        return ExitCode.DONE;
    }

    private static String columns(Entry entry, int nameWidth) {
        return String.format(
                Locale.ROOT,
                "%11d %11d  %-5s  %-" + nameWidth + "s  ",
                entry.size(),
                entry.storedSize(),
                EntryText.codec(entry.codec()),
                entry.layer().name());
    }
}
