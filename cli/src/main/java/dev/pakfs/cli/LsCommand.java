package dev.pakfs.cli;

import dev.pakfs.game.Build;
import dev.pakfs.vfs.Entry;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ls",
        header = "List the merged files, one path a line, sorted.",
        footer = {"  pakfs ls Game/Content/Paks", "  pakfs ls -l Mod_P.pak"})
final class LsCommand extends BuildReport {

    @Option(
            names = {"-l", "--long"},
            order = 1,
            description = "Put the size, stored size, codec and container before each path.")
    boolean details;

    @Override
    int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.open(sources, terminal)) {
            build.missingKeys().forEach(missing -> terminal.warn(String.valueOf(missing.getMessage())));
            Tree tree = build.tree();
            int[] files = tree.sortedFiles();
            if (json) {
                terminal.jsonArray(
                        Arrays.stream(files).mapToObj(file -> Wording.json(tree.path(file), tree.entry(file))));
            } else {
                int width = tree.layers().stream()
                        .mapToInt(layer -> layer.name().length())
                        .max()
                        .orElse(1);
                for (int file : files) {
                    terminal.line((details ? columns(tree.entry(file), width) : "") + tree.path(file));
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
                Wording.codec(entry.codec()),
                entry.layer().name());
    }
}
