package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.fuse.Libc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;

/** A worker's buffer for the request that it is serving: a {@code fuse_in_header} and the arguments after it. */
final class FuseRequest {
    static final int LOOKUP = 1;
    static final int FORGET = 2;
    static final int GETATTR = 3;
    static final int SETATTR = 4;
    static final int READLINK = 5;
    static final int SYMLINK = 6;
    static final int MKNOD = 8;
    static final int MKDIR = 9;
    static final int UNLINK = 10;
    static final int RMDIR = 11;
    static final int RENAME = 12;
    static final int LINK = 13;
    static final int OPEN = 14;
    static final int READ = 15;
    static final int WRITE = 16;
    static final int STATFS = 17;
    static final int RELEASE = 18;
    static final int FSYNC = 20;
    static final int GETXATTR = 22;
    static final int LISTXATTR = 23;
    static final int INIT = 26;
    static final int OPENDIR = 27;
    static final int RELEASEDIR = 29;
    static final int FSYNCDIR = 30;
    static final int CREATE = 35;
    static final int INTERRUPT = 36;
    static final int DESTROY = 38;
    static final int BATCH_FORGET = 42;
    static final int FALLOCATE = 43;
    static final int READDIRPLUS = 44;
    static final int RENAME2 = 45;

    private static final int HEADER = 40;

    private static final int ROOM_BESIDE_DATA = 12 << 10;

    private final ByteBuffer buffer;
    private final long address;
    // The id of the request while either its worker or an interrupt may answer it, and otherwise 0.
    private final AtomicLong interruptible = new AtomicLong();
    private volatile int caller;
    private boolean workerReplies;

    FuseRequest(int maxWrite) {
        buffer = ByteBuffer.allocateDirect(maxWrite + ROOM_BESIDE_DATA).order(ByteOrder.nativeOrder());
        address = Libc.address(buffer);
    }

    ByteBuffer buffer() {
        return buffer;
    }

    long address() {
        return address;
    }

    int opcode() {
        return buffer.getInt(4);
    }

    long unique() {
        return buffer.getLong(8);
    }

    long node() {
        return buffer.getLong(16);
    }

    int thread() {
        return buffer.getInt(32);
    }

    /** To be called by the worker as it starts on a request. */
    void begin(boolean isInterruptible) {
        workerReplies = !isInterruptible;
        if (isInterruptible) {
            caller = thread();
            interruptible.set(unique());
        }
    }

    /** Keeps the reply for the worker. False if an interrupt has had the request answered already. */
    boolean claimReply() {
        workerReplies = workerReplies || interruptible.getAndSet(0) != 0;
        return workerReplies;
    }

    /** To be called before a change is made, which must not happen once the caller has been told {@code EINTR}. */
    void stopBeingInterruptible() throws ErrnoException {
        if (!claimReply()) {
            throw new ErrnoException(Errno.EINTR);
        }
    }

    boolean isInterruptible(long unique) {
        return interruptible.get() == unique;
    }

    /** Like {@link #thread}, for other threads than the worker. */
    int caller() {
        return caller;
    }

    /** Takes the reply from the worker. False if it is too late. */
    boolean takeOverReply(long unique) {
        return interruptible.compareAndSet(unique, 0);
    }

    /** The argument at an offset after the header. */
    int i32(int offset) {
        return buffer.getInt(HEADER + offset);
    }

    long i64(int offset) {
        return buffer.getLong(HEADER + offset);
    }

    ByteBuffer data(int offset, int length) {
        return buffer.slice(HEADER + offset, length);
    }

    /** The name at an offset after the header, without its terminator. */
    byte[] name(int offset) {
        int length = 0;
        while (buffer.get(HEADER + offset + length) != 0) {
            length++;
        }
        byte[] name = new byte[length];
        buffer.get(HEADER + offset, name);
        return name;
    }
}
