package dev.pakfs.pak;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.write.WriteOptions;

/** The empty pak without which the engine ignores an IoStore container. Every engine with IoStore reads version 11. */
public final class EmptyPak {
    private EmptyPak() {}

    public static byte[] bytes(KeyGuid keyGuid) {
        var options =
                new WriteOptions("/", Compressor.of(Codec.NONE), 1 << 16, CipherMode.NONE, null, keyGuid, 1, null);
        var pak = new ByteWriter();
        new IndexWriter(PakWriter.Layout.of(PakVersion.V11), options).finish(0).forEach(pak::bytes);
        return pak.toArray();
    }
}
