package dev.pakfs.cli.patching;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.PatchCosts;
import dev.pakfs.patch.deep.DeepDiff;
import dev.pakfs.patch.diff.Cause;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.report.diff.DiffJson;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        header = "Say what changed between two builds, and why the patch is that big.",
        description =
                "It compares decoded content, and NEW may be a snapshot too. It exits with 1 if content changed or,"
                        + " with --max-size, only if the patch is larger than that.",
        footer = {
            "  pakfs diff 1.0/Paks 1.1/Paks",
            "  pakfs diff 1.0/Paks 1.1/Paks --deep --mappings Game.usmap",
            "  pakfs diff 1.0.snapshot Paks --max-size 200M --html diff.html"
        })
final class DiffCommand extends BuildPairCommand {
    private static final int SHOWN_FILES = 30;
    private static final int SHOWN_GROUPS = 10;

    @Option(names = "--max-size", paramLabel = "SIZE", description = "Exit with 1 only if the patch would be larger.")
    long maxSize = -1;

    @Option(names = "--html", paramLabel = "FILE", description = "Also draw it, as one self-contained page.")
    private @Nullable Path page;

    @Option(names = "--all", description = "List every file, package, folder and value, not only the first.")
    boolean all;

    @Option(names = "--deep", description = "Also say what changed inside: values, rows, strings, lines and textures.")
    boolean deep;

    @Option(
            names = "--old-mappings",
            paramLabel = "FILE",
            description = "With --deep: the .usmap of OLD, if it is not that of NEW.")
    private @Nullable Path oldMappings;

    @Override
    int run(Inventory before, Inventory after, PackResources resources, Terminal terminal) throws PakfsException {
        if (page != null) {
            resources.checkOutput(page);
        }
        checkDeepUsage(before, after);
        JobContext context = context(resources);
        Comparison comparison = compare(
                before, partial ? edits(before, after, context, terminal).over(after) : after, context);
        Diff diff = Diff.of(comparison, PatchCosts.of(comparison, patchOptions()));
        DeepDiff inside = deep ? lookInside(comparison, diff, terminal) : null;
        if (page != null) {
            DiffJson.writePage(diff, inside, page);
        }
        if (json) {
            terminal.writeJson(out -> DiffJson.write(diff, inside, resources.notes(), out));
        } else {
            print(diff, terminal);
            if (inside != null) {
                new DeepDiffText(terminal, all).print(inside);
            }
        }
        if (maxSize >= 0 && diff.patchSize() > maxSize) {
            terminal.flush();
            terminal.error("the patch would take " + diff.patchSize() + " bytes, over the --max-size of " + maxSize
                    + ". Undo the costliest changes, or raise it.");
            return ExitCode.NO;
        }
        return maxSize < 0 && diff.changesContent() ? ExitCode.NO : ExitCode.DONE;
    }

    private void checkDeepUsage(Inventory before, Inventory after) throws PakfsException {
        if (!deep && oldMappings != null) {
            throw PakfsException.usage("--old-mappings", "it belongs to --deep", "Add --deep");
        }
        for (Inventory build : List.of(before, after)) {
            if (deep && build.isSnapshot()) {
                throw PakfsException.usage(
                        build.name(), "a snapshot holds no content for --deep to look inside", "Name the build itself");
            }
        }
    }

    private DeepDiff lookInside(Comparison comparison, Diff diff, Terminal terminal) throws PakfsException {
        Consumer<String> warnings = decoding.warnings(terminal);
        Mappings after = decoding.mappings();
        Mappings before = oldMappings == null ? after : Mappings.read(oldMappings);
        EngineVersion engine = opening.engineVersion();
        return DeepDiff.of(
                comparison,
                diff,
                graph -> new ObjectDecoder(graph, before, engine, warnings),
                graph -> new ObjectDecoder(graph, after, engine, warnings),
                warnings);
    }

    /** Packages that cannot be converted are compared as they are, since that is no reason to give no diff. */
    @Override
    Inventory converted(Inventory before, Inventory after, JobContext context) throws PakfsException {
        try {
            return super.converted(before, after, context);
        } catch (PakfsException e) {
            if (e.kind() == PakfsException.Kind.DAMAGED || e.kind() == PakfsException.Kind.MISSING) {
                throw e;
            }
            return after;
        }
    }

    private void print(Diff diff, Terminal terminal) {
        if (diff.changesContent()) {
            terminal.line(Arrays.stream(Change.Kind.values())
                            .filter(Change.Kind::changesContent)
                            .map(kind -> diff.count(kind) + " " + kind.label())
                            .collect(Collectors.joining(", "))
                    + ". The patch takes " + (diff.estimated() ? "about " : "") + Sizes.format(diff.patchSize())
                    + (diff.estimated() || diff.patchSize() < 1024 ? "." : " (" + diff.patchSize() + " bytes)."));
        } else {
            terminal.line("No content changed in " + Sizes.count(diff.after().fileCount(), "file") + ".");
        }
        for (Cause cause : diff.causes()) {
            terminal.line("");
            String figures = " " + Sizes.count(cause.files(), "file") + ", " + Sizes.format(cause.bytes())
                    + (cause.inPatch() ? " of the patch" : " that the patch leaves out");
            terminal.line(cause.kind().label().replace('-', ' ') + ":" + (cause.files() == 0 ? "" : figures));
            terminal.line("  " + cause.text());
        }
        section("By folder", diff.byFolder(), SHOWN_GROUPS, Diff.Group::cost, group -> group.name() + "/", terminal);
        section("By package", diff.byPackage(), SHOWN_GROUPS, Diff.Group::cost, Diff.Group::name, terminal);
        Predicate<Change> isInPatch = change -> change.kind().changesContent() || change.kind() == Change.Kind.CARRIED;
        List<Change> inPatch = diff.changes().stream().filter(isInPatch).toList();
        section("By file", inPatch, SHOWN_FILES, Change::cost, DiffCommand::describe, terminal);
        List<Change> same = diff.changes().stream()
                .filter(isInPatch.negate())
                .sorted(Comparator.comparingLong(change -> -change.storedSize()))
                .toList();
        String title = "Not in the patch, by stored size";
        section(title, same, SHOWN_GROUPS, Change::storedSize, DiffCommand::describe, terminal);
    }

    private static String describe(Change change) {
        return String.format("%-14s  %s", change.status(), change.path())
                + (change.isStaged() ? "  (staged)" : "")
                + (change.remark().isEmpty() ? "" : "  (" + change.remark() + ")");
    }

    /** Rows past {@code most} are summed into one, so that each section adds up to the patch. */
    private <T> void section(
            String title, List<T> rows, int most, ToLongFunction<T> cost, Function<T, String> text, Terminal terminal) {
        if (rows.isEmpty()) {
            return;
        }
        int shown = all ? rows.size() : Math.min(most, rows.size());
        terminal.line("");
        terminal.line(title);
        rows.subList(0, shown).forEach(row -> terminal.line(line(cost.applyAsLong(row), text.apply(row))));
        if (shown < rows.size()) {
            terminal.line(line(
                    rows.stream().skip(shown).mapToLong(cost).sum(),
                    (rows.size() - shown) + " more, which --all lists"));
        }
    }

    private static String line(long cost, String words) {
        return String.format("%12s  %s", Sizes.format(cost), words);
    }
}
