package dev.pakfs.report.usage;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.pakfs.report.JsonStreams;
import dev.pakfs.report.usage.UsageTotals.Measure;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code report --json}. Its fields must never change, so the page has its own, more compact rows. */
public final class UsageJson {
    private static final Gson GSON =
            new GsonBuilder().serializeNulls().disableHtmlEscaping().create();

    private record Log(String name, boolean trace, int lines, int unmatched) {}

    private record Amounts(long packages, long files, long size, long storedSize) {}

    private record PackageRow(
            String name,
            String container,
            String use,
            long size,
            long loadedSize,
            int runs,
            @Nullable Integer order,
            @Nullable String why,
            @Nullable String by) {}

    private UsageJson() {}

    /** Writes one object, with totals for the folders down to {@code depth}. */
    public static void write(Usage usage, PatchCoverage patches, int depth, Writer out) throws IOException {
        Map<String, Object> report = summary(usage);
        // A script that tests for an empty list must not take "unknown" for success.
        report.put("patchNeverLoaded", patches.neverLoaded().isEmpty() ? patches.unknown() : patches.neverLoaded());
        report.put("missing", usage.missing());
        report.put("folders", totalsByName(usage.byFolder(depth)));
        report.put(
                "packages",
                usage.rows().stream()
                        .filter(row -> row.node != null)
                        .map(row -> packageRow(row, usage))
                        .toList());
        report.put("patchCheck", patches.verdict());
        report.put("patchUnknown", patches.unknown());
        JsonStreams.write(GSON, report, out);
        out.flush();
    }

    /** The fields that the page's data shares. */
    static Map<String, Object> summary(Usage usage) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(
                "logs",
                usage.runs().stream()
                        .map(run -> new Log(run.log().toString(), run.isTrace(), run.lines(), run.unmatchedLines()))
                        .toList());
        fields.put("total", withTotals(usage.total(), Map.of()));
        fields.put("containers", totalsByName(usage.byContainer()));
        return fields;
    }

    private static PackageRow packageRow(UsageRow row, Usage usage) {
        return new PackageRow(
                row.name,
                usage.tree().entry(row.file).layer().name(),
                row.state.word(),
                row.size,
                row.loadedSize,
                row.runs,
                row.runs == 0 ? null : row.order,
                row.runs == 0 ? null : row.cause.word,
                row.by == null ? null : row.by.name);
    }

    private static List<Map<String, Object>> totalsByName(Map<String, UsageTotals> totals) {
        return totals.entrySet().stream()
                .map(row -> withTotals(row.getValue(), Map.of("name", row.getKey())))
                .toList();
    }

    private static Map<String, Object> withTotals(UsageTotals totals, Map<String, String> firstFields) {
        Map<String, Object> fields = new LinkedHashMap<>(firstFields);
        for (LoadState state : List.of(LoadState.LOADED, LoadState.CANDIDATE, LoadState.UNTOUCHED)) {
            fields.put(
                    state.word(),
                    new Amounts(
                            totals.of(Measure.PACKAGES, state),
                            totals.of(Measure.FILES, state),
                            totals.of(Measure.SIZE, state),
                            totals.of(Measure.STORED_SIZE, state)));
        }
        return fields;
    }
}
