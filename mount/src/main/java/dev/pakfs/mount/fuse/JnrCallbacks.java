package dev.pakfs.mount.fuse;

import com.kenai.jffi.MemoryIO;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jnr.ffi.BaseStruct;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.off_t;
import jnr.ffi.types.size_t;
import ru.serce.jnrfuse.struct.FuseFileInfo;
import ru.serce.jnrfuse.struct.FuseOperations;

/**
 * The table of libfuse's callbacks, and what they all need. jnr-fuse gives the layouts of the structs. Its own callbacks
 * are not used, since they decode paths by the locale and turn an exception into success, which for a read is the end
 * of the file.
 */
final class JnrCallbacks {
    final jnr.ffi.Runtime runtime = jnr.ffi.Runtime.getSystemRuntime();
    final int uid;
    final int gid;

    private final Filesystem filesystem;
    private final Consumer<Throwable> problems;
    private final FuseOperations operations = new FuseOperations(runtime);
    private final List<Object> callbacks = new ArrayList<>();
    private final long handleOffset =
            FuseFileInfo.of(Pointer.wrap(runtime, 0)).fh.offset();

    /** A callback with a path and a struct, or a second path. */
    public interface OnPath {
        @Delegate
        int call(Pointer path, Pointer struct);
    }

    /** A callback with a path and a buffer to fill. */
    public interface OnBuffer {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size);
    }

    /** The callbacks of {@code read} and {@code write}. */
    public interface OnData {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size, @off_t long offset, Pointer info);
    }

    interface Answer {
        int give() throws IOException;
    }

    interface Action {
        void run() throws IOException;
    }

    /** The last name of a path, and its folder. */
    @SuppressWarnings("ArrayRecordComponent")
    record Place(long folder, byte[] name) {}

    JnrCallbacks(Filesystem filesystem, Consumer<Throwable> problems, int uid, int gid) {
        this.filesystem = filesystem;
        this.problems = problems;
        this.uid = uid;
        this.gid = gid;
    }

    FuseOperations operations() {
        return operations;
    }

    <T> void set(BaseStruct.Func<?> slot, Class<T> type, T callback) {
        callbacks.add(callback);
        slot.getMemory().putPointer(slot.offset(), runtime.getClosureManager().getClosurePointer(type, callback));
    }

    int give(Answer answer) {
        try {
            return answer.give();
        } catch (Throwable e) {
            return -jnr.constants.platform.Errno.valueOf(
                            ErrnoException.errnoFor(e, problems).name())
                    .intValue();
        }
    }

    int run(Action action) {
        return give(() -> {
            action.run();
            return 0;
        });
    }

    /** The root has an empty name. */
    Place place(Pointer path) throws IOException {
        byte[] bytes = bytes(path);
        long folder = Filesystem.ROOT;
        int start = 1;
        for (int end = start; end < bytes.length; end++) {
            if (bytes[end] == '/') {
                folder = existing(filesystem.lookup(folder, Arrays.copyOfRange(bytes, start, end)));
                start = end + 1;
            }
        }
        return new Place(folder, Arrays.copyOfRange(bytes, start, bytes.length));
    }

    /** The node at a place, or {@link Filesystem#ABSENT}. */
    long find(Place place) throws IOException {
        return place.name.length == 0 ? place.folder : filesystem.lookup(place.folder, place.name);
    }

    long node(Pointer path) throws IOException {
        return existing(find(place(path)));
    }

    long handle(Pointer info) {
        return info.getLongLong(handleOffset);
    }

    /** Fills in a {@code fuse_file_info}, whose bit fields lie just before the handle. */
    void opened(Pointer info, long handle, boolean direct, boolean keepCache) {
        info.putLongLong(handleOffset, handle);
        info.putInt(handleOffset - 4, info.getInt(handleOffset - 4) | (direct ? 1 : 0) | (keepCache ? 2 : 0));
    }

    static byte[] bytes(Pointer string) {
        return MemoryIO.getInstance().getZeroTerminatedByteArray(string.address());
    }

    static ByteBuffer buffer(Pointer memory, long size) {
        return MemoryIO.getInstance().newDirectByteBuffer(memory.address(), (int) size);
    }

    private static long existing(long node) throws ErrnoException {
        if (node == Filesystem.ABSENT) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return node;
    }
}
