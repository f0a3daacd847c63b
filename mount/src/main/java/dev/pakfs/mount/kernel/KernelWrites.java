package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.IoAction;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.AttributeChange;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Answers the kernel's requests that change something. Locks never come here: the kernel keeps them itself. */
record KernelWrites(WritableFilesystem filesystem, AttributeWriter entries, KernelOpens opens) {

    private static final int WRITE_FROM_CACHE = 1;
    private static final int WRITE_KILLS_SET_ID = 4;
    private static final int OPEN_KILLS_SET_ID = 1;
    private static final int RENAME_NOREPLACE = 1;

    void forget(FuseRequest request) {
        if (request.opcode() == FuseRequest.FORGET) {
            filesystem.forget(request.node());
            return;
        }
        for (int i = 0; i < request.i32(0); i++) {
            filesystem.forget(request.i64(8 + 16 * i));
        }
    }

    /** Fills the reply's body and gives 0, or gives an error number. */
    int answer(FuseRequest request, FuseReply reply) throws IOException {
        ByteBuffer out = reply.body();
        long node = request.node();
        switch (request.opcode()) {
            case FuseRequest.WRITE -> {
                filesystem.prepareChange(node, Long.MAX_VALUE, request::stopBeingInterruptible);
                if ((request.i32(20) & WRITE_KILLS_SET_ID) != 0) {
                    filesystem.dropSetIdBits(node);
                }
                ByteBuffer data = request.data(40, request.i32(16));
                int count = filesystem.write(request.i64(0), request.i64(8), data);
                // The kernel would not notice a short write of a mapped file's pages.
                refuseUnless(!data.hasRemaining() || (request.i32(20) & WRITE_FROM_CACHE) == 0, Errno.ENOSPC);
                out.putInt(count).putInt(0);
            }
            case FuseRequest.CREATE -> {
                long file = filesystem.makeFile(node, request.name(16), request.i32(4));
                KernelOpens.Opened opened = opens.open(file, OpenMode.WRITE, request.thread(), reply);
                putEntry(out.clear(), file);
                opened.write(out);
            }
            case FuseRequest.MKNOD -> putEntry(out, filesystem.makeNode(node, request.name(16), request.i32(0)));
            case FuseRequest.MKDIR -> putEntry(out, filesystem.makeFolder(node, request.name(8), request.i32(0)));
            case FuseRequest.SYMLINK -> {
                byte[] name = request.name(0);
                putEntry(out, filesystem.makeLink(node, name, request.name(name.length + 1)));
            }
            case FuseRequest.UNLINK -> filesystem.remove(node, request.name(0), false);
            case FuseRequest.RMDIR -> filesystem.remove(node, request.name(0), true);
            case FuseRequest.RENAME -> rename(request, 8);
            case FuseRequest.RENAME2 -> {
                // The kernel has seen to it that nothing is replaced.
                refuseUnless(request.i32(8) == RENAME_NOREPLACE, Errno.EINVAL);
                rename(request, 16);
            }
            case FuseRequest.SETATTR -> setAttributes(request, reply);
            case FuseRequest.FALLOCATE -> {
                filesystem.prepareChange(node, Long.MAX_VALUE, request::stopBeingInterruptible);
                filesystem.allocate(request.i64(0), request.i32(24), request.i64(8) + request.i64(16));
            }
            case FuseRequest.FSYNC, FuseRequest.FSYNCDIR -> filesystem.sync(node);
            case FuseRequest.LINK -> throw new ErrnoException(Errno.EPERM);
            default -> {
                return Errno.ENOSYS.onLinux();
            }
        }
        return 0;
    }

    /** For an OPEN with {@code O_TRUNC}, which comes only with passthrough. Otherwise the kernel sends a SETATTR. */
    void truncateOpened(FuseRequest request) throws IOException {
        filesystem.prepareChange(request.node(), 0, request::stopBeingInterruptible);
        if ((request.i32(4) & OPEN_KILLS_SET_ID) != 0) {
            filesystem.dropSetIdBits(request.node());
        }
        filesystem.truncate(request.node(), 0);
    }

    private void setAttributes(FuseRequest request, FuseReply reply) throws IOException {
        long node = request.node();
        var change = new AttributeChange(
                request.i32(0),
                request.i32(68),
                request.i32(76),
                request.i32(80),
                request.i64(16),
                request.i64(40),
                request.i32(60));
        IoAction apply =
                () -> change.apply(filesystem, node, entries.uid(), entries.gid(), request::stopBeingInterruptible);
        if (change.setsSize()) {
            opens.resize(node, apply, reply);
        } else {
            apply.run();
        }
        entries.putAttributes(reply.body(), node);
    }

    private void rename(FuseRequest request, int names) throws IOException {
        byte[] name = request.name(names);
        filesystem.rename(
                request.node(),
                name,
                request.i64(0),
                request.name(names + name.length + 1),
                request::stopBeingInterruptible);
    }

    private void putEntry(ByteBuffer out, long node) throws IOException {
        entries.putEntry(out, filesystem.attributes(node), null);
    }

    private static void refuseUnless(boolean allowed, Errno reason) throws ErrnoException {
        if (!allowed) {
            throw new ErrnoException(reason);
        }
    }
}
