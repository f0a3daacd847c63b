package dev.pakfs.mount.fuse;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.fuse.JnrCallbacks.OnData;
import dev.pakfs.mount.fuse.JnrCallbacks.OnPath;
import dev.pakfs.mount.fuse.JnrCallbacks.Place;
import java.io.IOException;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.off_t;
import ru.serce.jnrfuse.struct.FuseOperations;

/** Answers those of libfuse's callbacks that change something. libfuse itself keeps an open file from being removed. */
record JnrWrites(WritableFilesystem filesystem, JnrCallbacks calls) {
    private static final int UNCHANGED = -1;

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
                on.create, OnFile.class, (path, mode, info) -> calls.run(() -> create(calls.place(path), mode, info)));
        calls.set(on.mkdir, OnMode.class, (path, mode) -> calls.run(() -> makeFolder(calls.place(path), mode)));
        calls.set(on.symlink, OnPath.class, (target, path) -> calls.run(() -> makeLink(calls.place(path), target)));
        calls.set(on.link, OnPath.class, (from, to) -> calls.run(JnrWrites::forbid));
        calls.set(on.unlink, OnName.class, path -> calls.run(() -> remove(calls.place(path), false)));
        calls.set(on.rmdir, OnName.class, path -> calls.run(() -> remove(calls.place(path), true)));
        calls.set(on.rename, OnPath.class, (from, to) -> calls.run(() -> rename(calls.place(from), calls.place(to))));
        calls.set(
                on.chmod,
                OnMode.class,
                (path, mode) -> calls.run(() -> filesystem.setPermissions(calls.node(path), mode)));
        calls.set(on.chown, OnOwner.class, (path, uid, gid) -> calls.run(() -> setOwner(uid, gid)));
        calls.set(
                on.truncate,
                OnSize.class,
                (path, size) -> calls.run(() -> filesystem.truncate(calls.node(path), size)));
        calls.set(on.utimens, OnPath.class, (path, times) -> calls.run(() -> setTimes(calls.node(path), times)));
        calls.set(
                on.fallocate,
                OnRange.class,
                (path, mode, offset, length, info) ->
                        calls.run(() -> filesystem.allocate(calls.handle(info), mode, offset + length)));
        calls.set(on.fsync, OnFile.class, (path, dataOnly, info) -> calls.run(() -> filesystem.sync(calls.node(path))));
        calls.set(
                on.fsyncdir,
                OnFile.class,
                (path, dataOnly, info) -> calls.run(() -> filesystem.sync(calls.node(path))));
        calls.set(
                on.write,
                OnData.class,
                (path, buffer, size, offset, info) -> calls.give(
                        () -> filesystem.write(calls.handle(info), offset, JnrCallbacks.buffer(buffer, size))));
    }

    private void create(Place place, int mode, Pointer info) throws IOException {
        calls.opened(
                info, filesystem.open(filesystem.makeFile(place.folder(), place.name(), mode), false, 0), false, false);
    }

    private void makeFolder(Place place, int mode) throws IOException {
        filesystem.makeFolder(place.folder(), place.name(), mode);
    }

    private void makeLink(Place place, Pointer target) throws IOException {
        filesystem.makeLink(place.folder(), place.name(), JnrCallbacks.bytes(target));
    }

    private void remove(Place place, boolean isFolder) throws IOException {
        filesystem.forget(filesystem.remove(place.folder(), place.name(), isFolder));
    }

    private void rename(Place from, Place to) throws IOException {
        filesystem.forget(filesystem.rename(from.folder(), from.name(), to.folder(), to.name()));
    }

    private void setOwner(int uid, int gid) throws ErrnoException {
        if ((uid != UNCHANGED && uid != calls.uid) || (gid != UNCHANGED && gid != calls.gid)) {
            forbid();
        }
    }

    /** Two {@code timespec}s, of which the second is the time of modification. */
    private void setTimes(long node, Pointer times) throws IOException {
        filesystem.setModified(node, times.getLongLong(16) * 1000 + times.getLongLong(24) / 1_000_000);
    }

    private static void forbid() throws ErrnoException {
        throw new ErrnoException(Errno.EPERM);
    }
}
