package dev.pakfs.mount.jnr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.NativeMemory;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.byref.IntByReference;
import jnr.ffi.byref.PointerByReference;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FuseOperations;

/**
 * Serves through libfuse 2 by way of jnr-fuse: slower than the kernel back end, but the interface that macFUSE and
 * WinFsp offer too. Our own threads run libfuse's loop, because its pool keeps making threads, and each must be attached
 * to the JVM anew.
 */
public final class JnrBackend implements Backend {
    // WinFsp's notifications, of a file's content and of a folder's listing.
    private static final int NOTIFY_UTIME = 0x40;
    private static final int NOTIFY_TRUNCATE = 0x100;

    private final FuseLibrary library;
    private final String path;
    private final Libfuse libfuse;

    public JnrBackend(FuseLibrary library) throws PakfsException {
        this.library = library;
        this.path = library.locate();
        this.libfuse = Libfuse.load(path);
    }

    @Override
    public Mounted mount(Filesystem filesystem, Path directory, Settings settings) throws PakfsException {
        if (settings.passthrough()) {
            settings.doWithoutPassthrough(
                    "only the kernel back end, on Linux, has it. Use that, or leave the option out");
        }
        if (library != FuseLibrary.LIBFUSE || !(filesystem instanceof WritableFilesystem writable)) {
            return mountByPath(filesystem, directory, settings);
        }
        var session = new JnrNodeSession(writable, path, new JnrStructs(library), settings);
        try (var memory = new NativeMemory()) {
            long arguments = arguments(memory, options(filesystem, settings));
            Pointer channel = started(libfuse.fuse_mount(memory.string(directory.toString()), arguments), directory);
            Pointer loop = started(session.start(channel, arguments), directory);
            return new Mount(directory, loop, Backend.startWorkers(settings.workers(), () -> session.loop(loop)));
        }
    }

    /** Mounts through the interface whose callbacks name each file by its path, which all the libraries have. */
    Mounted mountByPath(Filesystem filesystem, Path directory, Settings settings) throws PakfsException {
        var callbacks = new JnrCallbacks(filesystem, library, settings.problems());
        new JnrSession(filesystem, callbacks, libfuse, settings).register();
        if (filesystem instanceof WritableFilesystem writable) {
            new JnrWrites(writable, callbacks).register();
        }
        // libfuse gives each spelling of a path a node of its own, so nothing that may change is cached.
        int seconds = filesystem instanceof WritableFilesystem ? 0 : CACHE_SECONDS;
        // WinFsp would take attr_timeout for its own FileInfoTimeout.
        String caching = library == FuseLibrary.WINFSP
                ? ""
                : ",entry_timeout=" + seconds + ",attr_timeout=" + seconds + ",negative_timeout=" + seconds;
        Pointer fuse = started(
                start(directory, options(filesystem, settings) + ",use_ino" + caching, callbacks.operations()),
                directory);
        // WinFsp has workers of its own, and only under fuse_loop_mt do they serve more than one request at a time.
        boolean ownWorkers = library == FuseLibrary.WINFSP;
        return new Mount(directory, fuse, Backend.startWorkers(ownWorkers ? 1 : settings.workers(), () -> {
            try {
                int unused = ownWorkers ? libfuse.fuse_loop_mt(fuse) : libfuse.fuse_loop(fuse);
            } finally {
                // C holds only the addresses of the callbacks.
                Reference.reachabilityFence(callbacks);
            }
        }));
    }

    private String options(Filesystem filesystem, Settings settings) {
        return settings.options(filesystem)
                + (settings.readAhead() ? "" : ",max_readahead=" + LEAST_READ_AHEAD)
                + library.options();
    }

    /** WinFsp lacks {@code fuse_setup}. Its two steps will not do for libfuse, where the name {@code fuse_new} finds an old version. */
    private @Nullable Pointer start(Path directory, String options, FuseOperations operations) {
        if (library != FuseLibrary.WINFSP) {
            String[] words = {SUBTYPE, "-f", "-s", "-o", options, directory.toString()};
            return libfuse.fuse_setup(
                    words.length,
                    words,
                    operations,
                    Struct.size(operations),
                    new PointerByReference(),
                    new IntByReference(),
                    null);
        }
        try (var memory = new NativeMemory()) {
            long arguments = arguments(memory, options);
            Pointer channel = libfuse.fuse_mount(memory.string(directory.toString()), arguments);
            return channel == null
                    ? null
                    : libfuse.fuse_new(channel, arguments, operations, Struct.size(operations), null);
        }
    }

    /** A {@code fuse_args}. */
    private static long arguments(NativeMemory memory, String options) {
        return memory.struct(3, memory.strings(List.of(SUBTYPE, "-o", options)), 0);
    }

    private static Pointer started(@Nullable Pointer result, Path directory) throws PakfsException {
        if (result == null) {
            throw PakfsException.output(
                    directory,
                    "libfuse could not mount it",
                    "Check that the folder is yours and that FUSE is allowed here");
        }
        return result;
    }

    private final class Mount implements Mounted {
        private final Path directory;
        private final Pointer fuse;
        private final List<Thread> workers;

        Mount(Path directory, Pointer fuse, List<Thread> workers) {
            this.directory = directory;
            this.fuse = fuse;
            this.workers = workers;
        }

        @Override
        public List<Thread> workers() {
            return workers;
        }

        @Override
        public void unmount() {
            try (var memory = new NativeMemory()) {
                if (library == FuseLibrary.WINFSP) {
                    libfuse.fuse_exit(fuse);
                } else {
                    libfuse.fuse_unmount(memory.string(directory.toString()), null);
                }
            }
        }

        /** Only WinFsp can be told of a change by path. */
        @Override
        public boolean canChange() {
            return library == FuseLibrary.WINFSP;
        }

        @Override
        public List<String> change(TaskPool.Task<StaleNodes> change, int thread) throws PakfsException {
            StaleNodes stale = change.run();
            stale.nodes().forEach(node -> notify(stale.paths().apply(node), NOTIFY_TRUNCATE | NOTIFY_UTIME));
            stale.folders().forEach(folder -> notify(stale.paths().apply(folder), NOTIFY_UTIME));
            return List.of();
        }

        private void notify(String changed, int actions) {
            libfuse.fuse_notify(fuse, ("/" + changed + "\0").getBytes(UTF_8), actions);
        }
    }
}
