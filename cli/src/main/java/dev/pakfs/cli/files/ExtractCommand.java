package dev.pakfs.cli.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.extract.Extraction;
import dev.pakfs.game.query.Selection;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "extract",
        header = "Write the merged files into a folder.",
        description =
                "A file appears whole or not at all. One that cannot be read is reported, and the rest are written.",
        footer = {
            "  pakfs extract Paks -o out",
            "  pakfs extract Paks -o out --include '*.ini' --include 'Game/Content/Maps/**'"
        })
final class ExtractCommand extends BuildCommand {
    private static final int MAX_REPORTED = 20;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            order = 1,
            description = "Where the files go.")
    Path folder = Path.of("");

    @Option(
            names = "--include",
            paramLabel = "GLOB",
            order = 2,
            description = "Only the files that match, or those of a package. Repeatable.")
    List<String> includes = new ArrayList<>();

    @Option(names = "--verify", order = 3, description = "Check each file against its stored hash first. Slower.")
    boolean verify;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.lookingFor(includes).withoutReadAhead().open(sources, terminal)) {
            Tree tree = build.tree();
            int[] files = Selection.of(build, includes);
            Extraction.Result result;
            try (Progress progress = terminal.progress(
                    "extract",
                    () -> Arrays.stream(files)
                            .mapToLong(file -> tree.entry(file).size())
                            .sum())) {
                var extraction = new Extraction(build, files, folder, verify, progress);
                result = ShutdownHook.during(extraction::run, extraction::abort);
            }
            if (result.files() > 0 && Selection.hasZenPackage(tree, files)) {
                terminal.note("packages from IoStore keep its layout, which older editors need converted.");
            }
            print(result, files.length, terminal);
            return result.failures().stream().mapToInt(ExitCode::of).max().orElse(ExitCode.DONE);
        }
    }

    private void print(Extraction.Result result, int wanted, Terminal terminal) {
        List<PakfsException> failures = result.failures();
        failures.stream().limit(MAX_REPORTED).forEach(terminal::error);
        if (failures.size() > MAX_REPORTED) {
            terminal.error((failures.size() - MAX_REPORTED) + " more files failed. --json lists them all.");
        }
        if (json) {
            var summary = new JsonObject();
            summary.addProperty("directory", folder.toString());
            summary.addProperty("files", result.files());
            summary.addProperty("size", result.bytes());
            var errors = new JsonArray();
            failures.forEach(failure -> errors.add(failure.getMessage()));
            summary.add("errors", errors);
            terminal.json(summary);
        } else {
            terminal.line("Extracted "
                    + (result.files() < wanted
                            ? result.files() + " of " + wanted + " files"
                            : Sizes.count(result.files(), "file", "files"))
                    + ", " + Sizes.format(result.bytes()) + ", to " + folder);
        }
    }
}
