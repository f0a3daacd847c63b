package dev.pakfs.codec;

import com.kenai.jffi.CallContext;
import com.kenai.jffi.CallingConvention;
import com.kenai.jffi.Invoker;
import com.kenai.jffi.Library;
import com.kenai.jffi.MemoryIO;
import com.kenai.jffi.Type;
import java.nio.ByteBuffer;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A C library that the machine may have, for work that the JDK does more slowly. It is called through jnr-ffi's lowest
 * layer, since generating bindings would take longer than most commands do.
 */
final class SystemLibrary {
    /** Set to false, this system property leaves all work to the JDK. */
    private static final String SWITCH = "pakfs.systemLibraries";

    private final Library library;

    private SystemLibrary(Library library) {
        this.library = library;
    }

    /** Null if the machine has none of them. Only Linux is asked, where the names are dependable. */
    static @Nullable SystemLibrary open(String... names) {
        if (!System.getProperty("os.name").equals("Linux")
                || !"64".equals(System.getProperty("sun.arch.data.model"))
                || "false".equals(System.getProperty(SWITCH))) {
            return null;
        }
        try {
            for (String name : names) {
                Library library = Library.getCachedInstance(name, Library.LAZY | Library.LOCAL);
                if (library != null) {
                    return new SystemLibrary(library);
                }
            }
        } catch (LinkageError e) {
            // Native code does not load here at all, and the JDK can do without.
        }
        return null;
    }

    /** Where the buffer's position is in memory. */
    static long address(ByteBuffer direct) {
        return MemoryIO.getInstance().getDirectBufferAddress(direct) + direct.position();
    }

    Function function(String name) {
        long address = library.getSymbolAddress(name);
        if (address == 0) {
            throw new UnsatisfiedLinkError(name);
        }
        return new Function(library, address);
    }

    /** A function of up to six integers or pointers. They are passed in registers, so unused ones do no harm. */
    record Function(Library keptLoaded, long address) {
        private static final CallContext SIX_WORDS = CallContext.getCallContext(
                Type.SLONG_LONG,
                Collections.nCopies(6, Type.SLONG_LONG).toArray(new Type[0]),
                CallingConvention.DEFAULT,
                false);

        long call(long a, long b, long c, long d, long e, long f) {
            return Invoker.getInstance().invokeN6(SIX_WORDS, address, a, b, c, d, e, f);
        }

        long call(long a) {
            return call(a, 0, 0, 0, 0, 0);
        }
    }
}
