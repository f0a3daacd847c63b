package dev.pakfs.codec.oodle;

import java.nio.ByteBuffer;
import jnr.ffi.annotations.IgnoreError;
import jnr.ffi.types.intptr_t;

/** Keeps the native signature within this package, although jnr-ffi can implement only a public interface. */
final class OodleApi {
    private OodleApi() {}

    public interface Calls {
        /** Gives the count of bytes decoded, or 0 on failure. The optional pointers are integers here: all are null. */
        @IgnoreError
        @intptr_t
        long OodleLZ_Decompress(
                ByteBuffer stored,
                @intptr_t long storedSize,
                ByteBuffer plain,
                @intptr_t long plainSize,
                int fuzzSafe,
                int checkCrc,
                int verbosity,
                @intptr_t long dictionary,
                @intptr_t long dictionarySize,
                @intptr_t long callback,
                @intptr_t long callbackData,
                @intptr_t long scratch,
                @intptr_t long scratchSize,
                int threadPhase);
    }
}
