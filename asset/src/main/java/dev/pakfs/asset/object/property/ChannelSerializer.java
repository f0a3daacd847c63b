package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Sequencer channel of floats or doubles. Each key is stored as its value and then its tangents and modes, whose layout
 * varies. They show as the two arrays {@code Values} and {@code Tangents}, beside {@code Times}.
 */
record ChannelSerializer(FloatSerializer number) implements ValueSerializer {
    private static final String TIMES = "Times";
    private static final String VALUES = "Values";
    private static final String TANGENTS = "Tangents";
    private static final String KEY_SIZE = "KeySize";
    private static final int MAX_KEY_SIZE = 256;

    @Override
    public Value read(ValueReader in) throws PakfsException {
        var fields = new LayoutReader(in, false);
        int keySize = beforeKeys(fields);
        List<Value> values = new ArrayList<>();
        List<Value> tangents = new ArrayList<>();
        for (int i = 0, count = in.bytes.count(keySize); i < count; i++) {
            values.add(in.element(i, number));
            tangents.add(in.element(i, tangents(keySize)));
        }
        fields.members().add(new Member(VALUES, new Value.Elements(PropertyKind.ARRAY, values)));
        fields.members().add(new Member(TANGENTS, new Value.Elements(PropertyKind.ARRAY, tangents)));
        afterKeys(fields);
        return new Value.Struct("MovieSceneChannel", fields.members());
    }

    @Override
    public Value zero(ValueReader in) throws PakfsException {
        throw in.fail("a channel is marked as zero");
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        var fields = new LayoutWriter(out, edit.select(key -> !key.equals(VALUES) && !key.equals(TANGENTS)), original);
        int keySize = beforeKeys(fields);
        List<JsonValue> values = edit.member(VALUES).items();
        List<JsonValue> tangents = edit.member(TANGENTS).items();
        if (values.size() != tangents.size()
                || values.size() != edit.member(TIMES).items().size()) {
            throw edit.refuse("Times, Values and Tangents differ in length", "Give each key all three");
        }
        out.bytes.i32(values.size());
        for (int i = 0; i < values.size(); i++) {
            number.write(out, values.get(i), null);
            tangents(keySize).write(out, tangents.get(i), null);
        }
        afterKeys(fields);
        fields.finish();
    }

    /** Returns the size of a key. */
    private int beforeKeys(Fields fields) throws PakfsException {
        fields.fields(IntegerSerializer.U8, "PreInfinityExtrap", "PostInfinityExtrap");
        fields.expect(IntegerSerializer.I32, Integer.BYTES);
        fields.field(TIMES, ArraySerializer.of(IntegerSerializer.I32));
        long keySize = fields.integer(KEY_SIZE, IntegerSerializer.I32);
        if (keySize < numberSize() || keySize > MAX_KEY_SIZE) {
            throw fields.fail("a channel's keys have " + keySize + " bytes each");
        }
        return (int) keySize;
    }

    private void afterKeys(Fields fields) throws PakfsException {
        fields.field("DefaultValue", number);
        fields.flag("bHasDefaultValue");
        fields.fields(IntegerSerializer.I32, "TickResolutionNumerator", "TickResolutionDenominator");
        if (fields.since(EngineVersion.UE5_0)) {
            fields.flag("bShowCurve");
        }
    }

    private ValueSerializer tangents(int keySize) {
        return BytesSerializer.fixed(keySize - numberSize());
    }

    private int numberSize() {
        return number == FloatSerializer.F64 ? Double.BYTES : Float.BYTES;
    }
}
