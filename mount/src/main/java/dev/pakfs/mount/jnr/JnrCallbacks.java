package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.IoAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jnr.ffi.BaseStruct;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.off_t;
import jnr.ffi.types.size_t;
import ru.serce.jnrfuse.struct.FuseOperations;

/**
 * The table of libfuse's callbacks by path, and what they all need. jnr-fuse's own callbacks are not used, since they
 * decode paths by the locale and turn an exception into success, which for a read is the end of the file.
 */
final class JnrCallbacks {
    final FuseLibrary library;
    final JnrStructs structs;

    private final Filesystem filesystem;
    private final Consumer<Throwable> problems;
    private final FuseOperations operations;
    private final List<Object> callbacks = new ArrayList<>();

    /** A callback with a path and a struct, or a second path. */
    public interface OnPath {
        @Delegate
        int call(Pointer path, Pointer struct);
    }

    /** The callbacks of {@code read} and {@code write}. */
    public interface OnData {
        @Delegate
        int call(Pointer path, Pointer buffer, @size_t long size, @off_t long offset, Pointer info);
    }

    interface Answer {
        int give() throws IOException;
    }

    /** The last name of a path, and its folder. */
    @SuppressWarnings("ArrayRecordComponent")
    record NameInFolder(long folder, byte[] name) {}

    JnrCallbacks(Filesystem filesystem, FuseLibrary library, Consumer<Throwable> problems) {
        this.filesystem = filesystem;
        this.library = library;
        this.problems = problems;
        this.structs = new JnrStructs(library);
        this.operations = new FuseOperations(structs.runtime);
    }

    FuseOperations operations() {
        return operations;
    }

    <T> void set(BaseStruct.Func<?> slot, Class<T> type, T callback) {
        callbacks.add(callback);
        slot.getMemory()
                .putPointer(slot.offset(), structs.runtime.getClosureManager().getClosurePointer(type, callback));
    }

    /** The answer's count, or the negative error number for whatever it throws. */
    int give(Answer answer) {
        try {
            return answer.give();
        } catch (Throwable e) {
            return -library.numberOf(ErrnoException.errnoFor(e, problems));
        }
    }

    int run(IoAction action) {
        return give(() -> {
            action.run();
            return 0;
        });
    }

    /** The root has an empty name. */
    NameInFolder split(Pointer path) throws IOException {
        byte[] bytes = JnrStructs.bytes(path.address());
        long folder = Filesystem.ROOT;
        int start = 1;
        for (int end = start; end < bytes.length; end++) {
            if (bytes[end] == '/') {
                folder = existing(filesystem.lookup(folder, Arrays.copyOfRange(bytes, start, end)));
                start = end + 1;
            }
        }
        return new NameInFolder(folder, Arrays.copyOfRange(bytes, start, bytes.length));
    }

    /** The node of that name, or {@link Filesystem#ABSENT}. */
    long find(NameInFolder at) throws IOException {
        return at.name.length == 0 ? at.folder : filesystem.lookup(at.folder, at.name);
    }

    long node(Pointer path) throws IOException {
        return existing(find(split(path)));
    }

    /**
     * The node of something that is open. A file goes by its handle, because WinFsp goes on passing the path that it was
     * opened with after it has been renamed or deleted. A folder has no handle.
     */
    long node(Pointer path, Pointer info) throws IOException {
        long handle = structs.handle(info);
        return handle > 0 && filesystem.isCurrent(filesystem.nodeOf(handle)) ? filesystem.nodeOf(handle) : node(path);
    }

    private static long existing(long node) throws ErrnoException {
        if (node == Filesystem.ABSENT) {
            throw new ErrnoException(Errno.ENOENT);
        }
        return node;
    }
}
