package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A GUID: four 32-bit numbers, shown in that order as 32 hexadecimal digits. */
enum GuidSerializer implements ValueSerializer {
    INSTANCE;

    static final int BYTES = 16;

    private static final HexFormat DIGITS = HexFormat.of().withUpperCase();

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return new Value.Str(PropertyKind.GUID, DIGITS.formatHex(swapWords(in.bytes.bytes(BYTES))));
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Str(PropertyKind.GUID, "0".repeat(2 * BYTES));
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (!edit.string().matches("\\p{XDigit}{32}")) {
            throw edit.refuse("this is no GUID", "Write 32 hexadecimal digits, with no dashes");
        }
        out.bytes.bytes(swapWords(edit.hex()));
    }

    private static byte[] swapWords(byte[] guid) {
        ByteBuffer swapped = ByteBuffer.allocate(BYTES);
        for (int at = 0; at < BYTES; at += 4) {
            swapped.putInt(ByteReader.i32(guid, at));
        }
        return swapped.array();
    }
}
