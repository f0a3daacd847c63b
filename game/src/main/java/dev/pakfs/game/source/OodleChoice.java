package dev.pakfs.game.source;

import dev.pakfs.codec.Decompressor;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.codec.oodle.OodleLibrary;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses between our own Oodle decoder and a native library that the user owns. */
public final class OodleChoice {
    /** Holds the path of the library. */
    public static final String VARIABLE = "PAKFS_OODLE";

    private OodleChoice() {}

    /** The library is the one named by the option or, failing that, by the variable's value. */
    public static Supplier<Decompressor> decoder(@Nullable Path option, @Nullable String variable)
            throws PakfsException {
        Path library = option != null || variable == null || variable.isEmpty() ? option : Path.of(variable);
        if (library == null) {
            return OodleDecompressor::new;
        }
        try {
            return OodleLibrary.load(library)::decompressor;
        } catch (IOException e) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    library,
                    String.valueOf(e.getMessage()),
                    "Name Oodle's shared library for this system and processor, or none to use the built-in decoder");
        }
    }
}
