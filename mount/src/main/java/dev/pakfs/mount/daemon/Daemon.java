package dev.pakfs.mount.daemon;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.view.BuildView;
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
import dev.pakfs.mount.run.ClientProcess;
import dev.pakfs.vfs.io.PakfsException;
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
    private final ReadFailures problems;
    private final MountLogs logs = new MountLogs();
    private final long pid = ProcessHandle.current().pid();
    private final FutureTask<Natives> natives = new FutureTask<>(this::loadNatives);
    private @Nullable LiveLayers layers;
    private @Nullable WritesFolder writes;
    private @Nullable ControlSocket control;
    private Backend.@Nullable Mounted mounted;
    private boolean finished;

    private record Natives(Libc libc, Backend backend) {}

    /** What is done while the mount works. */
    private interface Work {
        int run(Libc libc, List<Thread> workers) throws PakfsException, InterruptedException;
    }

    /** Checks the folder, and starts to load native code so that it is ready when the build has been opened. */
    public Daemon(MountOptions options, Consumer<String> warnings) throws PakfsException {
        this.options = options;
        this.warnings = warnings;
        this.problems = new ReadFailures(warnings);
        Thread loader = new Thread(natives, "pakfs-natives");
        loader.setDaemon(true);
        loader.start();
        this.mountPoint = new MountPoint(options.directory());
        if (MountTable.exists()) {
            Fusermount.checkMachine(options.directory());
        }
    }

    /** A place for the mount of a run, which no other run shares. It clears those of runs that were killed. */
    public static Path placeForRun() throws PakfsException {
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
    public void serve(MountedView served, OptionalInt launcher, Runnable ready) throws PakfsException {
        during(served, (libc, workers) -> {
            ready.run();
            launcher.ifPresent(waiting -> Background.detach(libc, waiting));
            for (Thread worker : workers) {
                worker.join();
            }
            return 0;
        });
    }

    /** Serves for as long as a command and all that it starts are running, and gives its exit status. */
    public int run(MountedView served, List<String> command, Consumer<String> errors) throws PakfsException {
        return during(served, (libc, workers) -> new ClientProcess(libc, errors).run(command, mountPoint.directory()));
    }

    private int during(MountedView served, Work work) throws PakfsException {
        int status = 0;
        try {
            // Read before the logs are emptied, as it may be one of them.
            Runnable preload = options.preload() == null ? () -> {} : served.preload(options.preload(), warnings);
            // Outside the lock, as a named pipe blocks here until it has a reader.
            AccessLogs recorder = logs.open(options, mountPoint, served);
            served.warmUp(() -> !natives.isDone());
            Natives loaded = awaitNatives();
            List<Thread> workers = mount(served, recorder, loaded);
            if (!workers.isEmpty()) {
                preload.run();
                status = work.run(loaded.libc, workers);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
            (layers == null ? served : layers.served()).close();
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
                problems.accept(String.valueOf(e.getMessage()));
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

    private synchronized List<Thread> mount(MountedView served, AccessLogs recorder, Natives loaded)
            throws PakfsException {
        if (finished) {
            return List.of();
        }
        PrivateFolder folder = new PrivateFolder(loaded.libc.getuid()).make();
        var view = new ViewFilesystem(served, served.listeners(recorder));
        Filesystem filesystem = view;
        List<Path> outputs = new ArrayList<>(logs.paths());
        if (served instanceof BuildView) {
            writes = openWrites(served, folder);
            filesystem = new WritableFilesystem(view, writes);
            outputs.add(writes.root());
        }
        var live = new LiveLayers(served, filesystem, recorder, mountPoint, outputs);
        layers = live;
        var status = new MountStatus(mountPoint.directory(), options, live, view, problems, logs);
        control = new ControlSocket(
                folder.socket(pid),
                () -> status.toJson().toString(),
                (thread, line) -> live.change(LayerChange.parse(line), thread, mounted()));
        mountPoint.make();
        // A page fault in a mapped container would bring in its neighbours, and so add them to the log.
        boolean readAhead = !(served instanceof BuildView build && recorder.isOn() && !build.isUnpacked());
        var settings = new Backend.Settings(
                MountTable.label(pid), options.allowOther(), served.isRemote(), readAhead, problems);
        mounted = loaded.backend.mount(filesystem, mountPoint.directory(), settings);
        logs.start();
        return mounted.workers();
    }

    private synchronized Backend.Mounted mounted() {
        return requireNonNull(mounted);
    }

    private WritesFolder openWrites(MountedView served, PrivateFolder folder) throws PakfsException {
        if (options.writes() == null) {
            return new WritesFolder(folder.writes(pid), true);
        }
        Path kept = SourceGuard.resolve(options.writes());
        served.checkOutput(kept);
        mountPoint.checkApart(kept);
        for (Path log : logs.paths()) {
            if (log.startsWith(kept)) {
                throw new PakfsException(
                        PakfsException.Kind.OUTPUT, log, "it lies in the folder of --writes", "Choose another place");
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
            throw e.getCause() instanceof PakfsException worded
                    ? worded
                    : new PakfsException(
                            PakfsException.Kind.OUTPUT,
                            options.directory(),
                            "cannot mount, as native code does not load (" + e.getCause() + ")",
                            "Check that programs may run from the temporary folder");
        }
    }
}
