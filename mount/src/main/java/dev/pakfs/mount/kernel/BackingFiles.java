package dev.pakfs.mount.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.io.HostFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Registers host files with the FUSE device, which gives each an id for passthrough. Every call uses the reply's body. */
record BackingFiles(Libc libc, int device, Consumer<String> warnings) {
    /** The id of no file. */
    static final int NONE = 0;

    private static final long IOCTL_BACKING_OPEN = 0x4010E501;
    private static final long IOCTL_BACKING_CLOSE = 0x4004E502;
    // A named pipe may have taken the file's place, and must not hold up the open.
    private static final int O_NONBLOCK_CLOEXEC = 04000 | 02000000;
    private static final int EPERM = 1;
    private static final int EBADF = 9;

    /** Why no file can be registered, and what to do about it. To be asked once INIT has been answered. */
    Optional<String> obstacle(FuseInit init, FuseReply reply) {
        // The kernel looks at the descriptor only after it has checked our rights.
        int error = init.canPassThrough() && register(-1, reply) < 0 ? Libc.errno() : 0;
        return switch (error) {
            case EBADF -> Optional.empty();
            case EPERM -> Optional.of("it takes the capability CAP_SYS_ADMIN. Run pakfs as root");
            default -> Optional.of("this kernel does not offer it. Use Linux 6.9 or later");
        };
    }

    /** {@link #NONE} if the file has lost its path, has changed, or is refused. */
    int open(HostFile file, FuseReply reply) {
        reply.body().put(file.path().toString().getBytes(UTF_8)).put((byte) 0);
        int descriptor = libc.open(reply.bodyAddress(), O_NONBLOCK_CLOEXEC);
        if (descriptor < 0) {
            return NONE;
        }
        try {
            int id = file.isUnchangedAt(Path.of("/proc/self/fd/" + descriptor)) ? register(descriptor, reply) : NONE;
            if (id < 0) {
                warnings.accept("--passthrough: the kernel refuses some files (error " + Libc.errno()
                        + "), so pakfs reads those itself. Put the build on a plain filesystem.");
            }
            return Math.max(id, NONE);
        } finally {
            libc.close(descriptor);
        }
    }

    void close(int id, FuseReply reply) {
        reply.body().putInt(id);
        libc.ioctl(device, IOCTL_BACKING_CLOSE, reply.bodyAddress());
    }

    private int register(int descriptor, FuseReply reply) {
        // A fuse_backing_map.
        reply.body().putInt(descriptor).putInt(0).putLong(0);
        return libc.ioctl(device, IOCTL_BACKING_OPEN, reply.bodyAddress());
    }
}
