package dev.pakfs.mount.daemon;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.mount.platform.PrivateFolder;
import dev.pakfs.vfs.io.DistinctWarnings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One mount, from checking its folder to the last line of its logs. */
public final class Daemon implements AutoCloseable {
    private final Platform platform = Platform.current();
    private final MountOptions options;
    private final MountPoint mountPoint;
    private final MountEntry own;
    private final Consumer<String> warnings;
    private final Consumer<PakfsException> errors;
    private final ReadFailures readFailures;
    private final MountLogs logs = new MountLogs(platform);
    private final CompletableFuture<Backend> backend;
    private final DistinctWarnings shortcomings;
    private @Nullable LiveLayers layers;
    private @Nullable WritesFolder writes;
    private @Nullable ControlSocket control;
    private Backend.@Nullable Mounted mounted;
    private volatile boolean detached;
    private boolean finished;

    /** What this process does while the mount is served. It gives the exit status. */
    public interface Work {
        int run(Path root) throws InterruptedException;
    }

    /**
     * Claims the mount point, and starts to load native code so that it is ready when the build has been opened.
     *
     * @param errors hears of each log that is incomplete, when the mount ends
     */
    public Daemon(MountOptions options, Consumer<String> warnings, Consumer<PakfsException> errors)
            throws PakfsException {
        if (!platform.backends().contains(options.backend())) {
            throw PakfsException.usage(
                    "--backend", options.backend() + " does not work on this system", "Leave the option out");
        }
        this.options = options;
        this.warnings = warnings;
        this.errors = errors;
        readFailures = new ReadFailures(warnings);
        shortcomings = new DistinctWarnings(warnings);
        backend = TaskPool.startAlone("pakfs-natives", () -> platform.loadBackend(options.backend(), options.poll()));
        platform.checkCanMount(options.directory());
        PrivateFolder folder = platform.privateFolder().make();
        mountPoint = new MountPoint(platform, folder, options.directory());
        own = new MountEntry(mountPoint.directory(), ProcessHandle.current().pid(), folder);
    }

    /**
     * Serves until it is unmounted or {@link #stop} is called. {@code ready} hears the mount point once reads work.
     *
     * @param launcher the process that waits for that, if we are to go on in the background
     */
    public void serve(MountedView view, OptionalInt launcher, Consumer<Path> ready) throws PakfsException {
        serveDuring(view, root -> {
            ready.accept(root);
            launcher.ifPresent(platform::detach);
            detached = launcher.isPresent();
            for (Thread worker : mounted().workers()) {
                worker.join();
            }
            return 0;
        });
    }

