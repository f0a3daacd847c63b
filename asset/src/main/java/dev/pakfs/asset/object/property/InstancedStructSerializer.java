package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code InstancedStruct}: a reference to a struct, a size, and a value of that struct. An empty one shows as null. */
enum InstancedStructSerializer implements ValueSerializer {
    INSTANCE;

    private static final Value EMPTY = new Value.Null(PropertyKind.INSTANCED_STRUCT);
    private static final EngineVersion NO_PREFIX = EngineVersion.UE5_3;
    private static final int PREFIX_MAGIC = 0xABABABAB;

    /** The version byte of older engines and the magic before it. It shows only if it is more than a zero. */
    private static final String PREFIX = "Prefix";

    private static final String TYPE = "Type";
    private static final String VALUE = "Value";

    @Override
    public Value read(ValueReader in) throws PakfsException {
        List<Member> members = new ArrayList<>();
        if (!in.since(NO_PREFIX)) {
            int start = in.bytes.position();
            int size = in.bytes.i32() == PREFIX_MAGIC ? 5 : 1;
            byte[] prefix = in.bytes.seek(start).bytes(size);
            if (prefix[0] != 0) {
                members.add(new Member(PREFIX, new Value.Bytes(prefix)));
            }
        }
        Value type = in.member(TYPE, ReferenceSerializer.TYPE);
        int size = in.bytes.count(1);
        members.add(new Member(TYPE, type));
        if (type instanceof Value.Reference struct) {
            ValueSerializer serializer = Serializers.struct(TypeName.ofPath(struct.path()));
            members.add(new Member(
                    VALUE, in.sizedMember(VALUE, size, 1, only -> serializer).value()));
        } else if (size > 0) {
            throw in.fail("an InstancedStruct has no type, but " + size + " bytes");
        }
        return members.size() == 1 ? EMPTY : new Value.Struct("InstancedStruct", members);
    }

    @Override
    public Value zero(ValueReader in) {
        return EMPTY;
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (!out.since(NO_PREFIX, edit)) {
            out.bytes.bytes(edit.has(PREFIX) ? edit.member(PREFIX).hex() : new byte[1]);
        }
        if (edit.isNull() || edit.member(TYPE).isNull()) {
            out.bytes.i32(0).i32(0);
            return;
        }
        edit.allowOnly(List.of(PREFIX, TYPE, VALUE));
        Value.Struct before = original instanceof Value.Struct struct ? struct : Value.Struct.EMPTY;
        ReferenceSerializer.TYPE.write(out, edit.member(TYPE), before.get(TYPE).orElse(null));
        byte[] value = out.sized(
                Serializers.struct(TypeName.ofPath(edit.member(TYPE).string())),
                edit.member(VALUE),
                before.get(VALUE).orElse(null));
        out.bytes.i32(value.length).bytes(value);
    }
}
