package dev.pakfs.report.diff;

import com.google.gson.stream.JsonWriter;
import dev.pakfs.patch.diff.Cause;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.report.HtmlPage;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A diff as JSON, the same for {@code --json} and for its page. */
public final class DiffJson {
    private DiffJson() {}

    public static void write(Diff diff, JsonWriter json) throws IOException {
        json.beginObject();
        build(diff.before(), json.name("old"));
        build(diff.after(), json.name("new"));
        for (Change.Kind kind : Change.Kind.values()) {
            json.name(kind.label()).value(diff.count(kind));
        }
        json.name("patchSize").value(diff.patchSize());
        json.name("indexSize").value(diff.indexSize());
        json.name("estimated").value(diff.estimated());
        json.name("causes").beginArray();
        for (Cause cause : diff.causes()) {
            json.beginObject().name("cause").value(cause.kind().label());
            json.name("files").value(cause.files()).name("size").value(cause.bytes());
            json.name("inPatch")
                    .value(cause.inPatch())
                    .name("text")
                    .value(cause.text())
                    .endObject();
        }
        json.endArray().name("files").beginArray();
        for (Change change : diff.changes()) {
            change(change, json);
        }
        json.endArray();
        groups(diff.byPackage(), json.name("packages"));
        groups(diff.byFolder(), json.name("folders"));
        json.endObject();
    }

    /** One self-contained page. */
    public static void writePage(Diff diff, Path target) throws PakfsException {
        HtmlPage.write(
                target,
                diff.before().name() + " to " + diff.after().name(),
                List.of("table.js", "treemap.js", "diff.html", "diff.css", "diff.js"),
                json -> write(diff, json));
    }

    private static void build(Inventory build, JsonWriter json) throws IOException {
        json.beginObject().name("name").value(build.name());
        json.name("files")
                .value(build.fileCount())
                .name("size")
                .value(build.size())
                .endObject();
    }

    private static void change(Change change, JsonWriter json) throws IOException {
        json.beginObject()
                .name("path")
                .value(change.path())
                .name("status")
                .value(change.kind().label());
        json.name("cost")
                .value(change.cost())
                .name("size")
                .value(change.size())
                .name("oldSize")
                .value(change.oldSize());
        json.name("storedSize").value(change.storedSize()).name("container").value(change.container());
        optional("package", change.packageName(), json);
        optional("oldPath", change.oldPath(), json);
        optional("remark", Optional.of(change.remark()).filter(text -> !text.isEmpty()), json);
        if (change.isBarelyChanged()) {
            json.name("differingBytes").value(change.differingBytes());
        }
        if (!change.importers().isEmpty()) {
            json.name("importers").beginArray();
            for (String importer : change.importers()) {
                json.value(importer);
            }
            json.endArray();
        }
        json.endObject();
    }

    private static void optional(String name, Optional<String> value, JsonWriter json) throws IOException {
        if (value.isPresent()) {
            json.name(name).value(value.get());
        }
    }

    private static void groups(List<Diff.Group> groups, JsonWriter json) throws IOException {
        json.beginArray();
        for (Diff.Group group : groups) {
            json.beginObject().name("name").value(group.name());
            json.name("files")
                    .value(group.files())
                    .name("cost")
                    .value(group.cost())
                    .endObject();
        }
        json.endArray();
    }
}
