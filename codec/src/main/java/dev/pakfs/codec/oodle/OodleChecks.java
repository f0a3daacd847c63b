package dev.pakfs.codec.oodle;

import dev.pakfs.codec.CorruptDataException;

/** The decoder's failures. A message that needs building belongs behind an {@code if}, or it allocates each time. */
final class OodleChecks {
    private OodleChecks() {}

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw corrupt(otherwise);
        }
    }

    static CorruptDataException corrupt(String fault) {
        return new CorruptDataException("Oodle: " + fault);
    }

    static CorruptDataException unsupported(String feature) {
        return CorruptDataException.unsupported("Oodle: " + feature + " is not supported by the built-in decoder");
    }
}
