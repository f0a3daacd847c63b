package dev.pakfs.mount.daemon;

import com.google.gson.Gson;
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

/** Holds the view that a mount serves, and replaces it: one change at a time, each whole or not at all. */
final class LiveLayers {
    private final Filesystem filesystem;
    private final AccessLogs accessLogs;
    private final MountPoint mountPoint;
    private final List<Path> outputs;
    private volatile MountedView view;

    /** {@code outputs} are the logs and the writable layer, which no source may hold. */
    LiveLayers(
            MountedView view, Filesystem filesystem, AccessLogs accessLogs, MountPoint mountPoint, List<Path> outputs) {
        this.view = view;
        this.filesystem = filesystem;
        this.accessLogs = accessLogs;
        this.mountPoint = mountPoint;
        this.outputs = outputs;
    }

    MountedView view() {
        return view;
    }

    /** The request is the id of the client's thread, which refreshes the stale paths, and a {@link LayerChange}. */
    synchronized LayerChange.Reply change(String request, Backend.Mounted mounted) {
        String[] words = request.split(" ", 2);
        int thread = Integer.parseInt(words[0]);
        LayerChange change = new Gson().fromJson(words[1], LayerChange.class);

        List<String> warnings = new CopyOnWriteArrayList<>();
        try {
            if (!mounted.canChange()) {
                throw PakfsException.output(
                        mountPoint.directory(),
                        "the jnr back end cannot change a live mount, as libfuse 2 cannot tell the kernel",
                        "Mount with --backend kernel");
            }
            MountedView next = changed(change, warnings::add);
            view = next;
            List<String> stale = mounted.change(() -> filesystem.show(next, next.listeners(accessLogs)), thread);
            return new LayerChange.Reply(warnings, stale, null);
        } catch (PakfsException e) {
            return LayerChange.Failure.reply(e);
        } catch (OutOfMemoryError e) {
            String remedy = "Mount again with PAKFS_JAVA_OPTS=-Xmx8g";
            return LayerChange.Failure.reply(
                    PakfsException.output(mountPoint.directory(), "its process is out of memory", remedy)
                            .causedBy(e));
        }
    }

    private MountedView changed(LayerChange change, Consumer<String> warnings) throws PakfsException {
        Source source = Source.parse(change.source());
        if (!change.add()) {
            return view.withoutSource(source, warnings);
        }
        List<Path> keyFiles = change.keyFiles().stream().map(Path::of).toList();
        MountedView next =
                view.withSource(source, Keys.gather(change.keys(), keyFiles, change.keyVariable()), warnings);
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
}
