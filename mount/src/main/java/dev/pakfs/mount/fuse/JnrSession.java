package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.kenai.jffi.MemoryIO;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jnr.ffi.BaseStruct;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.provider.jffi.ClosureHelper;
import jnr.ffi.types.off_t;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.ErrorCodes;
import ru.serce.jnrfuse.FuseFillDir;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.FuseContext;
import ru.serce.jnrfuse.struct.FuseFileInfo;
import ru.serce.jnrfuse.struct.FuseOperations;
import ru.serce.jnrfuse.struct.Statvfs;
import ru.serce.jnrfuse.struct.Timespec;

/**
 * Answers libfuse's callbacks from a filesystem. jnr-fuse gives the layouts of the structs. Its own callbacks are not
 * used, since they decode paths by the locale and turn an exception into success, which for a read is the end of the
 * file.
 */
final class JnrSession {
    private final Filesystem filesystem;
    private final JnrBackend.Libfuse libfuse;
    private final int uid;
    private final int gid;
    private final jnr.ffi.Runtime runtime = jnr.ffi.Runtime.getSystemRuntime();
    private final FuseOperations operations = new FuseOperations(runtime);
    private final List<Object> callbacks = new ArrayList<>();
    private final ThreadLocal<FileStat> stats = ThreadLocal.withInitial(() -> new FileStat(runtime));
    private final long handleOffset =
            FuseFileInfo.of(Pointer.wrap(runtime, 0)).fh.offset();
    private final long threadOffset = new FuseContext(runtime).pid.offset();

    /** A callback with a path and a struct. */
    public interface OnPath {
        @Delegate
        int call(Pointer path, Pointer struct);
    }

