package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.StaleNodes;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Fusermount;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.nio.file.Path;
import java.util.List;

/** Speaks the Linux kernel's FUSE protocol itself. It needs no libfuse, and takes the fewest round trips. */
public final class KernelBackend implements Backend {
    private static final int F_SETFL = 4;
    private static final int O_NONBLOCK = 04000;

    private final Libc libc;
    private final boolean poll;

    /** {@code poll} lets a worker look out for the next request for a moment before it sleeps. */
    public KernelBackend(Libc libc, boolean poll) {
        this.libc = libc;
        this.poll = poll;
    }

    @Override
    public Mounted mount(Filesystem filesystem, Path directory, Settings settings) throws PakfsException {
        String options = settings.options(filesystem) + ",subtype=" + SUBTYPE + ",max_read=" + Backend.MAX_DATA;
        int descriptor = Fusermount.mount(libc, directory, options);
        libc.fcntl(descriptor, F_SETFL, O_NONBLOCK);
        var device = new FuseDevice(
                libc,
                descriptor,
                poll,
                errno -> settings.problems()
                        .accept(PakfsException.output(
                                directory, "reading the FUSE device failed with error " + errno, "Mount again")));
        var invalidator = new Invalidator(device);
        var session = new KernelSession(
                filesystem, settings, new AttributeWriter(filesystem, libc.getuid(), libc.getgid()), invalidator);
        if (settings.passthrough()) {
            session.startWithPassthrough(device, new BackingFiles(libc, descriptor, settings.warnings()));
        }
        List<Thread> workers = Backend.startWorkers(settings.workers(), new KernelWorkers(device, session)::work);
        return new Mounted() {
            @Override
            public List<Thread> workers() {
                return workers;
            }

            @Override
            public void unmount() throws PakfsException {
                Fusermount.unmount(directory, true);
            }

            @Override
            public boolean canChange() {
                return true;
            }

            @Override
            public List<String> change(TaskPool.Task<StaleNodes> change, int thread) throws PakfsException {
                return invalidator.change(change, thread);
            }
        };
    }
}
