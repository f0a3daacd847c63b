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
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.mount.fuse.JnrBackend;
import dev.pakfs.mount.fuse.KernelBackend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One mount, from checking its folder to the last line of its logs. */
public final class Daemon {
    private final MountOptions options;
    private final MountPoint mountPoint;
    private final Consumer<String> warnings;
    private final ReadFailures readFailures;
    private final MountLogs logs = new MountLogs();
    private final long pid = ProcessHandle.current().pid();
    private final FutureTask<Natives> natives = new FutureTask<>(this::loadNatives);
    private @Nullable LiveLayers layers;
    private @Nullable WritesFolder writes;
    private @Nullable ControlSocket control;
    private Backend.@Nullable Mounted mounted;
    private boolean finished;

    private record Natives(Libc libc, Backend backend) {}

    /** What this process does while the mount is served. It gives the exit status. */
    public interface Work {
        int run(Libc libc, Path root) throws InterruptedException;
    }

    /** Checks the folder, and starts to load native code so that it is ready when the build has been opened. */
    public Daemon(MountOptions options, Consumer<String> warnings) throws PakfsException {
        this.options = options;
        this.warnings = warnings;
        this.readFailures = new ReadFailures(warnings);
        TaskPool.daemon("pakfs-natives", natives).start();
        this.mountPoint = new MountPoint(options.directory());
        if (MountTable.exists()) {
            Fusermount.checkMachine(options.directory());
        }
    }

    /** Gives a mount point that no other run shares, and clears those of runs that were killed. */
    public static Path mountPointForRun() throws PakfsException {
        PrivateFolder folder = PrivateFolder.own().make();
        for (MountTable.Row row : MountTable.rows()) {
            if (row.isOurs()
                    && row.directory().equals(SourceGuard.resolve(folder.mountPoint(row.pid())))
                    && row.isDead()) {
                try {
                    Mounts.clear(row);
                } catch (PakfsException e) {
                    // Another run was quicker.
                }
            }
        }
        return folder.mountPoint(ProcessHandle.current().pid());
    }

    /**
     * Serves until it is unmounted or {@link #stop} is called. {@code ready} runs once reads work.
     *
     * @param launcher the process that waits to hear of that, if we are to go on in the background
     */
    public void serve(MountedView view, OptionalInt launcher, Runnable ready) throws PakfsException {
        serveDuring(view, (libc, root) -> {
            ready.run();
            launcher.ifPresent(waiting -> Background.detach(libc, waiting));
            for (Thread worker : mounted().workers()) {
                worker.join();
            }
            return 0;
        });
    }

    /** Mounts the view, does the work, and then unmounts and closes the view. */
    public int serveDuring(MountedView view, Work work) throws PakfsException {
        int status = 0;
        try {
            // The log to preload is read first, as it may be one of those that are about to be emptied.
            Runnable preload = options.preload() == null ? () -> {} : view.preload(options.preload(), warnings);
            // Outside the lock, as a named pipe blocks here until it has a reader.
            AccessLogs accessLogs = logs.open(options, mountPoint, view);
            view.warmUp(() -> !natives.isDone());
            Natives loaded = awaitNatives();
            if (mount(view, accessLogs, loaded)) {
                preload.run();
                status = work.run(loaded.libc, mountPoint.directory());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
            (layers == null ? view : layers.view()).close();
        }
        if (!logs.failures().isEmpty()) {
            throw PakfsException.all(logs.failures());
        }
        return status;
    }

    /**
     * Detaches the mount if it is still there, and completes the logs. Files that are still open fail once the process
     * ends. Says whether the logs are whole.
     */
    public synchronized boolean stop() {
        if (!finished) {
            finished = true;
            try {
                if (mounted != null && isStillMounted()) {
                    mounted.unmount();
                }
            } catch (PakfsException e) {
                readFailures.accept(e);
            }
            logs.close();
            mountPoint.removeIfMade();
            if (writes != null) {
                writes.close();
            }
            if (control != null) {
                control.finish(
                        logs.failures().stream().map(PakfsException::problem).collect(Collectors.joining("; ")));
            }
        }
        return logs.failures().isEmpty();
    }

    private boolean isStillMounted() throws PakfsException {
        return !MountTable.exists()
                || MountTable.on(mountPoint.directory())
                        .filter(row -> row.isOurs() && row.pid() == pid)
                        .isPresent();
    }

    /** False if a signal has stopped the daemon already. */
    private synchronized boolean mount(MountedView view, AccessLogs accessLogs, Natives loaded) throws PakfsException {
        if (finished) {
            return false;
        }
        PrivateFolder folder = new PrivateFolder(loaded.libc.getuid()).make();
        var viewFiles = new ViewFilesystem(view, view.listeners(accessLogs));
        Filesystem filesystem = viewFiles;
        List<Path> outputs = new ArrayList<>(logs.paths());
        if (view.isAlwaysWritable()) {
            writes = openWrites(view, folder);
            filesystem = new WritableFilesystem(viewFiles, writes);
            outputs.add(writes.root());
        }
        var live = new LiveLayers(view, filesystem, accessLogs, mountPoint, outputs);
        layers = live;
        var identity = new MountStatus.Identity(
                mountPoint.directory().toString(), pid, options.backend().toString(), view.viewName());
        control = new ControlSocket(folder.socket(pid), (command, argument) -> switch (command) {
            case ControlSocket.LAYER -> live.change(argument, mounted());
            case ControlSocket.STACK_TRACES -> readFailures.stackTraces();
            default -> MountStatus.of(identity, live.view(), viewFiles, readFailures, logs);
        });
        mountPoint.make();
        boolean readAhead = view.allowsReadAhead(accessLogs);
        var settings = new Backend.Settings(
                MountTable.label(pid), options.allowOther(), view.isRemote(), readAhead, readFailures);
        mounted = loaded.backend.mount(filesystem, mountPoint.directory(), settings);
        logs.start();
        return true;
    }

    private synchronized Backend.Mounted mounted() {
        return requireNonNull(mounted);
    }

    private WritesFolder openWrites(MountedView view, PrivateFolder folder) throws PakfsException {
        if (options.writes() == null) {
            return new WritesFolder(folder.writes(pid), true);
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

    private Natives loadNatives() throws PakfsException {
        Libc libc = Libc.load();
        return new Natives(
                libc,
                switch (options.backend()) {
                    case KERNEL -> new KernelBackend(libc, options.poll());
                    case JNR -> new JnrBackend(libc);
                });
    }

    private Natives awaitNatives() throws PakfsException, InterruptedException {
        try {
            return natives.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof PakfsException ours) {
                throw ours;
            }
            String problem = "cannot mount, as native code does not load (" + e.getCause() + ")";
            throw PakfsException.output(
                            options.directory(), problem, "Check that programs may run from the temporary folder")
                    .causedBy(e.getCause());
        }
    }
}
