package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pakfs mounts of this machine, as another process sees them. Nothing here loads FUSE. */
public final class Mounts {
    private static final long PATIENCE_MILLIS = 500;

    private Mounts() {}

    /** One mount. It is dead if its daemon was killed. */
    public record Summary(Path directory, long pid, boolean alive) {}

    public static List<Summary> list() throws PakfsException {
        return MountTable.rows().stream()
                .filter(MountTable.Row::isOurs)
                .map(row -> new Summary(row.directory(), row.pid(), !row.isDead()))
                .toList();
    }

    /** What the daemon says of itself. */
    public static JsonObject status(Path directory) throws PakfsException {
        return ask(directory, find(directory), ControlSocket.STATUS);
    }

    /** Returns once every reader sees the change. */
    public static void change(Path directory, LayerChange change, Consumer<String> warnings) throws PakfsException {
        MountTable.Row mount = find(directory);
        Source source = Source.parse(change.source());
        if (change.add() && source.url() == null) {
            // The daemon must not wait on its own mount.
            Path place = SourceGuard.resolve(source.path());
            if (place.startsWith(mount.directory()) || mount.directory().startsWith(place)) {
                throw new PakfsException(
                        PakfsException.Kind.USAGE,
                        source,
                        "it lies in the mount, or the mount in it",
                        "Name a source elsewhere");
            }
        }
        Path thread = SourceGuard.resolve(Path.of("/proc/thread-self")).getFileName();
        JsonObject answer = ask(directory, mount, ControlSocket.LAYER + thread + " " + change.toLine());
        if (answer.has("kind")) {
            throw new PakfsException(
                    PakfsException.Kind.valueOf(answer.get("kind").getAsString()),
                    answer.get("subject").getAsString(),
                    answer.get("problem").getAsString(),
                    answer.get("remedy").getAsString());
        }
        LayerChange.strings(answer, "warnings").forEach(warnings);
        for (String path : LayerChange.strings(answer, "stale")) {
            // A statfs always reaches the daemon and hears that the node is stale, so the kernel renews the name.
            mount.directory().resolve(path).toFile().getTotalSpace();
        }
    }

    private static JsonObject ask(Path directory, MountTable.Row mount, String command) throws PakfsException {
        if (mount.isDead()) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    directory,
                    "the mount is dead, as its process has ended",
                    "Clear it with pakfs unmount");
        }
        try (InputStream answer = ControlSocket.ask(mount, command)) {
            return JsonParser.parseString(new String(answer.readAllBytes(), UTF_8))
                    .getAsJsonObject();
        } catch (IOException | IllegalStateException e) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    directory,
                    "its process, " + mount.pid() + ", does not answer",
                    "Ask as the user who mounted it");
        }
    }

    /** Returns once the logs are complete. With {@code force}, files that are still open start to fail. */
    public static void unmount(Path directory, boolean force) throws PakfsException {
        MountTable.Row mount = find(directory);
        if (mount.isDead()) {
            clear(mount);
            return;
        }
        String lastWords = "";
        try (InputStream end = waitFor(mount)) {
            Fusermount.unmount(mount.directory(), force);
            if (end != null) {
                // Open files or a bind mount would keep the daemon alive. Its answer proves that the id is its own.
                Future<?> nudge = CompletableFuture.runAsync(
                        () -> ProcessHandle.of(mount.pid()).ifPresent(ProcessHandle::destroy),
                        CompletableFuture.delayedExecutor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
                try {
                    lastWords = new String(end.readAllBytes(), UTF_8);
                } finally {
                    nudge.cancel(false);
                }
            }
        } catch (PakfsException e) {
            throw e;
        } catch (IOException e) {
            // The daemon has gone, which is what we were waiting for.
        }
        if (!lastWords.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    directory,
                    "it is unmounted, but a log is incomplete: " + lastWords,
                    "Record the run again");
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
