package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An integer of any width. */
enum IntegerSerializer implements ValueSerializer {
    U8(PropertyKind.BYTE, 1, false),
    I8(PropertyKind.INT8, 1, true),
    U16(PropertyKind.UINT16, 2, false),
    I16(PropertyKind.INT16, 2, true),
    U32(PropertyKind.UINT32, 4, false),
    I32(PropertyKind.INT, 4, true),
    U64(PropertyKind.UINT64, 8, false),
    I64(PropertyKind.INT64, 8, true);

    private final PropertyKind kind;
    private final int width;
    private final boolean signed;

    IntegerSerializer(PropertyKind kind, int width, boolean signed) {
        this.kind = kind;
        this.width = width;
        this.signed = signed;
    }

    /** A kind that is no integer counts as a byte, which is what an enum is unless it says otherwise. */
    static IntegerSerializer of(PropertyKind kind) {
        return switch (kind) {
            case INT8 -> I8;
            case UINT16 -> U16;
            case INT16 -> I16;
            case UINT32 -> U32;
            case INT -> I32;
            case UINT64 -> U64;
            case INT64 -> I64;
            default -> U8;
        };
    }

    @Override
    public Value.Int read(ValueReader in) throws PakfsException {
        int start = in.bytes.skip(width);
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (in.bytes.data()[start + i] & 0xFFL) << (8 * i);
        }
        int unusedBits = 64 - 8 * width;
        return new Value.Int(kind, signed ? value << unusedBits >> unusedBits : value);
    }

    @Override
    public Value.Int zero(ValueReader in) {
        return new Value.Int(kind, 0);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        write(out, parse(edit, original));
    }

    void write(ValueWriter out, long value) {
        out.bytes.littleEndian(value, width);
    }

    long parse(JsonValue edit, @Nullable Value original) throws PakfsException {
        BigInteger number = edit.integer(original);
        int bits = 8 * width - (signed ? 1 : 0);
        if (number.bitLength() > bits || (!signed && number.signum() < 0)) {
            BigInteger limit = BigInteger.ONE.shiftLeft(bits);
            throw edit.refuse(
                    number + " is out of range for the type " + kind.label(),
                    "Write a number from " + (signed ? limit.negate() : BigInteger.ZERO) + " to "
                            + limit.subtract(BigInteger.ONE));
        }
        return number.longValue();
    }
}
