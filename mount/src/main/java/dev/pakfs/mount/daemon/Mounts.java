package dev.pakfs.mount.daemon;

import com.google.gson.Gson;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.mount.platform.PrivateFolder;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** The pakfs mounts of this machine, as another process sees them. Nothing here loads FUSE, or waits without a limit. */
public final class Mounts {
    private static final long TERMINATE_AFTER_MILLIS = 500;

    private final Platform platform = Platform.current();

    /** One mount. It is not alive if its daemon was killed. One that is stopped is alive, but answers nobody. */
    public record Summary(String directory, long pid, boolean alive, boolean stopped) {}

    /** {@code warnings} hears of logs that mounts have lost since the last call. */
    public List<Summary> list(Consumer<String> warnings) throws PakfsException {
        LostLogs.report(platform.privateFolder(), warnings);
        List<MountEntry> mounts = platform.mounts();
        // A thread for each, so that the waits for stalled mounts do not add up.
        return TaskPool.map(mounts, Math.max(1, mounts.size()), mount -> {
            MountEntry.State state = platform.state(mount);
            return new Summary(
                    mount.directory().toString(),
                    mount.pid(),
                    state != MountEntry.State.DEAD,
                    state == MountEntry.State.STOPPED);
        });
    }

    public MountStatus status(String directory) throws PakfsException {
        return ControlRequest.ask(platform, find(directory), ControlSocket.STATUS, MountStatus.class);
    }

    /** The stacks of the reads that failed most recently. */
    public String stackTraces(String directory) throws PakfsException {
        return ControlRequest.ask(platform, find(directory), ControlSocket.STACK_TRACES, String.class);
    }

    /** Returns once every reader sees the change. */
    public void change(String directory, LayerChange change, Consumer<String> warnings) throws PakfsException {
        MountEntry mount = find(directory);
        // The daemon needs the id of the thread that refreshes the stale paths, and that thread must be one we can
        // abandon.
        var client = new TaskPool("pakfs-layer", 1);
        var applied = new CompletableFuture<LayerChange.Applied>();
        CompletableFuture<Boolean> refreshed = client.start(() -> {
            checkApart(mount, change);

            String command = ControlSocket.LAYER + " " + platform.threadId() + " " + new Gson().toJson(change);
            applied.complete(ControlRequest.ask(platform, mount, command, LayerChange.Applied.class));
            // A statfs always reaches the daemon, which answers ESTALE, and so the kernel looks the name up again.
            applied.join()
                    .stale()
                    .forEach(path -> mount.directory().resolve(path).toFile().getTotalSpace());
            return true;
        });
        CompletableFuture.anyOf(applied, refreshed)
                .exceptionally(failure -> true)
                .join();
        if (!TaskPool.await(refreshed.completeOnTimeout(false, BoundedWait.STALL.toSeconds(), TimeUnit.SECONDS))) {
            throw ControlRequest.stalled(mount);
        }
        applied.join().warnings().forEach(warnings);
    }

    /** The daemon must not wait on its own mount. */
    private static void checkApart(MountEntry mount, LayerChange change) throws PakfsException {
        Source source = Source.parse(change.source());
        if (change.add() && source.url() == null) {
            Path place = SourceGuard.resolve(source.path());
            if (place.startsWith(mount.directory()) || mount.directory().startsWith(place)) {
                throw PakfsException.usage(
                        source, "it lies in the mount, or the mount in it", "Name a source elsewhere");
            }
        }
    }

