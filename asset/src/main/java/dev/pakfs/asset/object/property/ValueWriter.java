package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonComparison;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bytes of one export as they are written from edited JSON, with all that writing its values needs. */
public final class ValueWriter {
    private static final int MAX_NAME_LENGTH = 1023;

    final ByteWriter bytes = new ByteWriter();
    final Context context;

    /**
     * What stays the same throughout an export.
     *
     * @param engines every version that the export may be of
     * @param notes hears of what could not be checked
     */
    public record Context(
            PackageTables tables,
            TableEditor editor,
            OriginalValues originals,
            List<EngineVersion> engines,
            JsonComparison comparison,
            Consumer<String> notes) {}

    /** Writes some part of an export. */
    interface Part {
        void writeTo(ValueWriter out) throws PakfsException;
    }

    public ValueWriter(Context context) {
        this.context = context;
    }

    public ByteWriter bytes() {
        return bytes;
    }

    /** Whether the engine is that version or later. Refuses the edit if that is not known. */
    boolean since(EngineVersion threshold, JsonValue edit) throws PakfsException {
        boolean answer = context.engines.get(0).isAtLeast(threshold);
        for (EngineVersion engine : context.engines) {
            if (engine.isAtLeast(threshold) != answer) {
                throw edit.refuse(
                        "the engine stores this differently from version " + threshold
                                + ", and the build does not tell its version",
                        "Name it with --engine");
            }
        }
        return answer;
    }

    void name(String text) {
        context.editor.writeName(text, bytes);
    }

    /** Writes a name that the user typed. */
    void name(String text, JsonValue edit) throws PakfsException {
        if (!context.editor.hasName(text)
                && (text.isEmpty() || text.length() > MAX_NAME_LENGTH || text.contains("\0"))) {
            throw edit.refuse(
                    "a name has 1 to " + MAX_NAME_LENGTH + " characters, and no NUL", "For no name, write \"None\"");
        }
        name(text);
    }

    /** The bytes of a part, for a place where its size must come first. */
    byte[] separately(Part part) throws PakfsException {
        var out = new ValueWriter(context);
        part.writeTo(out);
        return out.bytes.toArray();
    }

    /** As {@link #separately}, for a value that may be undecoded bytes. Those can be moved, but not changed. */
    byte[] sized(ValueSerializer serializer, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (!edit.has(JsonOutput.UNDECODED)) {
            return separately(out -> serializer.write(out, edit, original));
        }
        edit.allowOnly(List.of(JsonOutput.UNDECODED));
        byte[] undecoded = edit.member(JsonOutput.UNDECODED).hex();
        if (!context.originals.hasUndecoded(undecoded)) {
            throw edit.refuse("bytes that pakfs cannot decode cannot be changed safely", "Restore or remove them");
        }
        return undecoded;
    }

    /** The schema of a struct or class, which must be known. */
    Schema schema(TypeName type, JsonValue edit) throws PakfsException {
        return context.tables
                .schemas()
                .struct(type)
                .orElseThrow(() -> edit.refuse(
                        "the properties of " + type.name() + " are not known",
                        "Give mappings of this build with --mappings"));
    }
}