    /** The callback of {@code read}. */
    public interface OnRead {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size, @off_t long offset, Pointer info);
    }

    /** The callback of {@code readdir}. */
    public interface OnList {
        @Delegate
        int call(Pointer path, Pointer buffer, Pointer filler, @off_t long offset, Pointer info);
    }

    /** The callback of {@code getxattr}. */
    public interface OnAttribute {
        @Delegate
        int call(Pointer path, Pointer name, Pointer buffer, @size_t long size);
    }

    /** The callback of {@code listxattr}. */
    public interface OnAttributeNames {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size);
    }

    private interface Answer {
        int give() throws PakfsException;
    }

    JnrSession(Filesystem filesystem, JnrBackend.Libfuse libfuse, int uid, int gid) {
        this.filesystem = filesystem;
        this.libfuse = libfuse;
        this.uid = uid;
        this.gid = gid;
        set(operations.getattr, OnPath.class, (path, stat) -> guard(() -> stat(resolve(path), stat)));
        set(operations.open, OnPath.class, (path, info) -> guard(() -> open(resolve(path), info)));
        set(operations.release, OnPath.class, (path, info) -> guard(() -> release(info)));
        set(operations.statfs, OnPath.class, (path, totals) -> guard(() -> totals(Statvfs.of(totals))));
        set(
                operations.read,
                OnRead.class,
                (path, buffer, size, offset, info) -> guard(() -> read(info, offset, buffer, size)));
        set(
                operations.readdir,
                OnList.class,
                (path, buffer, filler, offset, info) -> guard(() -> list(resolve(path), offset, buffer, filler)));
        set(
                operations.getxattr,
                OnAttribute.class,
                (path, name, buffer, size) -> guard(() ->
                        copy(filesystem.attribute(resolve(path), new String(bytes(name), UTF_8)), buffer, size)));
        set(
                operations.listxattr,
                OnAttributeNames.class,
                (path, buffer, size) -> guard(() -> copy(filesystem.attributeNames(resolve(path)), buffer, size)));
    }

    FuseOperations operations() {
        return operations;
    }

    private <T> void set(BaseStruct.Func<?> slot, Class<T> type, T callback) {
        callbacks.add(callback);
        slot.getMemory().putPointer(slot.offset(), runtime.getClosureManager().getClosurePointer(type, callback));
    }

    private int guard(Answer answer) {
        try {
            return answer.give();
        } catch (Throwable e) {
            return -filesystem.failed(e);
        }
    }

    private long resolve(Pointer path) {
        byte[] bytes = bytes(path);
        long node = Filesystem.ROOT;
        for (int start = 1, end = 1; start < bytes.length && node != Filesystem.ABSENT; end++) {
            if (end == bytes.length || bytes[end] == '/') {
                node = filesystem.lookup(node, bytes, start, end - start);
                start = end + 1;
            }
        }
        return node;
    }

    private int stat(long node, Pointer memory) {
        if (node == Filesystem.ABSENT) {
            return -Errno.ENOENT;
        }
        Attributes attributes = filesystem.attributes(node);
        FileStat stat = stats.get();
        stat.useMemory(memory);
        stat.st_ino.set(node);
        stat.st_mode.set(attributes.mode());
        stat.st_nlink.set(1);
        stat.st_uid.set(uid);
        stat.st_gid.set(gid);
        stat.st_size.set(attributes.size());
        stat.st_blksize.set(Attributes.BLOCK_SIZE);
        stat.st_blocks.set(attributes.sectors());
        for (Timespec time : List.of(stat.st_atim, stat.st_mtim, stat.st_ctim)) {
            time.tv_sec.set(attributes.seconds());
            time.tv_nsec.set(attributes.nanoseconds());
        }
        return 0;
    }

    private int open(long node, Pointer info) {
        info.putLongLong(handleOffset, filesystem.open(node, thread()));
        return 0;
    }

    private int release(Pointer info) {
        filesystem.release(info.getLongLong(handleOffset));
        return 0;
    }

    private int read(Pointer info, long offset, Pointer buffer, long size) throws PakfsException {
        ByteBuffer into = MemoryIO.getInstance().newDirectByteBuffer(buffer.address(), (int) size);
        return filesystem.read(info.getLongLong(handleOffset), offset, into, thread());
    }

    private int list(long folder, long offset, Pointer buffer, Pointer filler) {
        ClosureHelper closures = ClosureHelper.getInstance();
        FuseFillDir fill =
                closures.getNativeConveter(FuseFillDir.class).fromNative(filler, closures.getFromNativeContext());
        // A listing carries only the inode number and the type.
        FileStat stat = stats.get();
        Pointer memory = Pointer.wrap(runtime, ByteBuffer.allocateDirect(Struct.size(stat)));
        stat.useMemory(memory);
        int size = filesystem.listingSize(folder);
        for (int place = (int) Math.min(offset, size); place < size; place++) {
            Attributes attributes = filesystem.attributes(filesystem.listedNode(folder, place));
            stat.st_ino.set(attributes.node());
            stat.st_mode.set(attributes.mode());
            byte[] name = filesystem.listedName(folder, place);
            if (fill.apply(buffer, ByteBuffer.wrap(Arrays.copyOf(name, name.length + 1)), memory, place + 1L) != 0) {
                break;
            }
        }
        return 0;
    }

    private int totals(Statvfs out) {
        out.f_bsize.set(Attributes.BLOCK_SIZE);
        out.f_frsize.set(Attributes.BLOCK_SIZE);
        out.f_blocks.set(filesystem.totals().blocks());
        out.f_files.set(filesystem.totals().files());
        out.f_namemax.set(Names.MAX_NAME_BYTES);
        return 0;
    }

    /** A caller with no room asks only for the length. */
    private static int copy(byte @Nullable [] value, Pointer buffer, long room) {
        if (value == null) {
            return -ErrorCodes.ENODATA();
        } else if (room > 0 && value.length > room) {
            return -Errno.ERANGE;
        } else if (room > 0) {
            buffer.put(0, value, 0, value.length);
        }
        return value.length;
    }

    private int thread() {
        return filesystem.wantsReads() ? libfuse.fuse_get_context().getInt(threadOffset) : 0;
    }

    private static byte[] bytes(Pointer string) {
        return MemoryIO.getInstance().getZeroTerminatedByteArray(string.address());
    }
}
