package dev.pakfs.mount.jnr;

import jnr.ffi.LibraryLoader;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.In;
import jnr.ffi.byref.IntByReference;
import jnr.ffi.byref.PointerByReference;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FuseOperations;

/**
 * The calls of libfuse 2. The parts of {@code fuse_main} are called one by one, so that nothing is freed under a worker.
 * An address is never a bare {@code long}, which jnr-ffi would cut to 32 bits on Windows.
 */
public interface Libfuse {
    @Nullable
    Pointer fuse_mount(@size_t long directory, @size_t long arguments);

    @Nullable
    Pointer fuse_new(
            Pointer channel,
            @size_t long arguments,
            FuseOperations operations,
            @size_t long size,
            @Nullable Pointer data);

    @Nullable
    Pointer fuse_setup(
            int count,
            String[] arguments,
            FuseOperations operations,
            @size_t long size,
            PointerByReference mountPoint,
            IntByReference threaded,
            @Nullable Pointer data);

    int fuse_loop(Pointer fuse);

    int fuse_loop_mt(Pointer fuse);

    void fuse_exit(Pointer fuse);

    void fuse_unmount(@size_t long directory, @Nullable Pointer channel);

    Pointer fuse_get_context();

    int fuse_interrupted();

    /** Only WinFsp has it. */
    int fuse_notify(Pointer fuse, @In byte[] path, int actions);

    static Libfuse load(String library) {
        return LibraryLoader.create(Libfuse.class).failImmediately().load(library);
    }
}
