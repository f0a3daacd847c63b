package dev.pakfs.mount.kernel;

import dev.pakfs.mount.fuse.Backend;
import java.nio.ByteBuffer;

/** What the kernel offers in its INIT request, and our answer. */
record FuseInit(int minor, int maxReadAhead, long offered) {
    static final FuseInit NONE = new FuseInit(0, 0, 0);

    private static final int MAJOR = 7;
    private static final int MINOR = 40;
    private static final long ASYNC_READ = 1;
    private static final long ATOMIC_O_TRUNC = 1 << 3;
    private static final long BIG_WRITES = 1 << 5;
    private static final long DO_READDIRPLUS = 1 << 13;
    private static final long ASYNC_DIO = 1 << 15;
    private static final long PARALLEL_DIROPS = 1 << 18;
    private static final long MAX_PAGES = 1 << 22;
    private static final long NO_OPENDIR_SUPPORT = 1 << 24;
    // We drop set-id bits ourselves, so the kernel need not ask about privileges before each write.
    private static final long HANDLE_KILLPRIV_V2 = 1 << 28;
    private static final long INIT_EXT = 1 << 30;
    private static final long DIRECT_IO_ALLOW_MMAP = 1L << 36;
    private static final long PASSTHROUGH = 1L << 37;
    // The most that Linux allows. It lets a build lie on an overlay filesystem, as it does in a container.
    private static final int MAX_STACK_DEPTH = 2;
    private static final long WANTED = ASYNC_READ
            | BIG_WRITES
            | HANDLE_KILLPRIV_V2
            | DO_READDIRPLUS
            | ASYNC_DIO
            | PARALLEL_DIROPS
            | MAX_PAGES
            | INIT_EXT
            | DIRECT_IO_ALLOW_MMAP;

    static FuseInit read(FuseRequest request) {
        long flags = Integer.toUnsignedLong(request.i32(12));
        long moreFlags = (flags & INIT_EXT) == 0 ? 0 : (long) request.i32(16) << 32;
        return new FuseInit(request.i32(4), request.i32(8), flags | moreFlags);
    }

    /** A {@code fuse_init_out}. */
    void write(ByteBuffer out, Backend.Settings settings, int maxWrite) {
        // The kernel opens a backing file with the caller's flags. Unless we see O_TRUNC among them, it may empty a
        // source.
        long flags = offered & (WANTED | (settings.passthrough() ? PASSTHROUGH | ATOMIC_O_TRUNC : 0));
        out.putInt(MAJOR)
                .putInt(Math.min(minor, MINOR))
                .putInt(settings.readAhead() ? maxReadAhead : Backend.LEAST_READ_AHEAD)
                .putInt((int) flags);
        // Requests in the background, and how many of them count as congestion.
        out.putShort((short) 64).putShort((short) 48);
        // The largest write, and the granularity of times.
        out.putInt(maxWrite).putInt(1);
        out.putShort((short) (Backend.MAX_DATA / 4096)).putShort((short) 0).putInt((int) (flags >>> 32));
        out.putInt(settings.passthrough() ? MAX_STACK_DEPTH : 0).put(new byte[24]);
    }

    boolean canSkipOpeningFolders() {
        return (offered & NO_OPENDIR_SUPPORT) != 0;
    }

    boolean canPassThrough() {
        return (offered & PASSTHROUGH) != 0;
    }

    boolean canMapUncachedFiles() {
        return (offered & DIRECT_IO_ALLOW_MMAP) != 0;
    }
}
