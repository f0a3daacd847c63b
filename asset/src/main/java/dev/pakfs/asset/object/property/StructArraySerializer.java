package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** An array of structs in a tagged list before UE 5.4. After its count comes one more tag, which names the struct. */
record StructArraySerializer(PropertyTag elementTag, ValueSerializer element) implements ValueSerializer {
    /** The tag of the array that starts here, or null if there is none. The position stays as it is. */
    static @Nullable PropertyTag peekElementTag(ValueReader in) throws PakfsException {
        int start = in.bytes.position();
        try {
            in.bytes.skip(4);
            PropertyTag tag = PropertyTag.read(in, in.name()).tag();
            return PropertyKind.ofClass(tag.tagType().name()) == PropertyKind.STRUCT ? tag : null;
        } catch (PakfsException noTag) {
            return null;
        } finally {
            in.bytes.seek(start);
        }
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        int count = in.bytes.count(1);
        PropertyTag.read(in, in.name());
        return ArraySerializer.of(element).readElements(in, count);
    }

    @Override
    public Value zero(ValueReader in) {
        return ArraySerializer.of(element).zero(in);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        byte[] elements =
                out.separately(part -> ArraySerializer.of(element).writeElements(part, edit.items(), original));
        out.bytes.i32(edit.items().size());
        elementTag.write(out, false, elements.length, false);
        out.bytes.bytes(elements);
    }
}
