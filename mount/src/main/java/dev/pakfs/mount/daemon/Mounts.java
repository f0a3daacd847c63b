package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pakfs mounts of this machine, as another process sees them. Nothing here loads FUSE. */
public final class Mounts {
    private static final long TERMINATE_AFTER_MILLIS = 500;

    private Mounts() {}

    /** One mount. It is dead if its daemon was killed. */
    public record Summary(String directory, long pid, boolean alive) {}

    public static List<Summary> list() throws PakfsException {
        return MountTable.rows().stream()
                .filter(MountTable.Row::isOurs)
                .map(row -> new Summary(row.directory().toString(), row.pid(), !row.isDead()))
                .toList();
    }

    public static MountStatus status(Path directory) throws PakfsException {
        return ask(directory, ControlSocket.STATUS, MountStatus.class);
    }

    /** The stacks of the reads that failed most recently. */
    public static String stackTraces(Path directory) throws PakfsException {
        return ask(directory, ControlSocket.STACK_TRACES, String.class);
    }

    /** Returns once every reader sees the change. */
    public static void change(Path directory, LayerChange change, Consumer<String> warnings) throws PakfsException {
        MountTable.Row mount = find(directory);
        Source source = Source.parse(change.source());
        if (change.add() && source.url() == null) {
            // The daemon must not wait on its own mount.
            Path place = SourceGuard.resolve(source.path());
            if (place.startsWith(mount.directory()) || mount.directory().startsWith(place)) {
                throw PakfsException.usage(
                        source, "it lies in the mount, or the mount in it", "Name a source elsewhere");
            }
        }
        Path thread = SourceGuard.resolve(Path.of("/proc/thread-self")).getFileName();
        String command = ControlSocket.LAYER + " " + thread + " " + new Gson().toJson(change);
        LayerChange.Reply reply = ask(directory, command, LayerChange.Reply.class);
        if (reply.failure() != null) {
            throw reply.failure().toException();
        }
        reply.warnings().forEach(warnings);
        for (String path : reply.stale()) {
            // A statfs always reaches the daemon, which answers ESTALE, and so the kernel looks the name up again.
            mount.directory().resolve(path).toFile().getTotalSpace();
        }
    }

    private static <T> T ask(Path directory, String command, Class<T> replyType) throws PakfsException {
        MountTable.Row mount = find(directory);
        if (mount.isDead()) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    directory,
                    "the mount is dead, as its process has ended",
                    "Clear it with pakfs unmount");
        }
        try (InputStream answer = ControlSocket.ask(mount, command)) {
            return new Gson().getAdapter(replyType).fromJson(new InputStreamReader(answer, UTF_8));
        } catch (IOException e) {
            String problem = "its process, " + mount.pid() + ", does not answer";
            throw PakfsException.output(directory, problem, "Ask as the user who mounted it")
                    .causedBy(e);
        }
    }

    /** Returns once the logs are complete. With {@code force}, files that are still open start to fail. */
    public static void unmount(Path directory, boolean force) throws PakfsException {
        MountTable.Row mount = find(directory);
        if (mount.isDead()) {
            clear(mount);
            return;
        }
        String logFailures = "";
        try (InputStream end = waitFor(mount)) {
            Fusermount.unmount(mount.directory(), force);
            if (end != null) {
                // Open files or a bind mount would keep the daemon alive. Its answer proves that the id is its own.
                Future<?> terminate = CompletableFuture.runAsync(
                        () -> ProcessHandle.of(mount.pid()).ifPresent(ProcessHandle::destroy),
                        CompletableFuture.delayedExecutor(TERMINATE_AFTER_MILLIS, TimeUnit.MILLISECONDS));
                try {
                    logFailures = new String(end.readAllBytes(), UTF_8);
                } finally {
                    terminate.cancel(false);
                }
            }
        } catch (PakfsException e) {
            throw e;
        } catch (IOException e) {
            // The daemon has gone, which is what we were waiting for.
        }
        if (!logFailures.isEmpty()) {
            throw PakfsException.output(
                    directory, "it is unmounted, but a log is incomplete: " + logFailures, "Record the run again");
        }
    }

    static void clear(MountTable.Row dead) throws PakfsException {
        Fusermount.unmount(dead.directory(), true);
        new PrivateFolder(dead.owner()).clear(dead.pid());
    }

    private static @Nullable InputStream waitFor(MountTable.Row mount) {
        try {
            return ControlSocket.ask(mount, ControlSocket.WAIT);
        } catch (IOException e) {
            return null;
        }
    }

    private static MountTable.Row find(Path directory) throws PakfsException {
        return MountTable.on(SourceGuard.resolve(directory))
                .filter(MountTable.Row::isOurs)
                .orElseThrow(() -> new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        directory,
                        "no build is mounted there",
                        "List the mounts with pakfs status"));
    }
}
