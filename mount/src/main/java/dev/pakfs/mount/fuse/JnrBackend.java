package dev.pakfs.mount.fuse;

import dev.pakfs.vfs.PakfsException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Platform;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.byref.IntByReference;
import jnr.ffi.byref.PointerByReference;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FuseOperations;

/**
 * Serves through libfuse 2 by way of jnr-fuse: slower than the kernel back end, but the interface that macFUSE and
 * WinFsp offer too. Our own threads run libfuse's loop, because its pool keeps making threads, and each must be
 * attached to the JVM anew.
 */
public final class JnrBackend implements Backend {
    private final Libc libc;
    private final Libfuse libfuse;

    /** The parts of {@code fuse_main}, called one by one so that nothing is freed under a worker. */
    public interface Libfuse {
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

        Pointer fuse_get_context();
    }

    public JnrBackend(Libc libc) throws PakfsException {
        this(libc, Platform.getNativePlatform().getOS() == Platform.OS.LINUX ? "libfuse.so.2" : "fuse");
    }

    JnrBackend(Libc libc, String library) throws PakfsException {
        this.libc = libc;
        try {
            this.libfuse = LibraryLoader.create(Libfuse.class).failImmediately().load(library);
        } catch (UnsatisfiedLinkError e) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    library,
                    "the jnr back end needs this library, and it is missing",
                    "Install the package libfuse2, or use --backend kernel");
        }
    }

    @Override
    public List<Thread> mount(Filesystem filesystem, Path directory, String label) throws PakfsException {
        var session = new JnrSession(filesystem, libfuse, libc.getuid(), libc.getgid());
        // libfuse 2 cannot map an uncached file, so a trace gets the reads that miss a cache emptied at each open.
        String options = Backend.options(label) + (filesystem.wantsReads() ? "" : ",kernel_cache")
                + ",use_ino,max_background=64,entry_timeout=" + CACHE_SECONDS + ",attr_timeout=" + CACHE_SECONDS
                + ",negative_timeout=" + CACHE_SECONDS;
        String[] arguments = {SUBTYPE, "-f", "-s", "-o", options, directory.toString()};
        FuseOperations operations = session.operations();
        Pointer fuse = libfuse.fuse_setup(
                arguments.length,
                arguments,
                operations,
                Struct.size(operations),
                new PointerByReference(),
                new IntByReference(),
                null);
        if (fuse == null) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    directory,
                    "libfuse could not mount it",
                    "Check that the folder is yours and that FUSE is allowed here");
        }
        return Backend.startWorkers(() -> () -> {
            try {
                libfuse.fuse_loop(fuse);
            } finally {
                // C holds only the addresses of the callbacks.
                Reference.reachabilityFence(session);
            }
        });
    }
}
