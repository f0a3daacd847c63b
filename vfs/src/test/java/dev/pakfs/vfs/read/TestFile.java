package dev.pakfs.vfs.read;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Storage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** A file of zlib blocks in memory, whose storage records its reads and can be made to wait. */
final class TestFile implements Blocks, Storage {
    static final int PITCH = 1 << 16;

    final byte[] plain;
    final byte[] stored;
    final List<String> readers = new CopyOnWriteArrayList<>();
    volatile Runnable beforeRead = () -> {};
    private final int[] starts;

    TestFile(int blockCount) {
        plain = new byte[blockCount * PITCH];
        starts = new int[blockCount + 1];
        var out = new ByteWriter();
        var random = new Random(blockCount);
        for (int i = 0; i < blockCount; i++) {
            for (int at = 0; at < PITCH; at += 512) {
                plain[i * PITCH + at] = (byte) random.nextInt();
            }
            out.bytes(Compressor.of(Codec.ZLIB).compress(Arrays.copyOfRange(plain, i * PITCH, (i + 1) * PITCH)));
            starts[i + 1] = out.size();
        }
        stored = out.toArray();
    }

    byte[] expected(int position, int length) {
        return Arrays.copyOfRange(plain, position, position + length);
    }

    @Override
    public long size() {
        return plain.length;
    }

    @Override
    public int blockSize() {
        return PITCH;
    }

    @Override
    public Block get(int index) {
        return new Block(this, starts[index], starts[index + 1] - starts[index], PITCH, Codec.ZLIB, null);
    }

    @Override
    public void read(long position, ByteBuffer into) {
        readers.add(Thread.currentThread().getName());
        beforeRead.run();
        into.put(stored, (int) position, into.remaining());
    }

    @Override
    public String name() {
        return "test.pak";
    }

    @Override
    public long modified() {
        return 0;
    }
}
