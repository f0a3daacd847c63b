package dev.pakfs.asset.object.property;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A string in any of the engine's three encodings. Only the export's size bounds its length. */
public enum StringSerializer implements ValueSerializer {
    /** Latin-1 or UTF-16, with a terminator. The engine writes the narrow form for ASCII alone. */
    FSTRING,
    /** UTF-8 with no terminator. */
    UTF8,
    /** One byte for each character, with no terminator. */
    ANSI;

    @Override
    public Value read(ValueReader in) throws PakfsException {
        return read(in.bytes);
    }

    public Value.Str read(ByteReader in) throws PakfsException {
        int start = in.position();
        int length = in.i32();
        boolean wide = this == FSTRING && length < 0;
        long size = wide ? -2L * length : length;
        int first = in.skip(size);
        int terminator = this != FSTRING || length == 0 ? 0 : wide ? 2 : 1;
        if (terminator > 0 && (in.data()[in.position() - 1] != 0 || in.data()[in.position() - terminator] != 0)) {
            throw in.fail("a string has no terminator");
        }
        String text = new String(
                in.data(), first, (int) size - terminator, wide ? UTF_16LE : this == UTF8 ? UTF_8 : ISO_8859_1);
        boolean usual = text.indexOf('\uFFFD') < 0
                && (this != FSTRING || (wide != isAscii(text) && text.isEmpty() == (length == 0)));
        return new Value.Str(
                PropertyKind.STR, text, usual ? null : Arrays.copyOfRange(in.data(), start, in.position()));
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Str("");
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        if (this == ANSI && !ISO_8859_1.newEncoder().canEncode(edit.string())) {
            throw edit.refuse("an AnsiStr holds Latin-1 characters only", "Leave the others out");
        }
        write(out.bytes, parse(edit, original));
    }

    public void write(ByteWriter out, Value.Str string) {
        if (string.stored() != null) {
            out.bytes(string.stored());
        } else if (this == FSTRING) {
            out.string(string.text());
        } else {
            byte[] bytes = string.text().getBytes(this == UTF8 ? UTF_8 : ISO_8859_1);
            out.i32(bytes.length).bytes(bytes);
        }
    }

    /** The string that {@code edit} spells: {@code original} itself if the text is the same. */
    public static Value.Str parse(JsonValue edit, @Nullable Value original) throws PakfsException {
        String text = edit.string();
        if (original instanceof Value.Str before
                && before.kind() == PropertyKind.STR
                && before.text().equals(text)) {
            return before;
        } else if (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)) {
            throw edit.refuse("a string cannot hold NUL or half a surrogate pair", "Remove that character");
        }
        return new Value.Str(text);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
