package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;

/** The stored properties of a struct or an object, tagged or unversioned as the package's flag says. */
public record PropertyList(TypeName type) implements ValueSerializer {
    /** Bit 1 of the byte before an object's tags: an operation of overridable serialization follows. */
    private static final int HAS_OVERRIDE_OPERATION = 2;

    /** Passes over the control bytes that an export's own tagged list begins with from UE 5.4. */
    public static void skipControlBytes(ValueReader in) throws PakfsException {
        if (!in.tables().hasUnversionedProperties() && in.since(PropertyTag.TYPE_TREES)) {
            int control = in.bytes.u8();
            if ((control & ~HAS_OVERRIDE_OPERATION) != 0) {
                throw in.fail("its properties begin with the unknown control byte " + control);
            }
            in.bytes.skip(control == 0 ? 0 : 1);
        }
    }

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return readInto(in, new MemberList());
    }

    /** After a failure, {@code members} holds the properties that came before it. */
    public Value.Struct readInto(ValueReader in, MemberList members) throws PakfsException {
        return in.tables().hasUnversionedProperties()
                ? UnversionedList.read(in, type, members)
                : TaggedList.read(in, type, members);
    }

    @Override
    public Value zero(ValueReader in) throws PakfsException {
        return UnversionedList.zero(in, type);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        Value.Struct before =
                original instanceof Value.Struct struct && struct.type().equals(type.name())
                        ? struct
                        : Value.Struct.EMPTY;
        if (out.context.tables().hasUnversionedProperties()) {
            UnversionedList.write(out, type, edit, before);
        } else {
            TaggedList.write(out, type, edit, before);
        }
    }
}
