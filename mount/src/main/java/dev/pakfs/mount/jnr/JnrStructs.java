package dev.pakfs.mount.jnr;

import com.kenai.jffi.MemoryIO;
import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.vfs.tree.Names;
import java.nio.ByteBuffer;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.FuseFileInfo;
import ru.serce.jnrfuse.struct.Statvfs;
import ru.serce.jnrfuse.struct.Timespec;

/** Reads and fills the C structs that libfuse passes. jnr-fuse gives their layouts on each system. */
final class JnrStructs {
    /** WinFsp takes this for the user who mounts. */
    private static final int CURRENT_USER = -1;

    private static final int DIRECT_IO = 1;
    private static final int KEEP_CACHE = 2;

    final jnr.ffi.Runtime runtime = jnr.ffi.Runtime.getSystemRuntime();
    final int uid;
    final int gid;

    private final ThreadLocal<FileStat> stats = ThreadLocal.withInitial(() -> new FileStat(runtime));
    private final long handleOffset =
            FuseFileInfo.of(Pointer.wrap(runtime, 0)).fh.offset();

    JnrStructs(FuseLibrary library) {
        Libc libc = library == FuseLibrary.WINFSP ? null : Libc.load();
        uid = libc == null ? CURRENT_USER : libc.getuid();
        gid = libc == null ? CURRENT_USER : libc.getgid();
    }

    int statSize() {
        return Struct.size(stats.get());
    }

    /** The thread's {@code stat} laid over this memory, valid until the next call. */
    FileStat stat(Pointer memory) {
        FileStat stat = stats.get();
        stat.useMemory(memory);
        return stat;
    }

    void putStat(Pointer memory, Attributes attributes) {
        FileStat stat = stat(memory);
        stat.st_ino.set(attributes.node());
        stat.st_mode.set(attributes.mode());
        stat.st_nlink.set(attributes.links());
        stat.st_uid.set(uid);
        stat.st_gid.set(gid);
        stat.st_size.set(attributes.size());
        stat.st_blksize.set(Attributes.BLOCK_SIZE);
        stat.st_blocks.set(attributes.sectors());
        // Linux has no birth time here.
        for (Timespec time : new Timespec[] {stat.st_atim, stat.st_mtim, stat.st_ctim, stat.st_birthtime}) {
            if (time != null) {
                time.tv_sec.set(attributes.seconds());
                time.tv_nsec.set(attributes.nanoseconds());
            }
        }
    }

    static void putTotals(Pointer memory, Filesystem.Totals totals) {
        Statvfs out = Statvfs.of(memory);
        out.f_bsize.set(Attributes.BLOCK_SIZE);
        out.f_frsize.set(Attributes.BLOCK_SIZE);
        out.f_blocks.set(totals.blocks());
        out.f_bfree.set(totals.freeBlocks());
        out.f_bavail.set(totals.freeBlocks());
        out.f_files.set(totals.files() + totals.freeBlocks());
        out.f_ffree.set(totals.freeBlocks());
        out.f_namemax.set(Names.MAX_NAME_BYTES);
    }

    /** From a {@code fuse_file_info}. */
    long handle(Pointer info) {
        return info.getLongLong(handleOffset);
    }

    /** Fills in a {@code fuse_file_info}, whose bit fields lie just before the handle. */
    void putOpened(Pointer info, long handle, boolean directIo, boolean keepCache) {
        info.putLongLong(handleOffset, handle);
        info.putInt(
                handleOffset - 4,
                info.getInt(handleOffset - 4) | (directIo ? DIRECT_IO : 0) | (keepCache ? KEEP_CACHE : 0));
    }

    /** Whether a write comes from the page cache, by the field {@code writepage} of 64-bit Linux. */
    static boolean isFromPageCache(Pointer info) {
        return info.getInt(16) != 0;
    }

    static byte[] bytes(long string) {
        return MemoryIO.getInstance().getZeroTerminatedByteArray(string);
    }

    static ByteBuffer buffer(long address, long size) {
        return MemoryIO.getInstance().newDirectByteBuffer(address, (int) size);
    }
}
