package dev.pakfs.cli.reporting;

import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.report.usage.LoadState;
import dev.pakfs.report.usage.MissingFile;
import dev.pakfs.report.usage.PatchCoverage;
import dev.pakfs.report.usage.Usage;
import dev.pakfs.report.usage.UsageTotals;
import dev.pakfs.report.usage.UsageTotals.Measure;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The summary that {@code report} prints for people. Names stand last in their rows, as they have any length. */
final class UsageText {
    static final String UNMARKED_CANDIDATES =
            "a fileopen log does not mark candidates. If it comes from a client that ran without --exact,"
                    + " some of what counts as loaded only lay in a range that was read. A trace tells the two apart.";

    private final Terminal terminal;
    private final int maxRows;

    UsageText(Terminal terminal, int maxRows) {
        this.terminal = terminal;
        this.maxRows = maxRows;
    }

    void print(Usage usage, PatchCoverage patches, int depth) {
        UsageTotals total = usage.total();
        boolean hasCandidates = total.of(Measure.FILES, LoadState.CANDIDATE) > 0;
        List<LoadState> uses = hasCandidates
                ? List.of(LoadState.LOADED, LoadState.CANDIDATE, LoadState.UNTOUCHED)
                : List.of(LoadState.LOADED, LoadState.UNTOUCHED);
        for (LoadState use : uses) {
            terminal.line(String.format(
                    Locale.ROOT,
                    "%-11s %d of %s, %d of %s, %s of %s",
                    title(use) + ":",
                    total.of(Measure.PACKAGES, use),
                    Sizes.count(total.total(Measure.PACKAGES), "package"),
                    total.of(Measure.FILES, use),
                    Sizes.count(total.total(Measure.FILES), "file"),
                    Sizes.format(total.of(Measure.SIZE, use)),
                    Sizes.format(total.total(Measure.SIZE))));
        }
        table("Container", usage.byContainer(), uses);
        table("Folder", usage.byFolder(depth), uses);
        patchFiles("Patch content never loaded: ", patches.neverLoaded());
        patchFiles(
                patches.neverLoaded().isEmpty()
                        ? "Patch content never loaded: unknown, as the logs have only candidates for "
                        : "Unknown, as the logs have only candidates for ",
                patches.unknown());
        missing(usage.missing());
        if (hasCandidates) {
            terminal.note("a candidate lay in a range that the client read, perhaps for the sake of another."
                    + " Record with --exact to remove the doubt.");
        }
        if (!usage.marksCandidates()) {
            terminal.note(UNMARKED_CANDIDATES);
        }
    }

    /** Prints a row for each container or folder, the largest first. */
    private void table(String title, Map<String, UsageTotals> totals, List<LoadState> uses) {
        terminal.line("");
        terminal.line(cells(uses, use -> String.format("%19s", title(use))));
        terminal.line(cells(uses, use -> String.format("%8s %10s", "packages", "size")) + "  " + title);
        rows(
                totals.entrySet().stream()
                        .filter(row -> row.getValue().total(Measure.FILES) > 0)
                        .sorted(Comparator.comparingLong(row -> -row.getValue().total(Measure.SIZE)))
                        .toList(),
                row -> cells(uses, use -> cell(row.getValue(), use)) + "  " + row.getKey());
    }

    private void patchFiles(String heading, List<PatchCoverage.PatchFile> files) {
        if (!files.isEmpty()) {
            terminal.line("");
            long size = files.stream().mapToLong(PatchCoverage.PatchFile::size).sum();
            terminal.line(heading + Sizes.count(files.size(), "file") + ", " + Sizes.format(size));
            rows(
                    files,
                    file -> String.format(
                            "%12s  %s  (%s%s)",
                            Sizes.format(file.size()),
                            file.path(),
                            file.container(),
                            file.overriddenBy() == null ? "" : ", overridden by " + file.overriddenBy()));
        }
    }

    private void missing(List<MissingFile> missing) {
        if (!missing.isEmpty()) {
            terminal.line("");
            terminal.line("Asked for but missing: " + missing.size());
            rows(missing, each -> "  " + each.name() + "  (" + each.explanation() + ")");
        }
    }

    private <T> void rows(List<T> rows, Function<T, String> line) {
        rows.stream().limit(maxRows).map(line).forEach(terminal::line);
        if (rows.size() > maxRows) {
            terminal.line("  and " + (rows.size() - maxRows) + " more; --all shows them");
        }
    }

    private static String cells(List<LoadState> uses, Function<LoadState, String> cell) {
        return String.join("  ", uses.stream().map(cell).toList());
    }

    private static String cell(UsageTotals totals, LoadState use) {
        return String.format("%8s %10s", totals.of(Measure.PACKAGES, use), Sizes.format(totals.of(Measure.SIZE, use)));
    }

    private static String title(LoadState use) {
        return switch (use) {
            case LOADED -> "Loaded";
            case CANDIDATE -> "Candidates";
            case UNTOUCHED -> "Untouched";
        };
    }
}
