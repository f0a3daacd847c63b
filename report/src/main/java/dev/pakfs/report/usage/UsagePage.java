package dev.pakfs.report.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.report.HtmlPage;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report as one HTML page. The long lists are rows of numbers, which {@code usage-model.js} takes apart. */
public final class UsagePage {
    private static final List<String> RESOURCES =
            List.of("usage.html", "usage.css", "table.js", "treemap.js", "timeline.js", "usage-model.js", "usage.js");

    private final Usage usage;
    private final Tree tree;
    // Strings that many rows share are sent once, and the rows hold their indexes.
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    private UsagePage(Usage usage) {
        this.usage = usage;
        this.tree = usage.tree();
    }

    public static void write(Usage usage, PatchCoverage patches, Path target) throws PakfsException {
        var page = new UsagePage(usage);
        Map<String, Object> data = UsageJson.summary(usage);
        data.put("items", usage.rows().stream().map(page::item).toList());
        data.put(
                "patchNeverLoaded",
                Stream.concat(patches.neverLoaded().stream(), patches.unknown().stream())
                        .toList());
        data.put("missing", usage.missing());
        data.put("timelines", usage.runs().stream().map(page::opens).toList());
        data.put("openedFiles", usage.runs().stream().map(OpenOrder::files).toList());
        data.put("loads", usage.runs().stream().map(page::loads).toList());
        data.put("texts", page.texts.keySet());
        HtmlPage.write(target, "What " + usage.runs().get(0).log().getFileName() + " loaded", RESOURCES, data);
    }

    private List<Object> item(UsageRow row) {
        int leaf = row.name.lastIndexOf('/') + 1;
        return List.of(
                text(row.name.substring(0, leaf)),
                row.name.substring(leaf),
                text(tree.path(tree.parent(row.file))),
                text(row.node == null ? "" : suffixes(row)),
                text(tree.entry(row.file).layer().name()),
                row.size);
    }

    /** The suffixes of a package's files with spaces between them, the header's first. */
    private String suffixes(UsageRow row) {
        return Stream.concat(Stream.of(row.file), row.files.stream())
                .map(file -> new String(tree.name(file), UTF_8))
                .map(name -> name.substring(Math.max(0, name.indexOf('.'))))
                .distinct()
                .collect(Collectors.joining(" "));
    }

    /** For each row that the run loaded: its number, why it loaded, and the number of the row that caused it. */
    private List<int[]> loads(OpenOrder run) {
        return usage.loadsOf(run).stream()
                .map(load ->
                        new int[] {load.row().number, text(load.cause().word), load.by() == null ? -1 : load.by().number
                        })
                .toList();
    }

    /** For each opened file: the number of its row, its size, whether it is a candidate, and its time. */
    private List<long[]> opens(OpenOrder run) {
        Instant start = run.isTrace()
                ? run.opens().stream()
                        .map(OpenOrder.Open::time)
                        .min(Comparator.naturalOrder())
                        .orElse(null)
                : null;
        List<long[]> opens = new ArrayList<>();
        for (OpenOrder.Open open : run.opens()) {
            long at = start == null ? opens.size() + 1 : micros(start, Objects.requireNonNull(open.time()));
            long size = tree.entry(open.file()).size();
            opens.add(new long[] {usage.rowOf(open.file()).number, size, open.candidate() ? 1 : 0, at});
        }
        return opens;
    }

    private static long micros(Instant start, Instant time) {
        Duration since = Duration.between(start, time);
        return (long) (since.toSeconds() * 1e6) + since.toNanosPart() / 1000;
    }

    private int text(String text) {
        Integer known = texts.putIfAbsent(text, texts.size());
        return known == null ? texts.size() - 1 : known;
    }
}
