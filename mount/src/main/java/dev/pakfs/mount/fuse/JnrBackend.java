package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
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
import ru.serce.jnrfuse.FuseException;
import ru.serce.jnrfuse.struct.FuseOperations;
import ru.serce.jnrfuse.utils.WinPathUtils;

/**
 * Serves through libfuse 2 by way of jnr-fuse: slower than the kernel back end, but the interface that macFUSE and
 * WinFsp offer too, and it makes no call that only Linux has. Our own threads run libfuse's loop, because its pool keeps
 * making threads, and each must be attached to the JVM anew.
 */
public final class JnrBackend implements Backend {
    private static final Platform.OS SYSTEM = Platform.getNativePlatform().getOS();
    /** WinFsp takes this for the user who mounts. */
    private static final int CURRENT_USER = -1;

    private final Libc libc;
    private final Libfuse libfuse;

    /** The parts of {@code fuse_main}, called one by one so that nothing is freed under a worker. */
    public interface Libfuse {
        @Nullable
        Pointer fuse_mount(long directory, long arguments);

        @Nullable
        Pointer fuse_new(
                Pointer channel, long arguments, FuseOperations operations, @size_t long size, @Nullable Pointer data);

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

        void fuse_exit(Pointer fuse);

        void fuse_unmount(long directory, @Nullable Pointer channel);

        Pointer fuse_get_context();
    }

    public JnrBackend(Libc libc) throws PakfsException {
        this(
                libc,
                switch (SYSTEM) {
                    case LINUX -> "libfuse.so.2";
                    case WINDOWS -> winFsp();
                    default -> "fuse";
                });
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

    private static String winFsp() throws PakfsException {
        try {
            return WinPathUtils.getWinFspPath();
        } catch (FuseException e) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    "WinFsp",
                    "mounting on Windows needs it, and it is missing",
                    "Install it, or use pakfs under WSL 2");
        }
    }

    @Override
    public Mounted mount(Filesystem filesystem, Path directory, Settings settings) throws PakfsException {
        boolean windows = SYSTEM == Platform.OS.WINDOWS;
        var callbacks = new JnrCallbacks(
                filesystem,
                settings.problems(),
                windows ? CURRENT_USER : libc.getuid(),
                windows ? CURRENT_USER : libc.getgid());
        new JnrSession(filesystem, callbacks, libfuse).register();
        if (filesystem instanceof WritableFilesystem writable) {
            new JnrWrites(writable, callbacks).register();
        }
        Pointer fuse = start(directory, options(filesystem, settings), callbacks.operations());
        // WinFsp's loop has its own workers.
        List<Thread> workers = Backend.startWorkers(windows ? 1 : settings.workers(), () -> {
            try {
                libfuse.fuse_loop(fuse);
            } finally {
                // C holds only the addresses of the callbacks.
                Reference.reachabilityFence(callbacks);
            }
        });
        return new Mounted() {
            @Override
            public List<Thread> workers() {
                return workers;
            }

            @Override
            public void unmount() {
                try (var memory = new NativeMemory()) {
                    if (windows) {
                        libfuse.fuse_exit(fuse);
                    } else {
                        libfuse.fuse_unmount(memory.string(directory.toString()), null);
                    }
                }
            }

            @Override
            public boolean canChange() {
                return false;
            }

            @Override
            public List<String> change(TaskPool.Task<StaleNodes> change, int thread) {
                throw new UnsupportedOperationException("libfuse 2 cannot tell the kernel of a change");
            }
        };
    }

    /** libfuse gives each spelling of a name a node of its own, so nothing that may change is cached. */
    private static String options(Filesystem filesystem, Settings settings) {
        int seconds = filesystem instanceof WritableFilesystem ? 0 : CACHE_SECONDS;
        return settings.options(filesystem) + ",use_ino,entry_timeout=" + seconds + ",attr_timeout=" + seconds
                + ",negative_timeout=" + seconds + (settings.readAhead() ? "" : ",max_readahead=0")
                + switch (SYSTEM) {
                    case LINUX -> ",subtype=" + SUBTYPE + ",max_background=64,big_writes";
                    case WINDOWS -> ",uid=-1,gid=-1";
                    default -> "";
                };
    }

    /** WinFsp lacks {@code fuse_setup}. Its two steps will not do for libfuse, whose first {@code fuse_new} is found by that name. */
    private Pointer start(Path directory, String options, FuseOperations operations) throws PakfsException {
        Pointer fuse;
        if (SYSTEM == Platform.OS.WINDOWS) {
            try (var memory = new NativeMemory()) {
                long arguments = memory.struct(3, memory.strings(List.of(SUBTYPE, "-o", options)), 0);
                Pointer channel = libfuse.fuse_mount(memory.string(directory.toString()), arguments);
                fuse = channel == null
                        ? null
                        : libfuse.fuse_new(channel, arguments, operations, Struct.size(operations), null);
            }
        } else {
            String[] words = {SUBTYPE, "-f", "-s", "-o", options, directory.toString()};
            fuse = libfuse.fuse_setup(
                    words.length,
                    words,
                    operations,
                    Struct.size(operations),
                    new PointerByReference(),
                    new IntByReference(),
                    null);
        }
        if (fuse != null) {
            return fuse;
        }
        throw new PakfsException(
                PakfsException.Kind.OUTPUT,
                directory,
                "libfuse could not mount it",
                "Check that the folder is yours and that FUSE is allowed here");
    }
}
