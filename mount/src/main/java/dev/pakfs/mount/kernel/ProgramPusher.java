package dev.pakfs.mount.kernel;

import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Puts a program or a library into the page cache at its first open, for a mount that has no read-ahead. Such a file is
 * mapped, and would otherwise take a round trip for each page.
 */
final class ProgramPusher {
    private static final long MAX_SIZE = 1L << 30;
    private static final int ELF_MAGIC = 0x7F454C46;
    private static final int WINDOWS_MAGIC = 'M' << 8 | 'Z';

    private final Filesystem filesystem;
    private final PushLocks locks = new PushLocks();

    ProgramPusher(Filesystem filesystem) {
        this.filesystem = filesystem;
    }

    /** Must return before the open is answered. It uses the reply's body. */
    void opening(long file, long handle, FuseReply reply) {
        if (!locks.begin(file)) {
            return;
        }
        try {
            Optional<HostFile> host = filesystem.hostFile(handle);
            if (host.isPresent() && isProgram(host.get())) {
                push(file, host.get(), reply);
            }
        } catch (PakfsException e) {
            // The open succeeds, and the read that meets the same failure reports it.
        } finally {
            locks.end(file, true);
        }
    }

    /** Must return before the file is changed, since a push would bring its old bytes back. */
    void changing(long file) {
        if (locks.begin(file)) {
            locks.end(file, true);
        }
    }

    private static boolean isProgram(HostFile file) throws PakfsException {
        if (file.size() < Integer.BYTES || file.size() > MAX_SIZE) {
            return false;
        }
        int magic = ByteBuffer.wrap(file.bytes(0, Integer.BYTES)).getInt();
        return magic == ELF_MAGIC || magic >>> 16 == WINDOWS_MAGIC;
    }

    private static void push(long node, HostFile file, FuseReply reply) throws PakfsException {
        boolean stored = true;
        for (long at = 0; stored && at < file.size(); at += Backend.MAX_DATA) {
            file.read(at, reply.body().limit((int) Math.min(Backend.MAX_DATA, file.size() - at)));
            stored = reply.store(node, at);
        }
    }
}
