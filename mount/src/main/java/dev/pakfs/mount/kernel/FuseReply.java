package dev.pakfs.mount.kernel;

import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A worker's buffer for what it sends. The header goes right before the body, so that one write sends both. */
final class FuseReply {

    // The kernel copies a page at a time, so the body starts on one.
    private static final int PAGE = 4096;
    private static final int HEADER = 16;
    private static final int STORE_HEADER = 40;
    private static final int NOTIFY_STORE = 4;

    private final FuseDevice device;
    private final ByteBuffer headroom;
    private final ByteBuffer body;
    private final long bodyAddress;

    FuseReply(FuseDevice device) {
        ByteBuffer pages =
                ByteBuffer.allocateDirect(Backend.MAX_DATA + 2 * PAGE).alignedSlice(PAGE);
        this.device = device;
        this.headroom = pages.slice(0, PAGE).order(ByteOrder.nativeOrder());
        this.body = pages.slice(PAGE, Backend.MAX_DATA).order(ByteOrder.nativeOrder());
        this.bodyAddress = Libc.address(body);
    }

    /** Empty, to be filled up to its position. */
    ByteBuffer body() {
        return body.clear();
    }

    /** Where the body lies, for a C call that takes its arguments from there. */
    long bodyAddress() {
        return bodyAddress;
    }

    /** Answers a request with the body, or with an error if that is not 0. */
    void send(long unique, int error) {
        int length = HEADER + (error == 0 ? body.position() : 0);
        headroom.putInt(PAGE - HEADER, length).putInt(PAGE - HEADER + 4, -error).putLong(PAGE - HEADER + 8, unique);
        device.send(bodyAddress - HEADER, length);
    }

    /** Puts the body into the kernel's cache as a part of a file. It waits for any read of those pages. */
    boolean store(long node, long position) {
        int length = STORE_HEADER + body.position();
        headroom.position(PAGE - STORE_HEADER)
                .putInt(length)
                .putInt(NOTIFY_STORE)
                .putLong(0);
        headroom.putLong(node).putLong(position).putInt(body.position()).putInt(0);
        return device.send(bodyAddress - STORE_HEADER, length);
    }
}
