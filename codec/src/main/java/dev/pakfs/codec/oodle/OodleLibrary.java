package dev.pakfs.codec.oodle;

import com.kenai.jffi.Library;
import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.Decompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import jnr.ffi.LibraryLoader;

/** A native Oodle library that the user owns. It stays loaded for the life of the process; threads may share it. */
public final class OodleLibrary {
    private static final String ENTRY_POINT = "OodleLZ_Decompress";

    private static final int FUZZ_SAFE = 1;
    private static final int NO_CHECKSUM = 0;
    private static final int SILENT = 0;
    private static final int UNTHREADED = 3;

    private final OodleApi.Calls calls;

    private OodleLibrary(OodleApi.Calls calls) {
        this.calls = calls;
    }

    /**
     * Loads a shared library, which runs its code.
     *
     * @throws IOException with the cause, but not the file's name
     */
    public static OodleLibrary load(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(Files.exists(file) ? "not a file" : "no such file");
        }
        // An absolute path keeps the loader from searching for some other library of that name.
        String path = file.toAbsolutePath().toString();
        try {
            // jnr-ffi would report a missing function only when it is first called.
            Library library = Library.getCachedInstance(path, Library.NOW | Library.LOCAL);
            if (library == null) {
                throw new IOException(unloadable(Library.getLastError(), path));
            }
            if (library.getSymbolAddress(ENTRY_POINT) == 0) {
                throw new IOException("the library has no function " + ENTRY_POINT);
            }
            return new OodleLibrary(
                    LibraryLoader.create(OodleApi.Calls.class).failImmediately().load(path));
        } catch (LinkageError e) {
            throw new IOException(unloadable(e.toString(), path), e);
        }
    }

    private static String unloadable(String cause, String path) {
        return "cannot be loaded (" + cause.replace(path + ": ", "").replace(path, "the file") + ")";
    }

    public Decompressor decompressor() {
        return this::decompress;
    }

    private void decompress(ByteBuffer stored, ByteBuffer plain) {
        int size = plain.remaining();
        // The library signals failure by returning 0, so it cannot be asked about an empty stream.
        if (size == 0 ? stored.hasRemaining() : call(stored, plain) != size) {
            throw new CorruptDataException("Oodle: the native library cannot decode the stream to " + size + " bytes");
        }
    }

    private long call(ByteBuffer in, ByteBuffer out) {
        return calls.OodleLZ_Decompress(
                in, in.remaining(), out, out.remaining(), FUZZ_SAFE, NO_CHECKSUM, SILENT, 0, 0, 0, 0, 0, 0, UNTHREADED);
    }
}
