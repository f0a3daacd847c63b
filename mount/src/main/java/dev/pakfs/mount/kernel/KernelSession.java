package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Xattrs;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Answers the kernel's requests from a filesystem. The workers share it. */
final class KernelSession {
    private static final int O_TRUNC = 01000;
    private static final int DIRENT_PLUS_BYTES = AttributeWriter.ENTRY_BYTES + 24;

    private final Filesystem filesystem;
    private final Backend.Settings settings;
    private final AttributeWriter entries;
    private final Invalidator invalidator;
    private final Lock cachedReplyLock;
    private final @Nullable KernelWrites writes;
    private final KernelOpens opens;
    private volatile FuseInit init = FuseInit.NONE;

    KernelSession(Filesystem filesystem, Backend.Settings settings, AttributeWriter entries, Invalidator invalidator) {
        this.filesystem = filesystem;
        this.settings = settings;
        this.entries = entries;
        this.invalidator = invalidator;
        this.cachedReplyLock = invalidator.cachedReplyLock();
        this.opens = new KernelOpens(filesystem, settings);
        this.writes =
                filesystem instanceof WritableFilesystem writable ? new KernelWrites(writable, entries, opens) : null;
    }

    int maxWrite() {
        return writes == null ? 4096 : 256 << 10;
    }

    /** Answers the kernel's first request, which is INIT, and then turns passthrough on or says why it cannot. */
    void startWithPassthrough(FuseDevice device, BackingFiles backingFiles) {
        var request = new FuseRequest(maxWrite());
        var reply = new FuseReply(device);
        if (device.receive(request, () -> false)) {
            serve(request, reply);
        }
        backingFiles
                .obstacle(init, reply)
                .ifPresentOrElse(settings::doWithoutPassthrough, () -> opens.enablePassthrough(backingFiles));
    }

    void serve(FuseRequest request, FuseReply reply) {
        int opcode = request.opcode();
        switch (opcode) {
            // These take no answer.
            case FuseRequest.FORGET, FuseRequest.BATCH_FORGET -> {
                if (writes != null) {
                    writes.forget(request);
                }
            }
            case FuseRequest.LOOKUP, FuseRequest.READDIRPLUS -> {
                cachedReplyLock.lock();
                try {
                    reply(opcode, request, reply);
                } finally {
                    cachedReplyLock.unlock();
                }
            }
            default -> reply(opcode, request, reply);
        }
    }

    /** One short step of work that no request waits for. False if there is none. */
    boolean workAhead(FuseReply reply) {
        return opens.workAhead(reply);
    }

    private void reply(int opcode, FuseRequest request, FuseReply reply) {
        request.begin(isInterruptible(opcode));
        int error;
        try {
            error = answer(opcode, request, reply);
        } catch (Throwable e) {
            // An unanswered request would leave its caller waiting beyond kill -9.
            error = request.claimReply()
                    ? ErrnoException.errnoFor(e, settings.problems()).onLinux()
                    : 0;
        }
        if (request.claimReply()) {
            reply.send(request.unique(), error);
        }
    }

    /** The requests that may wait for storage, and up to then change nothing. */
    private static boolean isInterruptible(int opcode) {
        return switch (opcode) {
            case FuseRequest.LOOKUP,
                    FuseRequest.GETATTR,
                    FuseRequest.READDIRPLUS,
                    FuseRequest.OPEN,
                    FuseRequest.READ,
                    FuseRequest.WRITE,
                    FuseRequest.SETATTR,
                    FuseRequest.FALLOCATE,
                    FuseRequest.RENAME,
                    FuseRequest.RENAME2,
                    FuseRequest.STATFS -> true;
            default -> false;
        };
    }

