package dev.pakfs.pak;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.List;

/** The pak through which the engine finds an IoStore container. Every engine that has IoStore reads its version. */
public final class EmptyPak {
    private EmptyPak() {}

    public static byte[] bytes(KeyGuid keyGuid) {
        byte[] hashIndex = new byte[8];
        byte[] directoryIndex = new byte[4];
        var out = new ByteWriter().bytes(hashIndex).bytes(directoryIndex);

        var primary = new ByteWriter().string("/").i32(0).i64(0);
        new IndexPart(0, hashIndex.length, Sha1.of(hashIndex)).write(primary.i32(1));
        new IndexPart(hashIndex.length, directoryIndex.length, Sha1.of(directoryIndex)).write(primary.i32(1));
        byte[] index = primary.i32(0).i32(0).toArray();

        var part = new IndexPart(out.size(), index.length, Sha1.of(index));
        out.bytes(index);
        new PakFooter(out.size(), PakVersion.V11, keyGuid, false, part, List.of(), CipherMode.ECB, List.of())
                .write(out);
        return out.toArray();
    }
}
