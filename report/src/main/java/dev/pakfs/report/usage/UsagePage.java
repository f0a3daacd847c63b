package dev.pakfs.report.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.report.HtmlPage;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A report as one HTML page. The long lists are rows of numbers, which {@code usage-model.js} takes apart. */
public final class UsagePage {
    private static final List<String> RESOURCES =
            List.of("usage.html", "usage.css", "table.js", "treemap.js", "timeline.js", "usage-model.js", "usage.js");

    private final Usage usage;
    private final Tree tree;
    // What many rows share is sent once, and numbered.
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    private UsagePage(Usage usage) {
        this.usage = usage;
        this.tree = usage.tree();
    }

    public static void write(Usage usage, Path target) throws PakfsException {
        var page = new UsagePage(usage);
        HtmlPage.write(target, "What " + usage.runs().get(0).log().getFileName() + " loaded", RESOURCES, json -> {
            json.beginObject();
            UsageJson.summary(usage, json);
            page.items(json);
            json.name("timelines").beginArray();
            for (OpenOrder run : usage.runs()) {
                page.timeline(run, json);
            }
            json.endArray().name("texts").beginArray();
            for (String text : page.texts.keySet()) {
                json.value(text);
            }
            json.endArray().endObject();
        });
    }

    private void items(JsonWriter json) throws IOException {
        json.name("items").beginArray();
        for (UsageRow item : usage.items()) {
            int leaf = item.name.lastIndexOf('/') + 1;
            String fileName = new String(tree.name(item.file), UTF_8);
            json.beginArray()
                    .value(text(item.name.substring(0, leaf)))
                    .value(item.name.substring(leaf))
                    .value(text(tree.path(tree.parent(item.file))))
                    .value(text(item.node == null ? "" : fileName.substring(Math.max(0, fileName.lastIndexOf('.')))))
                    .value(text(tree.entry(item.file).layer().name()))
                    .value(item.size);
            if (item.use != LoadState.UNTOUCHED) {
                json.value(text(item.use.word()))
                        .value(item.loadedSize)
                        .value(item.candidateSize)
                        .value(item.order)
                        .value(item.runs)
                        .value(text(item.cause.word))
                        .value(item.by == null ? -1 : item.by.number);
            }
            json.endArray();
        }
        json.endArray();
    }

    /** A row for each file: its item, its size, whether it is a candidate, and when it was opened. */
    private void timeline(OpenOrder run, JsonWriter json) throws IOException {
        List<OpenOrder.Open> opens = run.opens();
        Instant start = run.isTrace()
                ? opens.stream()
                        .map(OpenOrder.Open::time)
                        .min(Comparator.naturalOrder())
                        .orElse(null)
                : null;
        json.beginArray();
        int place = 0;
        for (OpenOrder.Open open : opens) {

            json.beginArray()
                    .value(usage.itemOf(open.file()).number)
                    .value(tree.entry(open.file()).size())
                    .value(open.candidate() ? 1 : 0)
                    .value(start == null ? ++place : micros(start, Objects.requireNonNull(open.time())))
                    .endArray();
        }
        json.endArray();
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
