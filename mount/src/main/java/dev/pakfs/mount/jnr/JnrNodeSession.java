package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.IoAction;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.AttributeChange;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Memory;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FileStat;

/**
 * Serves a writable mount on Linux through libfuse 2's low-level interface, which names a file by its inode number. The
 * interface by path cannot be a faithful disk: it makes each spelling of a name another inode, with its own page cache
 * and locks, and it moves an open file aside before it is replaced, so that the name is missing for a moment.
 */
final class JnrNodeSession {
    /** The members of {@code fuse_lowlevel_ops}, in order. */
    private static final List<String> OPERATIONS =
            List.of(("init destroy lookup forget getattr setattr readlink mknod mkdir "
                            + "unlink rmdir symlink rename link open read write flush release fsync opendir readdir releasedir fsyncdir "
                            + "statfs setxattr getxattr listxattr removexattr access create getlk setlk bmap ioctl poll write_buf "
                            + "retrieve_reply forget_multi flock fallocate")
                    .split(" "));

    private static final int PID_IN_CONTEXT = 8;
    private static final int STAT_IN_ENTRY = 16;
    private static final int STRUCT_BYTES = 256;

    private final WritableFilesystem filesystem;
    private final LibfuseNodes fuse;
    private final JnrStructs structs;
    private final Backend.Settings settings;
    private final InterruptibleCalls waits;
    private final Pointer operations;
    private final List<Callback> callbacks = new ArrayList<>();
    private final ThreadLocal<ByteBuffer> buffers =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(Backend.MAX_DATA));
    private final ThreadLocal<Pointer> scratch;

    /** Every callback has at most six integers or addresses, and those that it lacks are only unused registers. */
    public interface Callback {
        @Delegate
        void call(long request, long a, long b, long c, long d, long e);
    }

    /** Sends the reply as its last step, or throws. Its arguments are those of the C callback after the request. */
    private interface Operation {
        void serve(long request, long[] arguments) throws IOException;
    }

    JnrNodeSession(WritableFilesystem filesystem, String library, JnrStructs structs, Backend.Settings settings) {
        this.filesystem = filesystem;
        this.fuse = LibraryLoader.create(LibfuseNodes.class).load(library);
        this.structs = structs;
        this.settings = settings;
        this.waits = new InterruptibleCalls(filesystem, settings.slowStorage());
        this.operations = Memory.allocateDirect(structs.runtime, OPERATIONS.size() * Long.BYTES, true);
        this.scratch = ThreadLocal.withInitial(() -> Memory.allocateDirect(structs.runtime, STRUCT_BYTES, true));
        registerReads();
        registerChanges();
    }

    /** The session to run the loop of, or null if libfuse refuses the options. */
    @Nullable
    Pointer start(Pointer channel, long arguments) {
        Pointer session = fuse.fuse_lowlevel_new(arguments, operations, OPERATIONS.size() * (long) Long.BYTES, 0);
        if (session != null) {
            fuse.fuse_session_add_chan(session, channel);
        }
        return session;
    }

    void loop(Pointer session) {
        try {
            fuse.fuse_session_loop(session);
        } finally {
            // C holds only the addresses of the callbacks.
            Reference.reachabilityFence(callbacks);
        }
    }

    private void registerReads() {
        on("lookup", (request, in) -> lookup(request, in[0], JnrStructs.bytes(in[1])));
        on("forget", (request, in) -> {
            filesystem.forget(in[0]);
            fuse.fuse_reply_none(request);
        });
        on("getattr", (request, in) -> replyAttributes(request, in[0]));
        on("readlink", (request, in) -> fuse.fuse_reply_readlink(request, terminated(filesystem.target(in[0]))));
        on("open", (request, in) -> open(request, in[0], pointer(in[1])));
        on("read", (request, in) -> read(request, handle(in[3]), in[2], (int) in[1]));
        on("release", (request, in) -> done(request, () -> filesystem.release(handle(in[1]))));
        on("readdir", (request, in) -> list(request, in[0], in[2], (int) in[1]));
        on("statfs", (request, in) -> {
            JnrStructs.putTotals(zeros(), filesystem.totals());
            fuse.fuse_reply_statfs(request, scratch.get());
        });
        // A writable mount has no xattrs.
        on("getxattr", (request, in) -> fuse.fuse_reply_err(request, Errno.ENODATA.onLinux()));
        on("listxattr", (request, in) -> {
            int unused = in[1] == 0 ? fuse.fuse_reply_xattr(request, 0) : fuse.fuse_reply_buf(request, 0, 0);
        });
    }

    private void registerChanges() {
        on(
                "create",
                (request, in) -> create(
                        request, filesystem.makeFile(in[0], JnrStructs.bytes(in[1]), (int) in[2]), pointer(in[3])));
        on(
                "mknod",
                (request, in) -> replyEntry(request, filesystem.makeNode(in[0], JnrStructs.bytes(in[1]), (int) in[2])));
        on(
                "mkdir",
                (request, in) ->
                        replyEntry(request, filesystem.makeFolder(in[0], JnrStructs.bytes(in[1]), (int) in[2])));
        on(
                "symlink",
                (request, in) -> replyEntry(
                        request, filesystem.makeLink(in[1], JnrStructs.bytes(in[2]), JnrStructs.bytes(in[0]))));
        on("link", (request, in) -> fuse.fuse_reply_err(request, Errno.EPERM.onLinux()));
        on("unlink", (request, in) -> done(request, () -> filesystem.remove(in[0], JnrStructs.bytes(in[1]), false)));
        on("rmdir", (request, in) -> done(request, () -> filesystem.remove(in[0], JnrStructs.bytes(in[1]), true)));
        on(
                "rename",
                (request, in) -> done(
                        request,
                        () -> filesystem.rename(
                                in[0], JnrStructs.bytes(in[1]), in[2], JnrStructs.bytes(in[3]), () -> {})));
        on("setattr", (request, in) -> setAttributes(request, in[0], structs.stat(pointer(in[1])), (int) in[2]));
        on("write", (request, in) -> write(request, pointer(in[4]), in[3], JnrStructs.buffer(in[1], in[2])));
        on(
                "fallocate",
                (request, in) -> done(request, () -> filesystem.allocate(handle(in[4]), (int) in[1], in[2] + in[3])));
        on("fsync", (request, in) -> done(request, () -> filesystem.sync(in[0])));
        on("fsyncdir", (request, in) -> done(request, () -> filesystem.sync(in[0])));
    }

    private void on(String name, Operation operation) {
        Callback callback = (request, a, b, c, d, e) -> {
            try {
                operation.serve(request, new long[] {a, b, c, d, e});
            } catch (Throwable thrown) {
                fuse.fuse_reply_err(
                        request,
                        ErrnoException.errnoFor(thrown, settings.problems()).onLinux());
            }
        };
        callbacks.add(callback);
        operations.putPointer(
                OPERATIONS.indexOf(name) * (long) Long.BYTES,
                structs.runtime.getClosureManager().getClosurePointer(Callback.class, callback));
    }

    private void lookup(long request, long folder, byte[] name) throws IOException {
        int thread = thread(request);
        fuse.fuse_reply_entry(
                request,
                entry(filesystem.lookupForCaller(
                        folder, name, thread, node -> waits.attributes(node, thread, () -> isInterrupted(request)))));
    }

    private void open(long request, long file, Pointer info) throws IOException {
        long handle = filesystem.open(file, OpenMode.of(info.getInt(0)), thread(request));
        boolean traced = filesystem.wantsReads(file);
        structs.putOpened(info, handle, traced, !traced);
        if (fuse.fuse_reply_open(request, info) != 0) {
            filesystem.release(handle);
        }
    }

    private void create(long request, long file, Pointer info) throws IOException {
        Pointer entry = entry(filesystem.attributes(file));
        long handle = filesystem.open(file, OpenMode.WRITE, thread(request));
        structs.putOpened(info, handle, false, true);
        if (fuse.fuse_reply_create(request, entry, info) != 0) {
            filesystem.release(handle);
        }
    }

    private void read(long request, long handle, long position, int size) throws IOException {
        ByteBuffer out = buffers.get().clear().limit(size);
        int count = waits.read(handle, position, out, thread(request), () -> isInterrupted(request));
        fuse.fuse_reply_buf(request, Libc.address(out), count);
    }

    private void write(long request, Pointer info, long position, ByteBuffer data) throws IOException {
        int count = filesystem.write(structs.handle(info), position, data);
        // The kernel would not notice a short write of a mapped file's pages.
        if (data.hasRemaining() && JnrStructs.isFromPageCache(info)) {
            throw new ErrnoException(Errno.ENOSPC);
        }
        fuse.fuse_reply_write(request, count);
    }

    private void list(long request, long folder, long from, int size) throws IOException {
        ByteBuffer out = buffers.get().clear().limit(size);
        long start = Libc.address(out);
        filesystem.list(folder, from, (name, attributes, offset) -> {
            structs.putStat(scratch.get(), attributes);
            long length = fuse.fuse_add_direntry(
                    request, start + out.position(), out.remaining(), terminated(name), scratch.get(), offset);
            boolean fits = length <= out.remaining();
            out.position(out.position() + (fits ? (int) length : 0));
            return fits;
        });
        fuse.fuse_reply_buf(request, start, out.position());
    }

    private void setAttributes(long request, long node, FileStat values, int which) throws IOException {
        new AttributeChange(
                        which,
                        values.st_mode.intValue(),
                        values.st_uid.intValue(),
                        values.st_gid.intValue(),
                        values.st_size.longValue(),
                        values.st_mtim.tv_sec.get(),
                        values.st_mtim.tv_nsec.longValue())
                .apply(filesystem, node, structs.uid, structs.gid, () -> {});
        replyAttributes(request, node);
    }

    private void replyAttributes(long request, long node) throws IOException {
        structs.putStat(zeros(), filesystem.attributes(node));
        fuse.fuse_reply_attr(request, scratch.get(), Backend.CACHE_SECONDS);
    }

    private void replyEntry(long request, long node) throws IOException {
        fuse.fuse_reply_entry(request, entry(filesystem.attributes(node)));
    }

    /** A {@code fuse_entry_param}: the node, its generation, its {@code stat}, and how long that and its name may be cached. */
    private Pointer entry(Attributes attributes) {
        Pointer entry = zeros();
        entry.putLongLong(0, attributes.node());
        structs.putStat(entry.slice(STAT_IN_ENTRY), attributes);
        long timeouts = STAT_IN_ENTRY + (long) structs.statSize();
        entry.putDouble(timeouts, Backend.CACHE_SECONDS);
        entry.putDouble(timeouts + Double.BYTES, attributes.isFolder() ? Backend.CACHE_SECONDS : 0);
        return entry;
    }

    private void done(long request, IoAction action) throws IOException {
        action.run();
        fuse.fuse_reply_err(request, 0);
    }

    private Pointer zeros() {
        scratch.get().setMemory(0, STRUCT_BYTES, (byte) 0);
        return scratch.get();
    }

    private Pointer pointer(long address) {
        return Pointer.wrap(structs.runtime, address);
    }

    private long handle(long info) {
        return structs.handle(pointer(info));
    }

    private int thread(long request) {
        return fuse.fuse_req_ctx(request).getInt(PID_IN_CONTEXT);
    }

    private boolean isInterrupted(long request) {
        return fuse.fuse_req_interrupted(request) != 0;
    }

    private static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }
}
