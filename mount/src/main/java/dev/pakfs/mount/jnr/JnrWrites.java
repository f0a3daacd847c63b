package dev.pakfs.mount.jnr;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.OpenMode;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.AttributeChange;
import dev.pakfs.mount.jnr.JnrCallbacks.NameInFolder;
import dev.pakfs.mount.jnr.JnrCallbacks.OnData;
import dev.pakfs.mount.jnr.JnrCallbacks.OnPath;
import java.io.IOException;
import java.time.Instant;
import java.util.Set;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.off_t;
import ru.serce.jnrfuse.struct.FuseOperations;

/** Answers those of libfuse's callbacks by path that change something. */
record JnrWrites(WritableFilesystem filesystem, JnrCallbacks calls) {
    private static final int UNCHANGED = -1;
    // In place of nanoseconds, on Linux and on the others. The only other such value means "now".
    private static final Set<Long> UTIME_OMIT = Set.of((1L << 30) - 2, -2L);

    /** The callbacks of {@code unlink} and {@code rmdir}. */
    public interface OnName {
        @Delegate
        int call(Pointer path);
    }

    /** The callbacks of {@code mkdir} and {@code chmod}. */
    public interface OnMode {
        @Delegate
        int call(Pointer path, int mode);
    }

    /** The callbacks of {@code create} and {@code fsync}. */
    public interface OnFile {
        @Delegate
        int call(Pointer path, int number, Pointer info);
    }

    /** The callback of {@code truncate}. */
    public interface OnSize {
        @Delegate
        int call(Pointer path, @off_t long size);
    }

    /** The callback of {@code ftruncate}. */
    public interface OnOpenSize {
        @Delegate
        int call(Pointer path, @off_t long size, Pointer info);
    }

    /** The callback of {@code fallocate}. */
    public interface OnRange {
        @Delegate
        int call(Pointer path, int mode, @off_t long offset, @off_t long length, Pointer info);
    }

    /** The callback of {@code chown}. */
    public interface OnOwner {
        @Delegate
        int call(Pointer path, int uid, int gid);
    }

    void register() {
        FuseOperations on = calls.operations();
        calls.set(
                on.create, OnFile.class, (path, mode, info) -> calls.run(() -> create(calls.split(path), mode, info)));
        calls.set(on.mkdir, OnMode.class, (path, mode) -> calls.run(() -> makeFolder(calls.split(path), mode)));
        calls.set(on.symlink, OnPath.class, (target, path) -> calls.run(() -> makeLink(calls.split(path), target)));
        calls.set(on.link, OnPath.class, (from, to) -> calls.run(JnrWrites::forbid));
        calls.set(on.unlink, OnName.class, path -> calls.run(() -> remove(calls.split(path), false)));
        calls.set(on.rmdir, OnName.class, path -> calls.run(() -> remove(calls.split(path), true)));
        calls.set(on.rename, OnPath.class, (from, to) -> calls.run(() -> rename(calls.split(from), calls.split(to))));
        calls.set(
                on.chmod,
                OnMode.class,
                (path, mode) -> calls.run(() -> filesystem.setPermissions(calls.node(path), mode)));
        calls.set(on.chown, OnOwner.class, (path, uid, gid) -> calls.run(() -> setOwner(uid, gid)));
        calls.set(
                on.truncate,
                OnSize.class,
                (path, size) -> calls.run(() -> filesystem.truncate(calls.node(path), size)));
        calls.set(
                on.ftruncate,
                OnOpenSize.class,
                (path, size, info) -> calls.run(() -> filesystem.truncate(calls.node(path, info), size)));
        calls.set(on.utimens, OnPath.class, (path, times) -> calls.run(() -> setTimes(calls.node(path), times)));
        calls.set(
                on.fallocate,
                OnRange.class,
                (path, mode, offset, length, info) ->
                        calls.run(() -> filesystem.allocate(calls.structs.handle(info), mode, offset + length)));
        calls.set(
                on.fsync,
                OnFile.class,
                (path, dataOnly, info) -> calls.run(() -> filesystem.sync(calls.node(path, info))));
        calls.set(
                on.fsyncdir,
                OnFile.class,
                (path, dataOnly, info) -> calls.run(() -> filesystem.sync(calls.node(path))));
        calls.set(
                on.write,
                OnData.class,
                (path, buffer, size, offset, info) -> calls.give(() -> filesystem.write(
                        calls.structs.handle(info), offset, JnrStructs.buffer(buffer.address(), size))));
    }

    private void create(NameInFolder at, int mode, Pointer info) throws IOException {
        calls.structs.putOpened(
                info,
                filesystem.open(filesystem.makeFile(at.folder(), at.name(), mode), OpenMode.WRITE, 0),
                false,
                false);
    }

    private void makeFolder(NameInFolder at, int mode) throws IOException {
        filesystem.makeFolder(at.folder(), at.name(), mode);
    }

    private void makeLink(NameInFolder at, Pointer target) throws IOException {
        filesystem.makeLink(at.folder(), at.name(), JnrStructs.bytes(target.address()));
    }

    private void remove(NameInFolder at, boolean isFolder) throws IOException {
        filesystem.forget(filesystem.remove(at.folder(), at.name(), isFolder));
    }

    private void rename(NameInFolder from, NameInFolder to) throws IOException {
        filesystem.forget(filesystem.rename(from.folder(), from.name(), to.folder(), to.name(), () -> {}));
    }

    /** WinFsp sets the owner after a create by an elevated process, and fails the create if that is refused. */
    private void setOwner(int uid, int gid) throws ErrnoException {
        boolean isOwn =
                (uid == UNCHANGED || uid == calls.structs.uid) && (gid == UNCHANGED || gid == calls.structs.gid);
        if (!isOwn && calls.library != FuseLibrary.WINFSP) {
            forbid();
        }
    }

    /** Two {@code timespec}s, of which the second is the time of modification. */
    private void setTimes(long node, Pointer times) throws IOException {
        long nanoseconds = times.getLongLong(24);
        if (nanoseconds >= 0 && nanoseconds < 1_000_000_000) {
            filesystem.setModified(node, AttributeChange.time(times.getLongLong(16), nanoseconds));
        } else if (!UTIME_OMIT.contains(nanoseconds)) {
            filesystem.setModified(node, Instant.now());
        }
    }

    private static void forbid() throws ErrnoException {
        throw new ErrnoException(Errno.EPERM);
    }
}
