package dev.pakfs.report.usage;

import com.google.gson.stream.JsonWriter;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.report.usage.UsageTotals.Measure;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** A report as scripts get it. Its fields are a promise, so the page has a form of its own for the long lists. */
public final class UsageJson {
    private UsageJson() {}

    /** One object, streamed. {@code depth} is that of the folders. */
    public static void write(Usage usage, int depth, Writer out) throws IOException {
        var json = new JsonWriter(out);
        json.beginObject();
        summary(usage, json);
        tallies("folders", usage.byFolder(depth), json);
        json.name("packages").beginArray();
        for (UsageRow item : usage.items()) {
            if (item.node != null) {
                json.beginObject();
                json.name("name").value(item.name);
                json.name("container")
                        .value(usage.tree().entry(item.file).layer().name());
                json.name("use").value(item.use.word());
                json.name("size").value(item.size);
                json.name("loadedSize").value(item.loadedSize);
                json.name("runs").value(item.runs);
                json.name("order").value(item.runs == 0 ? null : Integer.valueOf(item.order));
                json.name("why").value(item.runs == 0 ? null : item.cause.word);
                json.name("by").value(item.by == null ? null : item.by.name);
                json.endObject();
            }
        }
        json.endArray().endObject().flush();
    }

    /** The fields that the page has too. */
    static void summary(Usage usage, JsonWriter json) throws IOException {
        json.name("logs").beginArray();
        for (OpenOrder run : usage.runs()) {
            json.beginObject();
            json.name("name").value(run.log().toString());
            json.name("trace").value(run.isTrace());
            json.name("lines").value(run.lines());
            json.name("unmatched").value(run.unmatchedLines());
            json.endObject();
        }
        json.endArray().name("total").beginObject();
        tally(usage.total(), json);
        json.endObject();
        tallies("containers", usage.byContainer(), json);
        json.name("patchNeverLoaded").beginArray();
        for (Usage.UnloadedPatchFile idle : usage.unloadedPatchFiles()) {
            json.beginObject();
            json.name("path").value(idle.path());
            json.name("container").value(idle.container());
            json.name("size").value(idle.size());
            json.name("overriddenBy").value(idle.overriddenBy());
            json.endObject();
        }
        json.endArray().name("missing").beginArray();
        for (MissingFile missing : usage.missing()) {
            json.beginObject();
            json.name("name").value(missing.name());
            json.name("reason").value(missing.reason().word);
            json.name("by").value(missing.by());
            json.endObject();
        }
        json.endArray();
    }

    private static void tallies(String field, Map<String, UsageTotals> tallies, JsonWriter json) throws IOException {
        json.name(field).beginArray();
        for (Map.Entry<String, UsageTotals> row : tallies.entrySet()) {
            json.beginObject().name("name").value(row.getKey());
            tally(row.getValue(), json);
            json.endObject();
        }
        json.endArray();
    }

    private static void tally(UsageTotals tally, JsonWriter json) throws IOException {
        for (LoadState use : new LoadState[] {LoadState.LOADED, LoadState.CANDIDATE, LoadState.UNTOUCHED}) {
            json.name(use.word()).beginObject();
            json.name("packages").value(tally.of(Measure.PACKAGES, use));
            json.name("files").value(tally.of(Measure.FILES, use));
            json.name("size").value(tally.of(Measure.SIZE, use));
            json.name("storedSize").value(tally.of(Measure.STORED_SIZE, use));
            json.endObject();
        }
    }
}
