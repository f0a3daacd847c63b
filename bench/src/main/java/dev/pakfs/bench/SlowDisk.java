package dev.pakfs.bench;

import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.kernel.KernelBackend;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.TreeView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Mounts a folder so that every read of it takes 5 ms longer, until it is unmounted. Start it with many processors. */
public final class SlowDisk implements AccessListener {
    private static final long LATENCY_NANOS = 5_000_000;

    private SlowDisk() {}

    /** The arguments are the folder and the mount point. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Path.of(arguments[0]);
        Folder listed = HostFolder.list(folder, "disk");
        var files = new LooseFolder("disk", listed::open);
        for (Folder.Member file : listed.members()) {
            files.add(file.path(), file);
        }
        var layer = new Layer("disk", files, new Layer.Priority(0, "", false), "");
        Tree tree = Tree.merge(List.of(layer), false, System.err::println);
        var filesystem = new ViewFilesystem(new TreeView(tree), List.of(new SlowDisk()));
        List<Thread> workers = new KernelBackend(Libc.load(), false)
                .mount(filesystem, Path.of(arguments[1]), Backend.Settings.of("slow-disk", System.err::println))
                .workers();
        System.out.println("mounted");
        for (Thread worker : workers) {
            worker.join();
        }
    }

    @Override
    public boolean wantsReads(int file) {
        return true;
    }

    @Override
    public void opened(int file, int thread) {}

    @Override
    public void read(int file, int thread, long position, int length) {
        LockSupport.parkNanos(LATENCY_NANOS);
    }
}
