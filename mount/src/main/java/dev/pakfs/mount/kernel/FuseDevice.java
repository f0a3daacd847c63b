package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.fuse.NativeMemory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** The open FUSE device, which the workers share. Waking a core costs more than most requests, so one worker spins briefly. */
final class FuseDevice {
    private static final short POLLIN = 1;
    private static final int ENODEV = 19;
    private static final int ECONNABORTED = 103;
    private static final int OUT_HEADER_BYTES = 16;
    private static final long POLL_NANOS = 50_000;

    private final Libc libc;
    private final int descriptor;
    private final boolean mayPoll;
    private final IntConsumer failures;
    private final AtomicBoolean polling = new AtomicBoolean();

    /** {@code failures} is given the error number if reading fails for another reason than an unmount. */
    FuseDevice(Libc libc, int descriptor, boolean mayPoll, IntConsumer failures) {
        this.failures = failures;
        this.libc = libc;
        this.descriptor = descriptor;
        this.mayPoll = mayPoll;
    }

    /** Waits for the next request, and does idle work meanwhile for as long as there is some. False once unmounted. */
    boolean receive(FuseRequest request, BooleanSupplier idleWork) {
        int error = tryToReceive(request);
        while (error == Libc.EAGAIN) {
            if (idleWork.getAsBoolean()) {
                // The reader may be waiting for this very core.
                libc.sched_yield();
            } else if ((error = poll(request)) == Libc.EAGAIN) {
                sleep(request);
            } else {
                break;
            }
            error = tryToReceive(request);
        }
        if (error != 0 && error != ENODEV && error != ECONNABORTED) {
            failures.accept(error);
        }
        return error == 0;
    }

    /** False if the request, the node or the mount is gone. */
    boolean send(long address, int length) {
        return libc.write(descriptor, address, length) == length;
    }

    /** Answers a request from a thread that is no worker. */
    void sendError(long unique, Errno errno) {
        try (var memory = new NativeMemory()) {
            long header = memory.allocate(OUT_HEADER_BYTES);
            memory.at(header).putInt(OUT_HEADER_BYTES).putInt(-errno.onLinux()).putLong(unique);
            send(header, OUT_HEADER_BYTES);
        }
    }

    private int poll(FuseRequest request) {
        int error = Libc.EAGAIN;
        if (mayPoll && polling.compareAndSet(false, true)) {
            for (long start = System.nanoTime(); error == Libc.EAGAIN && System.nanoTime() - start < POLL_NANOS; ) {
                libc.sched_yield();
                error = tryToReceive(request);
            }
            polling.set(false);
        }
        return error;
    }

    private void sleep(FuseRequest request) {
        // The request's buffer is free, so it holds the struct pollfd meanwhile.
        request.buffer().putInt(0, descriptor).putShort(4, POLLIN);
        libc.poll(request.address(), 1, -1);
    }

    private int tryToReceive(FuseRequest request) {
        if (libc.read(descriptor, request.address(), request.buffer().capacity()) > 0) {
            return 0;
        }
        int error = Libc.errno();
        // ENOENT: the kernel has withdrawn the request.
        return error == Libc.EINTR || error == Libc.ENOENT ? Libc.EAGAIN : error;
    }
}
