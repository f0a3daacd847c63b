package dev.pakfs.pak;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;

/** Where one of a pak's indexes lies, with the SHA-1 of its plain bytes, padding included. */
@SuppressWarnings("ArrayRecordComponent")
record IndexPart(long offset, long size, byte[] hash) {
    static IndexPart read(ByteReader in) throws PakfsException {
        return new IndexPart(in.i64(), in.i64(), in.bytes(Sha1.BYTES));
    }

    void write(ByteWriter out) {
        out.i64(offset).i64(size).bytes(hash);
    }

    boolean endsBy(long limit) {
        return offset >= 0 && size >= 0 && offset <= limit - size;
    }
}
