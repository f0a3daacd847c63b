package dev.pakfs.mount.fuse;

import dev.pakfs.vfs.PakfsException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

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
    public List<Thread> mount(Filesystem filesystem, Path directory, String label) throws PakfsException {
        int descriptor = Fusermount.mount(libc, directory, Backend.options(label) + ",max_read=" + Reply.MAX_DATA);
        libc.fcntl(descriptor, F_SETFL, O_NONBLOCK);
        var device = new Device(libc, descriptor, poll);
        var session = new KernelSession(filesystem, libc.getuid(), libc.getgid());
        return Backend.startWorkers(() -> () -> {
            var request = new Request();
            var reply = new Reply(device);
            BooleanSupplier spareWork = () -> session.workAhead(reply);
            while (device.receive(request, spareWork)) {
                session.serve(request, reply);
            }
        });
    }
}
