package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The name by which a container asks for its key: four 32-bit numbers, in 32 upper-case hex digits. */
public record KeyGuid(String digits) {
    /** The game's main key. */
    public static final KeyGuid DEFAULT = new KeyGuid("0".repeat(32));

    /** Takes any letter case, with or without dashes and braces. */
    public static Optional<KeyGuid> parse(String text) {
        String digits = text.replaceAll("[-{}\\s]", "").toUpperCase(Locale.ROOT);
        return digits.matches("[0-9A-F]{32}") ? Optional.of(new KeyGuid(digits)) : Optional.empty();
    }

    public static KeyGuid read(ByteReader in) throws PakfsException {
        var digits = new StringBuilder();
        for (int i = 0; i < 4; i++) {
            digits.append(HexFormat.of().withUpperCase().toHexDigits(in.i32()));
        }
        return new KeyGuid(digits.toString());
    }

    public void write(ByteWriter out) {
        for (int i = 0; i < 32; i += 8) {
            out.i32(HexFormat.fromHexDigits(digits, i, i + 8));
        }
    }

    @Override
    public String toString() {
        return digits;
    }
}
