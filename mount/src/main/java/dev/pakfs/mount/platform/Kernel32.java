package dev.pakfs.mount.platform;

import java.nio.ByteBuffer;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import org.jspecify.annotations.Nullable;

/** The few calls of Windows that Java lacks. It is public only for jnr-ffi. Handles are pointers, as a C long has 32 bits. */
public interface Kernel32 {
    /** Hears of Ctrl-C and its kin, and gives 1 to keep the event from the handlers that were added earlier. */
    interface ConsoleHandler {
        @Delegate
        int handle(int event);
    }

    Pointer GetCurrentProcess();

    Pointer CreateJobObjectW(@Nullable Pointer attributes, @Nullable Pointer name);

    int SetInformationJobObject(Pointer job, int kind, ByteBuffer information, int length);

    int AssignProcessToJobObject(Pointer job, Pointer process);

    int QueryInformationJobObject(Pointer job, int kind, ByteBuffer information, int length, @Nullable Pointer written);

    int SetConsoleCtrlHandler(ConsoleHandler handler, int add);

    int SetCurrentDirectoryW(byte[] path);

    static Kernel32 load() {
        return LibraryLoader.create(Kernel32.class).failImmediately().load("kernel32");
    }
}