    /** Fills the reply's body and gives 0, or gives an error number. */
    private int answer(int opcode, FuseRequest request, FuseReply reply) throws IOException {
        ByteBuffer out = reply.body();
        long node = request.node();
        switch (opcode) {
            case FuseRequest.OPEN -> open(request, reply);
            case FuseRequest.RELEASE -> {
                opens.release(node, request.i64(0), reply);
                out.clear();
            }
            case FuseRequest.READ ->
                filesystem.read(request.i64(0), request.i64(8), out.limit(request.i32(16)), request.thread());
            case FuseRequest.LOOKUP -> {
                byte[] name = request.name(0);
                entries.putEntry(
                        out, filesystem.lookupForCaller(node, name, request.thread(), filesystem::attributes), name);
            }
            case FuseRequest.READDIRPLUS -> list(node, request.i64(8), out.limit(request.i32(16)));
            case FuseRequest.GETATTR -> entries.putAttributes(out, node);
            case FuseRequest.READLINK -> out.put(filesystem.target(node));
            case FuseRequest.GETXATTR ->
                putValue(out, Xattrs.value(filesystem, node, request.name(8), request.i32(0)), request.i32(0));
            case FuseRequest.LISTXATTR -> putValue(out, Xattrs.names(filesystem, node, request.i32(0)), request.i32(0));
            case FuseRequest.OPENDIR -> {
                // After one refusal the kernel opens folders by itself, and caches their listings.
                out.putLong(0).putLong(0);
                return init.canSkipOpeningFolders() ? Errno.ENOSYS.onLinux() : 0;
            }
            case FuseRequest.STATFS -> {
                if (invalidator.isRenewing(request.thread()) && !filesystem.isCurrent(node)) {
                    throw new ErrnoException(Errno.ESTALE);
                }
                putTotals(out, filesystem.totals());
            }
            case FuseRequest.INIT -> {
                init = FuseInit.read(request);
                init.write(out, settings, maxWrite());
                opens.initialize(init);
            }
            case FuseRequest.RELEASEDIR, FuseRequest.DESTROY -> {}
            default -> {
                return writes == null ? Errno.ENOSYS.onLinux() : writes.answer(request, reply);
            }
        }
        return 0;
    }

    private void open(FuseRequest request, FuseReply reply) throws IOException {
        boolean truncates = (request.i32(0) & O_TRUNC) != 0;
        OpenMode mode = OpenMode.of(request.i32(0));
        KernelOpens.Opened file = opens.open(
                request.node(),
                truncates && mode == OpenMode.READ ? OpenMode.READ_WRITE : mode,
                request.thread(),
                reply);
        boolean answered = false;
        try {
            if (truncates && writes != null) {
                writes.truncateOpened(request);
            }
            answered = request.claimReply();
            file.write(reply.body());
        } finally {
            if (!answered) {
                opens.release(request.node(), file.handle(), reply);
            }
        }
    }

    private void list(long folder, long from, ByteBuffer out) throws IOException {
        filesystem.list(folder, from, (name, attributes, offset) -> {
            int end = out.position() + DIRENT_PLUS_BYTES + (name.length + 7 & -8);
            if (end > out.limit()) {
                return false;
            }
            entries.putEntry(out, attributes, null);
            out.putLong(attributes.node()).putLong(offset).putInt(name.length).putInt(attributes.mode() >> 12);
            out.put(name).position(end);
            return true;
        });
    }

    /** A {@code fuse_kstatfs}. */
    private static void putTotals(ByteBuffer out, Filesystem.Totals totals) {
        long free = totals.freeBlocks();
        out.putLong(totals.blocks())
                .putLong(free)
                .putLong(free)
                .putLong(totals.files() + free)
                .putLong(free);
        out.putInt(Attributes.BLOCK_SIZE).putInt(Names.MAX_NAME_BYTES).putInt(Attributes.BLOCK_SIZE);
        out.put(new byte[28]);
    }

    private static void putValue(ByteBuffer out, byte[] value, int room) {
        if (room == 0) {
            out.putInt(value.length).putInt(0);
        } else {
            out.put(value);
        }
    }
}
