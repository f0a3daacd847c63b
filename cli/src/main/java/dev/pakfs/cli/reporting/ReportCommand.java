package dev.pakfs.cli.reporting;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.report.usage.NonContainerPaths;
import dev.pakfs.report.usage.OrderFile;
import dev.pakfs.report.usage.PatchCoverage;
import dev.pakfs.report.usage.Usage;
import dev.pakfs.report.usage.UsageJson;
import dev.pakfs.report.usage.UsagePage;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        header = "Show what recorded runs loaded, and what they left untouched.",
        description = "It also lists patch content that was never loaded, and what was asked for but missing.",
        footer = {
            "  pakfs report open.log Builds/1.0 Hotfix_1_P.utoc",
            "  pakfs report trace.jsonl Builds/1.0 --html report.html",
            "  pakfs report trace.jsonl Builds/1.0 patch --check",
            "  pakfs report runs/*.log Builds/1.0 --order GameOpenOrder.log"
        })
final class ReportCommand extends JsonCommand {
    private static final int SHOWN_ROWS = 12;

    @Parameters(
            index = "0",
            paramLabel = "LOG",
            description = "A fileopen log, ours or the engine's, or a trace. More logs may follow it.")
    Path log = Path.of("");

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> rest = new ArrayList<>();

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Write a page with a timeline, a treemap and a searchable table.")
    private @Nullable Path html;

    @Option(names = "--order", paramLabel = "FILE", description = "Merge the runs into an order file for UnrealPak.")
    private @Nullable Path order;

    @Option(names = "--depth", paramLabel = "N", description = "Sum folders at this depth. Default: 3.")
    int depth = 3;

    @Option(names = "--all", description = "Print every row, and not only the first " + SHOWN_ROWS + " of each list.")
    boolean all;

    @Option(names = "--check", description = "Exit with 1 if patch content was never loaded, or if that is unknown.")
    boolean check;

    @Option(
            names = "--patch",
            paramLabel = "TEXT",
            description = "Count as patch content only the patches whose names hold this, such as _2_P. Repeatable.")
    List<String> patchNames = new ArrayList<>();

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        List<String> sources = rest.stream().dropWhile(ReportCommand::isLog).toList();
        List<Path> logs = new ArrayList<>(List.of(log));
        rest.subList(0, rest.size() - sources.size()).forEach(more -> logs.add(Path.of(more)));
        checkUsage(sources);
        opening.chunks = true;
        try (Build build = opening.open(sources, terminal)) {
            checkOutputs(logs, build.guard());
            var staged = new NonContainerPaths(sources);
            List<OpenOrder> runs = new ArrayList<>();
            for (Path each : logs) {
                runs.add(OpenOrder.read(each, build.packages(), staged, terminal::warn));
            }
            var usage = new Usage(decoding.softReferences(build.packages(), opening, terminal), runs);
            PatchCoverage patches =
                    PatchCoverage.of(usage, chosenPatches(build.tree().layers()));
            report(usage, patches, terminal);
            return check ? check(usage, patches, terminal) : ExitCode.DONE;
        }
    }

    private void report(Usage usage, PatchCoverage patches, Terminal terminal) throws PakfsException {
        // The files come first, so that a reader who closes the pipe does not lose them.
        if (order != null) {
            OrderFile.write(usage, order, terminal::warn);
        }
        if (html != null) {
            UsagePage.write(usage, patches, html);
        }
        if (json) {
            terminal.writeJson(out -> UsageJson.write(usage, patches, depth, out));
        } else {
            new UsageText(terminal, all ? Integer.MAX_VALUE : SHOWN_ROWS).print(usage, patches, depth);
        }
    }

    private int check(Usage usage, PatchCoverage patches, Terminal terminal) {
        terminal.flush();
        switch (patches.verdict()) {
            case NEVER_LOADED -> {
                PatchCoverage.PatchFile largest = patches.neverLoaded().get(0);
                terminal.error(largest.container() + ": no run loaded " + largest.path() + ", of "
                        + Sizes.count(patches.neverLoaded().size(), "patch file") + " that never loaded."
                        + " Add a run that reaches them, or take them out of the patch.");
                return ExitCode.NO;
            }
            case UNKNOWN -> {
                terminal.error(patches.unknown().get(0).container() + ": whether "
                        + Sizes.count(patches.unknown().size(), "patch file")
                        + " loaded is unknown, as the logs have only candidates. Record the runs with --exact.");
                return ExitCode.NO;
            }
            case NO_PATCH -> terminal.warn("no source is a patch with files, so --check had nothing to check.");
            case LOADED -> {
                // The text has said so already.
                if (json && !usage.marksCandidates()) {
                    terminal.note(UsageText.UNMARKED_CANDIDATES);
                }
            }
        }
        return ExitCode.DONE;
    }

    /** A name that fits no patch is refused, since the check would pass for want of anything to check. */
    private Predicate<Layer> chosenPatches(List<Layer> layers) throws PakfsException {
        Set<Layer> chosen = new HashSet<>(patchNames.isEmpty() ? layers : List.of());
        for (String name : patchNames) {
            List<Layer> named = layers.stream()
                    .filter(layer ->
                            layer.priority().patch() && Names.fold(layer.name()).contains(Names.fold(name)))
                    .toList();
            if (named.isEmpty()) {
                throw PakfsException.usage(
                        "--patch",
                        "no patch among the sources has " + name + " in its name",
                        "List them with pakfs info");
            }
            chosen.addAll(named);
        }
        return chosen::contains;
    }

    /** A source that is a file is a container, so any other file is a log. It may be a pipe. */
    private static boolean isLog(String argument) {
        var file = new File(argument);
        return file.exists() && !file.isDirectory() && !ContainerFiles.namesContainer(argument);
    }

    private void checkUsage(List<String> sources) throws PakfsException {
        if (log.toFile().isDirectory() || ContainerFiles.namesContainer(log.toString())) {
            throw PakfsException.usage(log, "it is no log", "Name the log first, and then the sources");
        } else if (sources.isEmpty()) {
            throw PakfsException.usage(
                    "report", "it needs the build that the logs were recorded with", "Name a SOURCE after them");
        } else if (depth < 1) {
            throw PakfsException.usage("--depth", depth + " is no depth of folders", "Give 1 or more");
        }
    }

    private void checkOutputs(List<Path> logs, SourceGuard guard) throws PakfsException {
        Set<Path> taken = new HashSet<>(logs.stream().map(SourceGuard::resolve).toList());
        for (Path output : Stream.of(order, html).filter(Objects::nonNull).toList()) {
            guard.check(SourceGuard.resolve(output));
            if (!taken.add(SourceGuard.resolve(output))) {
                throw PakfsException.usage(
                        output, "it is also named as a log or another output", "Give it a name of its own");
            }
        }
    }
}
