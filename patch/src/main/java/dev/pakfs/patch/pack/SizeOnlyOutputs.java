package dev.pakfs.patch.pack;

import dev.pakfs.vfs.io.OutputFile;
import java.nio.file.Path;

/** Outputs that discard their bytes and keep only their total size. */
public final class SizeOnlyOutputs implements OutputFile.Opener {
    private long committed;

    public long size() {
        return committed;
    }

    @Override
    public OutputFile open(Path path) {
        return new OutputFile() {
            private long size;

            @Override
            public void write(long position, byte[] bytes) {
                size = Math.max(size, position + bytes.length);
            }

            /** What is read back gets encrypted or moved, and neither changes a size. */
            @Override
            public byte[] read(long position, int length) {
                return new byte[length];
            }

            @Override
            public void truncate(long limit) {
                size = Math.min(size, limit);
            }

            @Override
            public void commit() {
                committed += size;
            }

            @Override
            public void close() {}
        };
    }
}