    /** Returns once the logs are complete. With {@code force}, files that are still open start to fail. */
    public void unmount(String directory, boolean force, Consumer<String> warnings) throws PakfsException {
        MountEntry mount = find(directory);
        MountEntry.State state = platform.state(mount);
        if (state == MountEntry.State.DEAD) {
            clearIfDead(platform, mount);
            return;
        } else if (state == MountEntry.State.STOPPED) {
            if (!force) {
                throw ControlRequest.stopped(mount);
            }
            platform.resume(mount);
        }
        ControlRequest end;
        try {
            end = new ControlRequest(platform, mount, ControlSocket.WAIT);
        } catch (IOException | TimeoutException e) {
            if (!force && (e instanceof TimeoutException || !platform.unmountsFromOutside())) {
                throw ControlRequest.stalled(mount).causedBy(e);
            }
            platform.unmount(mount, force);
            warnings.accept(directory + ": it is unmounted, but its process, " + mount.pid()
                    + ", does not answer. Any log of it may be incomplete.");
            return;
        }
        List<String> logFailures = unmountAndAwait(mount, force, end);
        if (!logFailures.isEmpty()) {
            throw PakfsException.output(
                    directory,
                    "it is unmounted, but a log is incomplete: " + String.join("; ", logFailures),
                    "Record the run again");
        }
    }

    private List<String> unmountAndAwait(MountEntry mount, boolean force, ControlRequest end) throws PakfsException {
        Future<?> terminate = CompletableFuture.completedFuture(null);
        try (end) {
            if (platform.unmountsFromOutside()) {
                platform.unmount(mount, force);
                // Open files or a bind mount would keep the daemon alive. Its answer proves that the id is its own.
                terminate = CompletableFuture.runAsync(
                        () -> ProcessHandle.of(mount.pid()).ifPresent(ProcessHandle::destroy),
                        CompletableFuture.delayedExecutor(TERMINATE_AFTER_MILLIS, TimeUnit.MILLISECONDS));
            } else {
                ControlRequest.ask(platform, mount, ControlSocket.STOP + " " + force, Boolean.class);
            }
            return end.logFailures();
        } catch (PakfsException e) {
            throw e;
        } catch (IOException | TimeoutException e) {
            String problem = "it is unmounted, but its process, " + mount.pid() + ", has died or stalled";
            throw PakfsException.output(mount.directory(), problem, "Take any log of it as incomplete")
                    .causedBy(e);
        } finally {
            terminate.cancel(false);
        }
    }

    /** Gives a mount point for a run that no other run shares, and clears those of runs that were killed. */
    public String mountPointForRun() throws PakfsException {
        PrivateFolder folder = platform.privateFolder().make();
        Path realFolder = SourceGuard.resolve(folder.path());
        List<MountEntry> runs = platform.mounts().stream()
                .filter(mount -> mount.directory()
                        .equals(realFolder.resolve(
                                folder.mountPoint(mount.pid()).getFileName())))
                .toList();
        TaskPool.forEach(runs.size(), Math.max(1, runs.size()), index -> {
            try {
                if (platform.state(runs.get(index)) == MountEntry.State.DEAD) {
                    clear(platform, runs.get(index));
                }
            } catch (PakfsException e) {
                // Another run was quicker.
            }
        });
        return folder.mountPoint(ProcessHandle.current().pid()).toString();
    }

    /** Under the lock, since a new mount may be replacing the dead one just now. */
    private static void clearIfDead(Platform platform, MountEntry dead) throws PakfsException {
        var lock = new MountLock(platform.privateFolder().make(), dead.directory());
        try {
            if (!lock.acquire()) {
                throw PakfsException.output(dead.directory(), "another pakfs is mounting there", "Wait for it");
            } else if (on(platform, dead.directory()).equals(Optional.of(dead))) {
                clear(platform, dead);
            }
        } finally {
            lock.release();
        }
    }

    static void clear(Platform platform, MountEntry dead) throws PakfsException {
        platform.unmount(dead, true);
        dead.folder().clear(dead.pid());
        if (platform.mounts().contains(dead)) {
            throw PakfsException.output(dead.directory(), "its dead mount cannot be cleared", "Choose another folder");
        }
    }

    /** The topmost mount on a resolved path. */
    static Optional<MountEntry> on(Platform platform, Path directory) throws PakfsException {
        return platform.mounts().stream()
                .filter(mount -> mount.directory().equals(directory))
                .reduce((lower, upper) -> upper);
    }

    private MountEntry find(String directory) throws PakfsException {
        return on(platform, platform.resolveMountPoint(directory))
                .orElseThrow(() -> new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        directory,
                        "no build is mounted there",
                        "List the mounts with pakfs status"));
    }
}
