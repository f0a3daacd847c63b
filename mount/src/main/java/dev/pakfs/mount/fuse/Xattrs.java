package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.files.Errno;
import dev.pakfs.mount.files.ErrnoException;
import dev.pakfs.mount.files.Filesystem;
import java.io.IOException;

/** A node's extended attributes, as both back ends must give them. A caller with no room asks only for the length. */
public final class Xattrs {
    private Xattrs() {}

    /** The names, each ended by a zero byte. */
    public static byte[] names(Filesystem filesystem, long id, long room) throws IOException {
        var names = new StringBuilder();
        filesystem.xattrs(id).keySet().forEach(name -> names.append(name).append('\0'));
        return fitting(names.toString(), room);
    }

    public static byte[] value(Filesystem filesystem, long id, byte[] name, long room) throws IOException {
        String value = filesystem.xattrs(id).get(new String(name, UTF_8));
        if (value == null) {
            throw new ErrnoException(Errno.ENODATA);
        }
        return fitting(value, room);
    }

    private static byte[] fitting(String text, long room) throws ErrnoException {
        byte[] bytes = text.getBytes(UTF_8);
        if (room > 0 && bytes.length > room) {
            throw new ErrnoException(Errno.ERANGE);
        }
        return bytes;
    }
}
