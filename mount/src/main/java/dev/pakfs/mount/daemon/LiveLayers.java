package dev.pakfs.mount.daemon;

import com.google.gson.Gson;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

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
    synchronized LayerChange.Applied change(String request, Backend.Mounted mounted) throws PakfsException {
        if (!mounted.canChange()) {
            throw PakfsException.output(
                    mountPoint.directory(),
                    "the jnr back end cannot change a live mount, as libfuse 2 cannot tell the kernel",
                    "Mount with --backend kernel");
        }
        String[] words = request.split(" ", 2);
        LayerChange change = new Gson().fromJson(words[1], LayerChange.class);
        Source source = Source.parse(change.source());
        List<String> warnings = new CopyOnWriteArrayList<>();
        MountedView before = view;
        MountedView next = change.add()
                ? view.withSource(source, change.keys(), warnings::add)
                : view.withoutSource(source, warnings::add);
        try {
            for (Path output : outputs) {
                next.checkOutput(output);
            }
            return new LayerChange.Applied(warnings, mounted.change(() -> show(next), Integer.parseInt(words[0])));
        } finally {
            if (view.equals(before)) {
                next.close();
            }
        }
    }

    /** The view counts as replaced only once the filesystem shows it. */
    private StaleNodes show(MountedView next) throws PakfsException {
        StaleNodes stale = filesystem.show(next, next.listeners(accessLogs));
        view = next;
        return stale;
    }
}
