package dev.pakfs.report.diff;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.annotations.SerializedName;
import dev.pakfs.patch.deep.DeepDiff;
import dev.pakfs.patch.diff.Cause;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.report.HtmlPage;
import dev.pakfs.report.JsonStreams;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A diff as JSON, the same for {@code --json} and for its page. */
public final class DiffJson {
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
    private static final List<String> RESOURCES =
            List.of("table.js", "treemap.js", "diff.html", "diff.css", "deep.js", "diff.js");

    private record BuildRow(
            String name, int files, long size, @Nullable Integer stagedFiles) {}

    private record CauseRow(String cause, int files, long size, boolean inPatch, String text) {}

    /** The fields that are null are left out. */
    private record FileRow(
            String path,
            String status,
            long cost,
            long size,
            long oldSize,
            long storedSize,
            String container,
            @SerializedName("package") @Nullable String packageName,
            @Nullable String oldPath,
            @Nullable String remark,
            @Nullable Long differingBytes,
            @Nullable List<String> importers,
            @Nullable Boolean staged,
            @Nullable List<DeepJson.ValueRow> values,
            @Nullable Boolean sameValues,
            @Nullable List<DeepJson.TextureRow> textures,
            @Nullable List<String> undecoded,
            @Nullable List<String> errors) {}

    /** Makes each row as it is written, since a diff may have millions. */
    private static final class FileRows extends AbstractList<FileRow> {
        private final List<Change> changes;
        private final List<DeepJson.Fields> insides;

        FileRows(List<Change> changes, List<DeepJson.Fields> insides) {
            this.changes = changes;
            this.insides = insides;
        }

        @Override
        public FileRow get(int index) {
            return fileRow(changes.get(index), insides.get(index));
        }

        @Override
        public int size() {
            return changes.size();
        }
    }

    private DiffJson() {}

    /** {@code notes} say what the diff left out or guessed. */
    public static void write(Diff diff, @Nullable DeepDiff deep, List<String> notes, Writer out) throws IOException {
        Map<String, Object> fields = fields(diff, deep == null ? null : new DeepJson(deep, false));
        fields.put("notes", notes);
        JsonStreams.write(GSON, fields, out);
    }

    /** Writes one self-contained page. */
    public static void writePage(Diff diff, @Nullable DeepDiff deep, Path target) throws PakfsException {
        Map<String, Object> data = fields(diff, deep == null ? null : new DeepJson(deep, true));
        HtmlPage.write(target, diff.before().name() + " to " + diff.after().name(), RESOURCES, data);
    }

    private static Map<String, Object> fields(Diff diff, @Nullable DeepJson deep) throws PakfsException {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("old", buildRow(diff.before()));
        fields.put("new", buildRow(diff.after()));
        for (Change.Kind kind : Change.Kind.values()) {
            fields.put(kind.label(), diff.count(kind));
        }
        fields.put("patchSize", diff.patchSize());
        fields.put("indexSize", diff.indexSize());
        fields.put("estimated", diff.estimated());
        fields.put("causes", diff.causes().stream().map(DiffJson::causeRow).toList());
        List<DeepJson.Fields> insides = new ArrayList<>();
        for (Change change : diff.changes()) {
            insides.add(deep == null ? DeepJson.Fields.NONE : deep.fields(change));
        }
        fields.put("files", new FileRows(diff.changes(), insides));
        fields.put("packages", diff.byPackage());
        fields.put("folders", diff.byFolder());
        return fields;
    }

    private static BuildRow buildRow(Inventory build) {
        return new BuildRow(
                build.name(),
                build.fileCount(),
                build.size(),
                build.staged().map(Inventory::fileCount).orElse(null));
    }

    private static CauseRow causeRow(Cause cause) {
        return new CauseRow(cause.kind().label(), cause.files(), cause.bytes(), cause.inPatch(), cause.text());
    }

    private static FileRow fileRow(Change change, DeepJson.Fields inside) {
        return new FileRow(
                change.path(),
                change.kind().label(),
                change.cost(),
                change.size(),
                change.oldSize(),
                change.storedSize(),
                change.container(),
                change.packageName().orElse(null),
                change.oldPath().orElse(null),
                change.remark().isEmpty() ? null : change.remark(),
                change.isBarelyChanged() ? change.differingBytes() : null,
                change.importers().isEmpty() ? null : change.importers(),
                change.isStaged() ? true : null,
                inside.values(),
                inside.sameValues(),
                inside.textures(),
                inside.undecoded(),
                inside.errors());
    }
}
