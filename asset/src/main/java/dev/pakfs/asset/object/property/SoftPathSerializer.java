package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A soft object path, shown as {@code Package.Asset:Sub}, and as an empty string if it is not set. */
enum SoftPathSerializer implements ValueSerializer {
    INSTANCE;

    private static final EngineVersion TWO_NAMES = EngineVersion.UE5_1;
    private static final EngineVersion UTF8_SUB_PATH = EngineVersion.UE5_6;

    @Override
    public Value read(ValueReader in) throws PakfsException {
        int start = in.bytes.position();
        String first = orEmpty(in.name());
        String asset = in.since(TWO_NAMES) ? orEmpty(in.name()) : "";
        int subPathStart = in.bytes.position();
        String subPath = EngineText.subPath(in.bytes);
        String path = first + (asset.isEmpty() ? "" : "." + asset) + (subPath.isEmpty() ? "" : ":" + subPath);
        // The forms of a sub-path vary, and a name may hold the very marks that separate the parts.
        boolean usual = in.bytes.position() == subPathStart + 4
                && path.indexOf(':') < 0
                && (asset.isEmpty() ? first.isEmpty() || !in.since(TWO_NAMES) : first.indexOf('.') < 0);
        return new Value.Str(
                PropertyKind.SOFT_OBJECT,
                path,
                usual ? null : Arrays.copyOfRange(in.bytes.data(), start, in.bytes.position()));
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Str(PropertyKind.SOFT_OBJECT, "");
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        String path = edit.string();
        if (original instanceof Value.Str before
                && before.kind() == PropertyKind.SOFT_OBJECT
                && before.text().equals(path)
                && before.stored() != null) {
            out.bytes.bytes(before.stored());
            return;
        } else if (!path.isEmpty() && !out.context.originals().hasSoftPath(path)) {
            out.context.editor().checkSoftPath(edit);
        }
        String[] assetAndSubPath = splitAt(':', path);
        if (out.since(TWO_NAMES, edit)) {
            for (String name : splitAt('.', assetAndSubPath[0])) {
                out.name(orNone(name), edit);
            }
        } else {
            out.name(orNone(assetAndSubPath[0]), edit);
        }
        String subPath = assetAndSubPath[1];
        boolean utf8 = subPath.isEmpty() || out.since(UTF8_SUB_PATH, edit);
        (utf8 ? StringSerializer.UTF8 : StringSerializer.FSTRING).write(out.bytes, new Value.Str(subPath));
    }

    private static String[] splitAt(char mark, String text) {
        int at = text.indexOf(mark);
        return at < 0 ? new String[] {text, ""} : new String[] {text.substring(0, at), text.substring(at + 1)};
    }

    private static String orEmpty(String name) {
        return name.equals(NameSerializer.NONE) ? "" : name;
    }

    private static String orNone(String name) {
        return name.isEmpty() ? NameSerializer.NONE : name;
    }
}
