package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.JnrCallbacks.OnBuffer;
import dev.pakfs.mount.fuse.JnrCallbacks.OnData;
import dev.pakfs.mount.fuse.JnrCallbacks.OnPath;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.provider.jffi.ClosureHelper;
import jnr.ffi.types.off_t;
import jnr.ffi.types.size_t;
import ru.serce.jnrfuse.FuseFillDir;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.FuseContext;
import ru.serce.jnrfuse.struct.FuseOperations;
import ru.serce.jnrfuse.struct.Statvfs;
import ru.serce.jnrfuse.struct.Timespec;

/** Answers those of libfuse's callbacks that change nothing. */
final class JnrSession {
    private final Filesystem filesystem;
    private final JnrCallbacks calls;
    private final JnrBackend.Libfuse libfuse;
    private final ThreadLocal<FileStat> stats;
    private final long threadOffset;

    /** The callback of {@code readdir}. */
    public interface OnList {
        @Delegate
        int call(Pointer path, Pointer buffer, Pointer filler, @off_t long offset, Pointer info);
    }

    /** The callback of {@code getxattr}. */
    public interface OnXattr {
        @Delegate
        int call(Pointer path, Pointer name, Pointer buffer, @size_t long size);
    }

    JnrSession(Filesystem filesystem, JnrCallbacks calls, JnrBackend.Libfuse libfuse) {
        this.filesystem = filesystem;
        this.calls = calls;
        this.libfuse = libfuse;
        this.stats = ThreadLocal.withInitial(() -> new FileStat(calls.runtime));
        this.threadOffset = new FuseContext(calls.runtime).pid.offset();
    }

    void register() {
        FuseOperations on = calls.operations();
        calls.set(on.getattr, OnPath.class, (path, stat) -> calls.run(() -> stat(calls.place(path), stat)));
        calls.set(on.open, OnPath.class, (path, info) -> calls.run(() -> open(calls.node(path), info)));
        calls.set(on.release, OnPath.class, (path, info) -> calls.run(() -> filesystem.release(calls.handle(info))));
        calls.set(on.statfs, OnPath.class, (path, totals) -> calls.run(() -> totals(Statvfs.of(totals))));
        calls.set(
                on.read,
                OnData.class,
                (path, buffer, size, offset, info) -> calls.give(() ->
                        filesystem.read(calls.handle(info), offset, JnrCallbacks.buffer(buffer, size), thread())));
        calls.set(
                on.readdir,
                OnList.class,
                (path, buffer, filler, offset, info) ->
                        calls.run(() -> list(calls.node(path), offset, buffer, filler)));
        calls.set(
                on.readlink,
                OnBuffer.class,
                (path, buffer, size) -> calls.run(() -> target(calls.node(path), buffer, size)));
        calls.set(
                on.getxattr,
                OnXattr.class,
                (path, name, buffer, size) -> calls.give(() -> copy(
                        Xattrs.value(filesystem, calls.node(path), JnrCallbacks.bytes(name), size), buffer, size)));
        calls.set(
                on.listxattr,
                OnBuffer.class,
                (path, buffer, size) ->
                        calls.give(() -> copy(Xattrs.names(filesystem, calls.node(path), size), buffer, size)));
    }

    private void stat(JnrCallbacks.Place place, Pointer memory) throws IOException {
        long node = calls.find(place);
        if (node == Filesystem.ABSENT) {
            filesystem.missed(place.folder(), place.name(), thread());
            throw new ErrnoException(Errno.ENOENT);
        }
        Attributes attributes = filesystem.attributes(node);
        FileStat stat = stats.get();
        stat.useMemory(memory);
        stat.st_ino.set(node);
        stat.st_mode.set(attributes.mode());
        stat.st_nlink.set(1);
        stat.st_uid.set(calls.uid);
        stat.st_gid.set(calls.gid);
        stat.st_size.set(attributes.size());
        stat.st_blksize.set(Attributes.BLOCK_SIZE);
        stat.st_blocks.set(attributes.sectors());
        for (Timespec time : List.of(stat.st_atim, stat.st_mtim, stat.st_ctim)) {
            time.tv_sec.set(attributes.seconds());
            time.tv_nsec.set(attributes.nanoseconds());
        }
    }

    /** libfuse 2 cannot share a mapping of an uncached file, so only containers are read past the cache. */
    private void open(long node, Pointer info) throws IOException {
        long handle = filesystem.open(node, Libc.isForReading(info.getInt(0)), thread());
        boolean writable = filesystem instanceof WritableFilesystem;
        boolean traced = filesystem.wantsReads(node);
        calls.opened(info, handle, writable && traced, !writable && !traced);
    }

    private void list(long folder, long from, Pointer buffer, Pointer filler) throws IOException {
        ClosureHelper closures = ClosureHelper.getInstance();
        FuseFillDir fill =
                closures.getNativeConveter(FuseFillDir.class).fromNative(filler, closures.getFromNativeContext());
        // A listing carries only the inode number and the type.
        FileStat stat = stats.get();
        Pointer memory = jnr.ffi.Memory.allocateDirect(calls.runtime, Struct.size(stat), true);
        stat.useMemory(memory);
        filesystem.list(folder, from, (name, attributes, offset) -> {
            stat.st_ino.set(attributes.node());
            stat.st_mode.set(attributes.mode());
            return fill.apply(buffer, ByteBuffer.wrap(Arrays.copyOf(name, name.length + 1)), memory, offset) == 0;
        });
    }

    private void target(long link, Pointer buffer, long room) throws IOException {
        byte[] target = filesystem.target(link);
        int length = (int) Math.min(target.length, room - 1);
        JnrCallbacks.buffer(buffer, room).put(target, 0, length).put((byte) 0);
    }

    private void totals(Statvfs out) throws IOException {
        Filesystem.Totals totals = filesystem.totals();
        out.f_bsize.set(Attributes.BLOCK_SIZE);
        out.f_frsize.set(Attributes.BLOCK_SIZE);
        out.f_blocks.set(totals.blocks());
        out.f_bfree.set(totals.freeBlocks());
        out.f_bavail.set(totals.freeBlocks());
        out.f_files.set(totals.files() + totals.freeBlocks());
        out.f_ffree.set(totals.freeBlocks());
        out.f_namemax.set(Names.MAX_NAME_BYTES);
    }

    private static int copy(byte[] value, Pointer buffer, long room) {
        if (room > 0) {
            buffer.put(0, value, 0, value.length);
        }
        return value.length;
    }

    private int thread() {
        return libfuse.fuse_get_context().getInt(threadOffset);
    }
}
