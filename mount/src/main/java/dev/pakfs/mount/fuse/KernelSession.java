package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Answers the kernel's requests from a filesystem. The workers share it. */
final class KernelSession {

    private static final int OPEN_DIRECT_IO = 1;
    private static final int OPEN_KEEP_CACHE = 2;
    private static final int OPEN_NO_FLUSH = 32;
    private static final int LISTED_BYTES = 152;

    private final Filesystem filesystem;
    private final boolean wantsReads;
    private final int uid;
    private final int gid;
    private final Pusher pusher;
    private volatile Handshake handshake = Handshake.NONE;

    KernelSession(Filesystem filesystem, int uid, int gid) {
        this.filesystem = filesystem;
        this.wantsReads = filesystem.wantsReads();
        this.pusher = new Pusher(filesystem);
        this.uid = uid;
        this.gid = gid;
    }

    void serve(Request request, Reply reply) {
        int opcode = request.opcode();
        // Nodes live as long as the mount and requests are short, so these three need nothing, not even an answer.
        if (opcode == Request.FORGET || opcode == Request.BATCH_FORGET || opcode == Request.INTERRUPT) {
            return;
        }
        int error;
        try {
            error = answer(opcode, request, reply);
        } catch (Throwable e) {
            // An unanswered request would leave its caller waiting beyond kill -9.
            error = filesystem.failed(e);
        }
        reply.send(request.unique(), error);
    }

    /** One short step of work that no request waits for. False if there is none. */
    boolean workAhead(Reply reply) {
        return pusher.pushAhead(reply);
    }

    /** Fills the reply's body and gives 0, or gives an error number. */
    private int answer(int opcode, Request request, Reply reply) throws PakfsException {
        ByteBuffer out = reply.body();
        switch (opcode) {
            case Request.OPEN -> open(request, reply);
            case Request.RELEASE -> filesystem.release(request.i64(0));
            case Request.READ ->
                filesystem.read(request.i64(0), request.i64(8), out.limit(request.i32(16)), request.thread());
            case Request.LOOKUP -> {
                byte[] name = request.name(0);
                putEntry(out, filesystem.lookup(request.node(), name, 0, name.length));
            }
            case Request.READDIRPLUS -> list(request.node(), request.i64(8), out.limit(request.i32(16)));
            case Request.GETATTR ->
                putAttributes(out.putLong(Backend.CACHE_SECONDS).putLong(0), filesystem.attributes(request.node()));
            case Request.GETXATTR -> {
                return putValue(
                        out, filesystem.attribute(request.node(), new String(request.name(8), UTF_8)), request.i32(0));
            }
            case Request.LISTXATTR -> {
                return putValue(out, filesystem.attributeNames(request.node()), request.i32(0));
            }
            case Request.OPENDIR -> {
                // After one refusal the kernel opens folders by itself, and caches their listings.
                out.putLong(0).putLong(0);
                return handshake.canSkipOpeningFolders() ? Errno.ENOSYS : 0;
            }
            case Request.STATFS -> putTotals(out, filesystem.totals());
            case Request.INIT -> {
                handshake = Handshake.read(request);
                handshake.write(out);
            }
            case Request.RELEASEDIR, Request.DESTROY -> {}
            default -> {
                return Errno.ENOSYS;
            }
        }
        return 0;
    }

    private void open(Request request, Reply reply) {
        long node = request.node();
        long handle = filesystem.open(node, request.thread());
        int flags = OPEN_NO_FLUSH;
        if (!wantsReads) {
            flags |= OPEN_KEEP_CACHE;
            pusher.opening(node, reply);
        } else if (handshake.canMapUncachedFiles()) {
            flags |= OPEN_DIRECT_IO;
        }
        reply.body().putLong(handle).putInt(flags).putInt(0);
    }

    private void list(long folder, long offset, ByteBuffer out) {
        int size = filesystem.listingSize(folder);
        for (int place = (int) Math.min(offset, size); place < size; place++) {
            byte[] name = filesystem.listedName(folder, place);
            int end = out.position() + LISTED_BYTES + (name.length + 7 & -8);
            if (end > out.limit()) {
                return;
            }
            Attributes attributes = filesystem.attributes(filesystem.listedNode(folder, place));
            putEntry(out, attributes);
            out.putLong(attributes.node())
                    .putLong(place + 1L)
                    .putInt(name.length)
                    .putInt(attributes.mode() >> 12);
            out.put(name).position(end);
        }
    }

    /** An entry for node 0 makes the kernel remember that a name is missing. */
    private void putEntry(ByteBuffer out, long node) {
        putEntry(out, node == Filesystem.ABSENT ? new Attributes(node, 0, 0, 0) : filesystem.attributes(node));
    }

    /** A {@code fuse_entry_out}. */
    private void putEntry(ByteBuffer out, Attributes attributes) {
        out.putLong(attributes.node()).putLong(0).putLong(Backend.CACHE_SECONDS).putLong(Backend.CACHE_SECONDS);
        putAttributes(out.putLong(0), attributes);
    }

    /** A {@code fuse_attr}. A link count of 1 tells tools not to infer a folder's sub-folders from it. */
    private void putAttributes(ByteBuffer out, Attributes attributes) {
        long seconds = attributes.seconds();
        int nanoseconds = attributes.nanoseconds();
        out.putLong(attributes.node()).putLong(attributes.size()).putLong(attributes.sectors());
        out.putLong(seconds).putLong(seconds).putLong(seconds);
        out.putInt(nanoseconds).putInt(nanoseconds).putInt(nanoseconds);
        out.putInt(attributes.mode()).putInt(1).putInt(uid).putInt(gid);
        out.putInt(0).putInt(Attributes.BLOCK_SIZE).putInt(0);
    }

    /** A {@code fuse_kstatfs}, with nothing free. */
    private static void putTotals(ByteBuffer out, Filesystem.Totals totals) {
        out.putLong(totals.blocks())
                .putLong(0)
                .putLong(0)
                .putLong(totals.files())
                .putLong(0);
        out.putInt(Attributes.BLOCK_SIZE).putInt(Names.MAX_NAME_BYTES).putInt(Attributes.BLOCK_SIZE);
        out.put(new byte[28]);
    }

    /** A caller with no room asks only for the length. */
    private static int putValue(ByteBuffer out, byte @Nullable [] value, int room) {
        if (value == null) {
            return Errno.ENODATA;
        } else if (room == 0) {
            out.putInt(value.length).putInt(0);
        } else if (value.length > room) {
            return Errno.ERANGE;
        } else {
            out.put(value);
        }
        return 0;
    }
}
