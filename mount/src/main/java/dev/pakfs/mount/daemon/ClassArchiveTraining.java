package dev.pakfs.mount.daemon;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.LogFile;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.view.AssetView;
import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the code of a mount's first requests, with no mount. It is used only to make the JVM's class archive, which
 * spares those requests the linking of their classes and lambdas.
 */
final class ClassArchiveTraining {
    private ClassArchiveTraining() {}

    /** It reads the build that is named, and writes logs into the working folder. */
    public static void main(String[] arguments) throws IOException {
        Build build = Build.openReadable(
                List.of(Source.parse(arguments[0])), BuildOptions.of(KeyRing.EMPTY, System.err::println));
        try (var view = new AssetView(build, Prefetcher.Mode.ON);
                var log = new LogFile(Path.of("training.log"));
                var trace = new LogFile(Path.of("training.jsonl"))) {
            log.start();
            trace.start();
            walk(new ViewFilesystem(view, view.listeners(new AccessLogs(log, trace))), Filesystem.ROOT);
        }
    }

    private static void walk(Filesystem filesystem, long folder) throws IOException {
        List<Attributes> children = new ArrayList<>();
        // The offset leaves out "." and "..".
        filesystem.list(folder, 2, (name, child, offset) -> children.add(child));
        for (Attributes child : children) {
            if (child.isFolder()) {
                walk(filesystem, child.node());
            } else {
                long handle = filesystem.open(child.node(), OpenMode.READ, 0);
                filesystem.read(handle, 0, ByteBuffer.allocateDirect(Attributes.BLOCK_SIZE), 0);
                filesystem.release(handle);
            }
        }
    }
}
