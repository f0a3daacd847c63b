package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Xattrs;
import dev.pakfs.mount.jnr.JnrCallbacks.OnData;
import dev.pakfs.mount.jnr.JnrCallbacks.OnPath;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jnr.ffi.Memory;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.provider.jffi.ClosureHelper;
import jnr.ffi.types.off_t;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.FuseFillDir;
import ru.serce.jnrfuse.struct.FuseContext;
import ru.serce.jnrfuse.struct.FuseOperations;

/** Answers those of libfuse's callbacks by path that change nothing. */
final class JnrSession {
    // Capabilities in a fuse_conn_info, which macFUSE and WinFsp add to libfuse's.
    private static final int READDIR_PLUS = 1 << 21;
    private static final int READ_ONLY = 1 << 22;
    private static final int CASE_INSENSITIVE = 1 << 29;
    private static final int CAPABLE_OFFSET = 20;

    private final Filesystem filesystem;
    private final JnrCallbacks calls;
    private final JnrStructs structs;
    private final Libfuse libfuse;
    private final InterruptibleCalls waits;
    private final boolean isWritable;
    private final long threadOffset;
    // By handle. WinFsp names the caller of an open, but not that of a read.
    private final Map<Long, Integer> openers = new ConcurrentHashMap<>();

    /** The callback of {@code init}. */
    public interface OnInit {
        @Delegate
        @Nullable
        Pointer call(Pointer connection);
    }

    /** The callback of {@code fgetattr}. */
    public interface OnOpenStat {
        @Delegate
        int call(Pointer path, Pointer stat, Pointer info);
    }

    /** The callback of {@code readdir}. */
    public interface OnList {
        @Delegate
        int call(Pointer path, Pointer buffer, Pointer filler, @off_t long offset, Pointer info);
    }

