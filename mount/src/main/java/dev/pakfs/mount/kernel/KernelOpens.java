package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.IoAction;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.Backend;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Opens and releases files, and chooses the way that their reads take: through the page cache, past it, or straight from
 * the host. Each call may overwrite the reply's body.
 */
final class KernelOpens {
    private static final int DIRECT_IO = 1;
    private static final int KEEP_CACHE = 2;
    private static final int NO_FLUSH = 32;
    private static final int PASSTHROUGH = 128;

    private final Filesystem filesystem;
    private final @Nullable PageCachePusher smallFiles;
    private final @Nullable ProgramPusher programs;
    private volatile boolean canMapUncachedFiles;
    private volatile @Nullable Passthrough passthrough;

    /** A {@code fuse_open_out}. */
    record Opened(long handle, int flags, int backing) {
        void write(ByteBuffer out) {
            out.putLong(handle).putInt(flags | NO_FLUSH).putInt(backing);
        }
    }

    KernelOpens(Filesystem filesystem, Backend.Settings settings) {
        this.filesystem = filesystem;
        // It also pushes files that nobody has opened, which could overwrite what has just been written.
        this.smallFiles =
                filesystem instanceof ViewFilesystem view ? new PageCachePusher(view, !settings.slowStorage()) : null;
        this.programs = settings.readAhead() ? null : new ProgramPusher(filesystem);
    }

    void initialize(FuseInit init) {
        canMapUncachedFiles = init.canMapUncachedFiles();
    }

    /** To be called before the first open. */
    void enablePassthrough(BackingFiles backingFiles) {
        passthrough = new Passthrough(backingFiles);
    }

    /** One short step of work that no request waits for. False if there is none. */
    boolean workAhead(FuseReply reply) {
        return smallFiles != null && smallFiles.pushAhead(reply);
    }

    Opened open(long node, OpenMode mode, int thread, FuseReply reply) throws IOException {
        long handle = filesystem.open(node, mode, thread);
        boolean isInUse = false;
        try {
            int backing = BackingFiles.NONE;
            if (mode != OpenMode.READ) {
                beginChange(node, reply);
            } else if (passthrough != null) {
                backing = passthrough.retainForReading(
                        node,
                        () -> filesystem.wantsReads(node) ? Optional.empty() : filesystem.hostFile(handle),
                        reply);
            }
            isInUse = true;
            return new Opened(
                    handle, backing == BackingFiles.NONE ? caching(node, handle, reply) : PASSTHROUGH, backing);
        } catch (ErrnoException | RuntimeException | Error e) {
            if (isInUse) {
                endUse(node, reply);
            }
            filesystem.release(handle);
            throw e;
        }
    }

    void release(long node, long handle, FuseReply reply) {
        endUse(node, reply);
        filesystem.release(handle);
    }

    /** Changes the size of a file, which needs no open. */
    void resize(long node, IoAction change, FuseReply reply) throws IOException {
        beginChange(node, reply);
        try {
            change.run();
        } finally {
            endUse(node, reply);
        }
    }

    private void beginChange(long node, FuseReply reply) throws ErrnoException {
        if (programs != null) {
            programs.changing(node);
        }
        if (passthrough != null) {
            passthrough.retainForChange(node, reply);
        }
    }

    private void endUse(long node, FuseReply reply) {
        if (passthrough != null) {
            passthrough.release(node, reply);
        }
    }

    /** Gives the flags of a file whose reads we serve, and fills the page cache where that pays. */
    private int caching(long node, long handle, FuseReply reply) {
        // Before Linux 6.6 a shared mapping of a file that is not cached fails. A client's log must be exact even so.
        if (filesystem.wantsReads(node)) {
            return canMapUncachedFiles || filesystem instanceof WritableFilesystem ? DIRECT_IO : 0;
        } else if (canMapUncachedFiles && filesystem.isCachedByHost(node)) {
            return DIRECT_IO;
        } else if (smallFiles != null) {
            smallFiles.opening(node, reply);
        } else if (programs != null) {
            programs.opening(node, handle, reply);
        }
        return KEEP_CACHE;
    }
}
