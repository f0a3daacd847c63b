package dev.pakfs.mount;

import dev.pakfs.asset.Prefetcher;
import dev.pakfs.game.Build;
import dev.pakfs.game.OpenOrder;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Filesystem;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.mount.fuse.JnrBackend;
import dev.pakfs.mount.fuse.KernelBackend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.AccessListener;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.List;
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
    private final Problems problems;
    private final Logs logs = new Logs();
    private final long pid = ProcessHandle.current().pid();
    private final FutureTask<Natives> natives = new FutureTask<>(this::loadNatives);

    private @Nullable ControlSocket control;
    private boolean finished;

    private record Natives(Libc libc, Backend backend) {}

    /** Checks the folder, and starts to load native code so that it is ready when the build has been opened. */
    public Daemon(MountOptions options, Consumer<String> warnings) throws PakfsException {
        this.options = options;
        this.warnings = warnings;
        this.problems = new Problems(warnings);
        Thread loader = new Thread(natives, "pakfs-natives");
        loader.setDaemon(true);
        loader.start();
        this.mountPoint = new MountPoint(options.directory());
        Fusermount.checkMachine(options.directory());
    }

    /** Serves the build until it is unmounted or {@link #stop} is called. {@code ready} runs once reads work. */
    public void serve(Build build, Runnable ready) throws PakfsException {
        try (Prefetcher prefetcher = build.prefetcher(options.prefetch())) {
            // Read before the logs are emptied, as it may be one of them.
            List<Integer> recorded = options.preload() == null
                    ? List.of()
                    : OpenOrder.read(options.preload(), build.packages(), warnings)
                            .files();
            // Outside the lock, as a named pipe blocks here until it has a reader.
            logs.open(options, mountPoint, build);
            build.warmUp(() -> !natives.isDone());
            Natives loaded = awaitNatives();
            List<Thread> workers = mount(build, prefetcher, loaded);
            if (!recorded.isEmpty()) {
                prefetcher.preload(recorded);
            }
            ready.run();
            options.launcher().ifPresent(launcher -> Background.detach(loaded.libc, launcher));
            for (Thread worker : workers) {
                worker.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
        }
        if (!logs.failures().isEmpty()) {
            throw PakfsException.all(logs.failures());
        }
    }

    /**
     * Detaches the mount if it is still there, and completes the logs. Files that are still open fail once the process
     * ends. Says whether the logs are whole.
     */
    public synchronized boolean stop() {
        if (!finished) {
            finished = true;
            try {
                if (MountTable.on(mountPoint.directory())
                        .filter(row -> row.isOurs() && row.pid() == pid)
                        .isPresent()) {
                    Fusermount.unmount(mountPoint.directory(), true);
                }
            } catch (PakfsException e) {
                problems.accept(String.valueOf(e.getMessage()));
            }
            logs.close();
            mountPoint.removeIfMade();
            if (control != null) {
                control.finish(
                        logs.failures().stream().map(PakfsException::problem).collect(Collectors.joining("; ")));
            }
        }
        return logs.failures().isEmpty();
    }

    private synchronized List<Thread> mount(Build build, Prefetcher prefetcher, Natives loaded) throws PakfsException {
        if (finished) {
            return List.of();
        }

        List<AccessListener> listeners = new ArrayList<>(logs.listeners());
        listeners.add(prefetcher);
        var filesystem = new Filesystem(build.tree(), listeners, problems);
        var described = new Status(mountPoint.directory(), options, build, filesystem, prefetcher, problems, logs);
        control = new ControlSocket(
                loaded.libc.getuid(), pid, () -> described.toJson().toString());
        mountPoint.make();
        List<Thread> workers = loaded.backend.mount(filesystem, mountPoint.directory(), MountTable.label(pid));
        logs.start();
        return workers;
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
