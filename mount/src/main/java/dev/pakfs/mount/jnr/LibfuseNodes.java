package dev.pakfs.mount.jnr;

import jnr.ffi.Pointer;
import jnr.ffi.annotations.In;
import org.jspecify.annotations.Nullable;

/** The calls of libfuse 2's low-level interface, on 64-bit Linux. A request is a plain address. */
public interface LibfuseNodes {
    @Nullable
    Pointer fuse_lowlevel_new(long arguments, Pointer operations, long size, long data);

    void fuse_session_add_chan(Pointer session, Pointer channel);

    int fuse_session_loop(Pointer session);

    Pointer fuse_req_ctx(long request);

    int fuse_req_interrupted(long request);

    long fuse_add_direntry(long request, long buffer, long room, @In byte[] name, Pointer stat, long offset);

    void fuse_reply_none(long request);

    int fuse_reply_err(long request, int error);

    int fuse_reply_entry(long request, Pointer entry);

    int fuse_reply_create(long request, Pointer entry, Pointer info);

    int fuse_reply_attr(long request, Pointer stat, double timeout);

    int fuse_reply_open(long request, Pointer info);

    int fuse_reply_write(long request, long count);

    int fuse_reply_buf(long request, long buffer, long size);

    int fuse_reply_readlink(long request, @In byte[] target);

    int fuse_reply_statfs(long request, Pointer totals);

    int fuse_reply_xattr(long request, long size);
}
