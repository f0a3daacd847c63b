package dev.pakfs.mount;

import dev.pakfs.asset.Prefetcher;
import dev.pakfs.game.AssetView;
import dev.pakfs.game.Build;
import dev.pakfs.game.BuildOptions;
import dev.pakfs.game.LogFile;
import dev.pakfs.game.Recorder;
import dev.pakfs.game.Source;
import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.vfs.KeyRing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Goes the way of a mount's first requests, with no mount. It is run only to make the class archive, which then spares
 * those requests the linking of their classes and lambdas.
 */
final class Rehearsal {
    private Rehearsal() {}

    /** It reads the build that is named, and writes logs into the working folder. */
    public static void main(String[] arguments) throws IOException {
        Build build = Build.openReadable(
                List.of(Source.parse(arguments[0])), BuildOptions.of(KeyRing.EMPTY, System.err::println));
        try (var view = new AssetView(build, Prefetcher.Mode.ON);
                var log = new LogFile(Path.of("rehearsal.log"));
                var trace = new LogFile(Path.of("rehearsal.jsonl"))) {
            log.start();
            trace.start();
            walk(new ViewFilesystem(view, view.listeners(new Recorder(log, trace))), Filesystem.ROOT);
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
                long handle = filesystem.open(child.node(), true, 0);
                filesystem.read(handle, 0, ByteBuffer.allocateDirect(Attributes.BLOCK_SIZE), 0);
                filesystem.release(handle);
            }
        }
    }
}
