package dev.pakfs.mount.daemon;

import com.google.gson.JsonObject;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** What a mount serves now, and the changing of it: one change at a time, each whole or not at all. */
final class LiveLayers {
    private final Filesystem filesystem;
    private final AccessLogs recorder;
    private final MountPoint mountPoint;
    private final List<Path> outputs;
    private volatile MountedView served;

    /** {@code outputs} are the logs and the writable layer, which no source may hold. */
    LiveLayers(
            MountedView served, Filesystem filesystem, AccessLogs recorder, MountPoint mountPoint, List<Path> outputs) {
        this.served = served;
        this.filesystem = filesystem;
        this.recorder = recorder;
        this.mountPoint = mountPoint;
        this.outputs = outputs;
    }

    MountedView served() {
        return served;
    }

    /** Answers with a JSON object: {@code warnings} and {@code stale} paths, or the parts of a failure. */
    synchronized String change(LayerChange change, int thread, Backend.Mounted mounted) {
        var answer = new JsonObject();
        List<String> warnings = new CopyOnWriteArrayList<>();
        try {
            if (!mounted.canChange()) {
                throw new PakfsException(
                        PakfsException.Kind.OUTPUT,
                        mountPoint.directory(),
                        "the jnr back end cannot change a live mount, as libfuse 2 cannot tell the kernel",
                        "Mount with --backend kernel");
            }
            MountedView next = changed(change, warnings::add);
            served = next;
            answer.add(
                    "stale",
                    LayerChange.array(mounted.change(() -> filesystem.show(next, next.listeners(recorder)), thread)));
            answer.add("warnings", LayerChange.array(warnings));
        } catch (PakfsException e) {
            describe(e, answer);
        } catch (OutOfMemoryError e) {
            describe(
                    new PakfsException(
                            PakfsException.Kind.OUTPUT,
                            mountPoint.directory(),
                            "its process is out of memory",
                            "Mount again with PAKFS_JAVA_OPTS=-Xmx8g"),
                    answer);
        }
        return answer.toString();
    }

    private MountedView changed(LayerChange change, Consumer<String> warnings) throws PakfsException {
        if (!change.add()) {
            return served.minus(Source.parse(change.source()), warnings);
        }
        Source source = Source.parse(change.source());
        MountedView next =
                served.plus(source, Keys.gather(change.keys(), change.keyFiles(), change.keyVariable()), warnings);
        try {
            for (Path output : outputs) {
                next.checkOutput(output);
            }
            return next;
        } catch (PakfsException e) {
            next.close();
            throw e;
        }
    }

    private static void describe(PakfsException failure, JsonObject answer) {
        String message = String.valueOf(failure.getMessage());
        int problem = message.indexOf(": " + failure.problem() + ". ");
        answer.addProperty("kind", failure.kind().name());
        answer.addProperty("subject", message.substring(0, problem));
        answer.addProperty("problem", failure.problem());
        answer.addProperty(
                "remedy", message.substring(problem + failure.problem().length() + 4, message.length() - 1));
    }
}