    /** The callbacks of {@code readlink} and {@code listxattr}. */
    public interface OnBuffer {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size);
    }

    /** The callback of {@code getxattr}. */
    public interface OnXattr {
        @Delegate
        int call(Pointer path, Pointer name, Pointer buffer, @size_t long size);
    }

    JnrSession(Filesystem filesystem, JnrCallbacks calls, Libfuse libfuse, Backend.Settings settings) {
        this.filesystem = filesystem;
        this.calls = calls;
        this.structs = calls.structs;
        this.libfuse = libfuse;
        this.waits = new InterruptibleCalls(filesystem, settings.slowStorage() && calls.library == FuseLibrary.LIBFUSE);
        this.isWritable = filesystem instanceof WritableFilesystem;
        this.threadOffset = new FuseContext(structs.runtime).pid.offset();
    }

    void register() {
        FuseOperations on = calls.operations();
        calls.set(on.init, OnInit.class, connection -> {
            askForCapabilities(connection, calls.library, isWritable);
            return null;
        });
        calls.set(on.getattr, OnPath.class, (path, stat) -> calls.run(() -> stat(calls.split(path), stat)));
        calls.set(
                on.fgetattr,
                OnOpenStat.class,
                (path, stat, info) ->
                        calls.run(() -> structs.putStat(stat, filesystem.attributes(calls.node(path, info)))));
        calls.set(on.open, OnPath.class, (path, info) -> calls.run(() -> open(calls.node(path), info)));
        calls.set(on.release, OnPath.class, (path, info) -> calls.run(() -> release(structs.handle(info))));
        calls.set(
                on.statfs,
                OnPath.class,
                (path, totals) -> calls.run(() -> JnrStructs.putTotals(totals, filesystem.totals())));
        calls.set(
                on.read,
                OnData.class,
                (path, buffer, size, offset, info) -> calls.give(
                        () -> read(structs.handle(info), offset, JnrStructs.buffer(buffer.address(), size))));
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
                        Xattrs.value(filesystem, calls.node(path), JnrStructs.bytes(name.address()), size),
                        buffer,
                        size)));
        calls.set(
                on.listxattr,
                OnBuffer.class,
                (path, buffer, size) ->
                        calls.give(() -> copy(Xattrs.names(filesystem, calls.node(path), size), buffer, size)));
    }

    /** In a {@code fuse_conn_info}, what is wanted follows what is offered. macFUSE may have one more field before them. */
    static void askForCapabilities(Pointer connection, FuseLibrary library, boolean isWritable) {
        int wanted = switch (library) {
            case LIBFUSE -> 0;
            case MACFUSE -> CASE_INSENSITIVE;
            case WINFSP -> CASE_INSENSITIVE | READDIR_PLUS | (isWritable ? 0 : READ_ONLY);
        };
        boolean isShifted =
                library == FuseLibrary.MACFUSE && (connection.getInt(CAPABLE_OFFSET) & CASE_INSENSITIVE) == 0;
        int capable = CAPABLE_OFFSET + (isShifted ? Integer.BYTES : 0);
        int want = capable + Integer.BYTES;
        connection.putInt(want, connection.getInt(want) | (connection.getInt(capable) & wanted));
    }

    private void stat(JnrCallbacks.NameInFolder at, Pointer memory) throws IOException {
        long node = calls.find(at);
        if (node == Filesystem.ABSENT) {
            filesystem.missed(at.folder(), at.name(), thread());
            throw new ErrnoException(Errno.ENOENT);
        }
        structs.putStat(memory, waits.attributes(node, thread(), this::isInterrupted));
    }

    /** libfuse 2 cannot share a mapping of an uncached file, so there only a client's containers bypass the page cache. */
    private void open(long node, Pointer info) throws IOException {
        int thread = thread();
        long handle = filesystem.open(node, OpenMode.of(info.getInt(0)), thread);
        openers.put(handle, thread);
        boolean traced = filesystem.wantsReads(node);
        structs.putOpened(
                info, handle, traced && (isWritable || calls.library == FuseLibrary.WINFSP), !isWritable && !traced);
    }

    /** Windows has one cache for a path, so the bytes of a file that a change of layers has replaced must not get into it. */
    private int read(long handle, long position, ByteBuffer into) throws IOException {
        if (!filesystem.isCurrent(filesystem.nodeOf(handle))) {
            throw new ErrnoException(Errno.EIO);
        }
        int thread = thread();
        return waits.read(
                handle, position, into, thread < 0 ? openers.getOrDefault(handle, 0) : thread, this::isInterrupted);
    }

    private void release(long handle) {
        openers.remove(handle);
        filesystem.release(handle);
    }

    /** WinFsp takes all the attributes from a listing, so a file whose size is not known yet is listed with none. */
    private void list(long folder, long from, Pointer buffer, Pointer filler) throws IOException {
        ClosureHelper closures = ClosureHelper.getInstance();
        FuseFillDir fill =
                closures.getNativeConveter(FuseFillDir.class).fromNative(filler, closures.getFromNativeContext());
        Pointer stat = Memory.allocateDirect(structs.runtime, structs.statSize(), true);
        filesystem.list(folder, from, (name, attributes, offset) -> {
            structs.putStat(stat, attributes);
            boolean nameOnly = calls.library == FuseLibrary.WINFSP && attributes.size() == Attributes.UNKNOWN_SIZE;
            return fill.apply(
                            buffer,
                            ByteBuffer.wrap(Arrays.copyOf(name, name.length + 1)),
                            nameOnly ? null : stat,
                            offset)
                    == 0;
        });
    }

    private void target(long link, Pointer buffer, long room) throws IOException {
        if ((filesystem.attributes(link).mode() & Attributes.TYPE) != Attributes.LINK) {
            throw new ErrnoException(Errno.EINVAL);
        }
        byte[] target = filesystem.target(link);
        JnrStructs.buffer(buffer.address(), room)
                .put(target, 0, (int) Math.min(target.length, room - 1))
                .put((byte) 0);
    }

    private static int copy(byte[] value, Pointer buffer, long room) {
        if (room > 0) {
            buffer.put(0, value, 0, value.length);
        }
        return value.length;
    }

    private boolean isInterrupted() {
        return libfuse.fuse_interrupted() != 0;
    }

    private int thread() {
        return libfuse.fuse_get_context().getInt(threadOffset);
    }
}
