package dev.pakfs.cli.files;

import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.options.ViewArguments;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.extract.Extraction;
import dev.pakfs.game.query.Selection;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "extract",
        header = "Write the merged files into a folder.",
        description =
                "A file appears whole or not at all. One that cannot be read is reported, and the rest are written.",
        footer = {
            "  pakfs extract Paks -o out",
            "  pakfs extract Paks -o out --include '*.ini' --include 'Game/Content/Maps/**'",
            "  pakfs extract Paks -o out --view decoded --class Texture2D"
        })
final class ExtractCommand extends BuildCommand {
    private static final int MAX_REPORTED = 20;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Where the files go.")
    Path folder = Path.of("");

    @Mixin
    FilterArguments filter = new FilterArguments();

    @Mixin
    ViewArguments viewing = new ViewArguments();

    @Option(names = "--verify", description = "Check each file against its stored hash first. Slower.")
    boolean verify;

    private record ExtractJson(String directory, long files, long size, List<String> errors) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        ViewSettings settings = viewing.settings(opening);
        List<String> named = filter.withoutGlobs(sources);
        try (Build build =
                opening.lookingFor(filter.patterns).withoutReadAhead().open(named, terminal)) {
            ContentView view = settings.open(build);
            int[] files = filter.select(build, view);
            Extraction.Result result;

            try (Progress progress = terminal.progress("extract", () -> Extraction.totalProgress(view, files))) {
                var extraction = new Extraction(view, files, build.guard(), folder, verify, progress);
                result = ShutdownHook.during(extraction::run, extraction::abort);
            }
            if (result.files() > 0 && Selection.hasZenPackage(view, files)) {
                terminal.note(
                        "packages from IoStore keep its layout, which older editors need converted: --view legacy does that.");
            }
            print(result, files.length, terminal);
            return ExitCode.of(result.failures());
        }
    }

    private void print(Extraction.Result result, int wanted, Terminal terminal) {
        List<PakfsException> failures = result.failures();
        failures.stream().limit(MAX_REPORTED).forEach(terminal::error);
        if (failures.size() > MAX_REPORTED) {
            terminal.error((failures.size() - MAX_REPORTED) + " more files failed. --json lists them all.");
        }
        if (json) {
            List<String> errors =
                    failures.stream().map(PakfsException::getMessage).toList();
            terminal.json(new ExtractJson(folder.toString(), result.files(), result.bytes(), errors));
        } else {
            terminal.line("Extracted "
                    + (result.files() < wanted
                            ? result.files() + " of " + wanted + " files"
                            : Sizes.count(result.files(), "file"))
                    + ", " + Sizes.format(result.bytes()) + ", to " + folder);
        }
    }
}
