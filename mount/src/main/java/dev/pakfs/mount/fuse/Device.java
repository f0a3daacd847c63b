package dev.pakfs.mount.fuse;

import java.util.concurrent.atomic.AtomicBoolean;

/** The open FUSE device, which the workers share. Waking a sleeping core costs more than most requests, so one polls. */
final class Device {
    private static final short POLLIN = 1;
    private static final long POLL_NANOS = 50_000;

    private final Libc libc;
    private final int descriptor;
    private final boolean mayPoll;
    private final AtomicBoolean polling = new AtomicBoolean();

    Device(Libc libc, int descriptor, boolean mayPoll) {
        this.libc = libc;
        this.descriptor = descriptor;
        this.mayPoll = mayPoll;
    }

    /** Waits for the next request. False once the mount is gone. */
    boolean receive(Request request) {
        int error = tryToReceive(request);
        if (error == Errno.EAGAIN && mayPoll && polling.compareAndSet(false, true)) {
            for (long start = System.nanoTime(); error == Errno.EAGAIN && System.nanoTime() - start < POLL_NANOS; ) {
                libc.sched_yield();
                error = tryToReceive(request);
            }
            polling.set(false);
        }
        while (error == Errno.EAGAIN) {
            // The request's buffer is free, so it holds the struct pollfd meanwhile.
            request.buffer().putInt(0, descriptor).putShort(4, POLLIN);
            libc.poll(request.address(), 1, -1);
            error = tryToReceive(request);
        }
        return error == 0;
    }

    /** A failure means that the request or the mount is gone, and then there is nobody to tell. */
    void send(long address, int length) {
        libc.write(descriptor, address, length);
    }

    private int tryToReceive(Request request) {
        if (libc.read(descriptor, request.address(), Request.CAPACITY) > 0) {
            return 0;
        }
        int error = Libc.errno();
        // ENOENT: the request was taken back.
        return error == Errno.EINTR || error == Errno.ENOENT ? Errno.EAGAIN : error;
    }
}