    /** Mounts the view, does the work, and then unmounts and closes the view. */
    public int serveDuring(MountedView view, Work work) throws PakfsException {
        try {
            // The log to preload is read first, as it may be one of those that are about to be emptied.
            Runnable preload = options.preload() == null ? () -> {} : view.preload(options.preload(), warnings);
            // Outside the lock, as a named pipe waits here for its reader.
            AccessLogs accessLogs = logs.open(options, mountPoint, view);
            Optional<WarmUpSchedule> warmUp = view.warmUp().map(WarmUpSchedule::of);
            warmUp.ifPresent(schedule -> schedule.runBeforeMounting(() -> !backend.isDone()));
            var viewFiles = new ViewFilesystem(view, view.listeners(accessLogs));
            if (mount(view, viewFiles, accessLogs, awaitBackend())) {
                warmUp.ifPresent(schedule -> schedule.finishWhileIdle(viewFiles::takeWasUsed));
                preload.run();
                return work.run(mountPoint.directory());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
            (layers == null ? view : layers.view()).close();
        }
        return 0;
    }

    private Backend awaitBackend() throws PakfsException {
        try {
            return TaskPool.await(backend);
        } catch (RuntimeException | LinkageError e) {
            String problem = "cannot mount, as native code does not load (" + e + ")";
            throw PakfsException.output(
                            options.directory(), problem, "Check that programs may run from the temporary folder")
                    .causedBy(e);
        }
    }

    /** False if a signal has stopped the daemon already. */
    private synchronized boolean mount(
            MountedView view, ViewFilesystem viewFiles, AccessLogs accessLogs, Backend loaded) throws PakfsException {
        if (finished) {
            return false;
        }
        Filesystem filesystem = viewFiles;
        List<Path> outputs = new ArrayList<>(logs.paths());
        if (view.isAlwaysWritable() || options.writes() != null) {
            writes = openWrites(view);
            filesystem = new WritableFilesystem(viewFiles, writes, warnings);
            outputs.add(writes.root());
        }
        var live = new LiveLayers(view, filesystem, accessLogs, mountPoint, outputs);
        layers = live;
        Filesystem served = filesystem;
        var identity = new MountStatus.Identity(
                own.directory().toString(), own.pid(), options.backend().toString(), view.viewName());
        control = new ControlSocket(platform, own, (command, argument) -> switch (command) {
            case ControlSocket.LAYER -> live.change(argument, mounted());
            case ControlSocket.STACK_TRACES -> readFailures.stackTraces();
            case ControlSocket.STOP -> startStopping(Boolean.parseBoolean(argument), served);
            default -> MountStatus.of(identity, live.view(), viewFiles, readFailures, logs, shortcomings.passedOn());
        });
        mountPoint.prepare();
        // The label puts our process id where anyone who sees the mount can find it.
        String label = Backend.SUBTYPE + ":" + own.pid();
        var settings = new Backend.Settings(
                label,
                options.allowOther(),
                view.isRemote(),
                view.allowsReadAhead(accessLogs),
                options.passthrough(),
                shortcomings,
                readFailures);
        mounted = loaded.mount(filesystem, platform.forDriver(own.directory()), settings);
        mountPoint.awaitMounted(own, mounted.workers());
        logs.start();
        mountPoint.release();
        return true;
    }

    private synchronized Backend.Mounted mounted() {
        return requireNonNull(mounted);
    }

    private WritesFolder openWrites(MountedView view) throws PakfsException {
        if (options.writes() == null) {
            return new WritesFolder(own.folder().writes(own.pid()), true);
        }
        Path kept = SourceGuard.resolve(options.writes());
        view.checkOutput(kept);
        mountPoint.checkApart(kept);
        for (Path log : logs.paths()) {
            if (log.startsWith(kept)) {
                throw PakfsException.output(log, "it lies in the folder of --writes", "Choose another place");
            }
        }
        return new WritesFolder(kept, false);
    }

    /** Stops on another thread, since stopping waits for the control socket's clients. */
    private boolean startStopping(boolean force, Filesystem files) throws PakfsException {
        if (!force && files.hasOpenFiles()) {
            throw PakfsException.output(own.directory(), "it is in use", "Close what is open in it, or pass --force");
        }
        TaskPool.daemon("pakfs-stop", this::stop).start();
        return true;
    }

    /** As {@link #stop}, but a log's reader that is slow gets only as long as one that has stalled. */
    public void abort() {
        logs.hurry();
        stop();
    }

    /** Detaches the mount if it is still there, and completes the logs. Open files fail once the process ends. */
    public synchronized void stop() {
        if (finished) {
            return;
        }
        finished = true;
        try {
            if (mounted != null) {
                platform.unmountOwn(own, mounted);
            }
        } catch (PakfsException e) {
            readFailures.accept(e);
        }
        logs.close();
        mountPoint.restore();
        if (writes != null) {
            writes.close();
        }
        List<String> failures = logs.failures().stream()
                .map(failure -> failure.subject() + ": " + failure.problem())
                .toList();
        boolean heard = control != null && control.finish(failures);
        if (detached && !heard && !failures.isEmpty()) {
            LostLogs.leave(own, failures);
        }
        logs.failures().forEach(errors);
    }

    /** Whether every line has been written. Ask once it has stopped. */
    public boolean areLogsWhole() {
        return logs.failures().isEmpty();
    }

    @Override
    public void close() {
        stop();
    }
}
