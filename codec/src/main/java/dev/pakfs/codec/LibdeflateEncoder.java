package dev.pakfs.codec;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/** Writes zlib or gzip through libdeflate. Each call borrows a compressor and its buffers, so threads may share it. */
final class LibdeflateEncoder implements UnaryOperator<byte[]> {
    private static final Cleaner CLEANER = Cleaner.create();

    private final SystemLibrary.Function allocate;
    private final SystemLibrary.Function compress;
    private final SystemLibrary.Function free;
    private final int level;
    private final Queue<Buffers> idle = new ConcurrentLinkedQueue<>();

    private static final class Buffers {
        final long state;
        ByteBuffer plain = ByteBuffer.allocateDirect(1 << 16);
        ByteBuffer stored = ByteBuffer.allocateDirect(bound(1 << 16));

        Buffers(long state) {
            this.state = state;
        }
    }

    LibdeflateEncoder(SystemLibrary library, Codec codec, int level) {
        this.allocate = library.function("libdeflate_alloc_compressor");
        this.compress = library.function(codec == Codec.GZIP ? "libdeflate_gzip_compress" : "libdeflate_zlib_compress");
        this.free = library.function("libdeflate_free_compressor");
        this.level = level;
    }

    @Override
    public byte[] apply(byte[] plain) {
        Buffers borrowed = idle.poll();
        Buffers work = borrowed == null ? newBuffers() : borrowed;
        if (work.plain.capacity() < plain.length) {
            work.plain = ByteBuffer.allocateDirect(plain.length);
            work.stored = ByteBuffer.allocateDirect(bound(plain.length));
        }
        int length = (int) compress.call(
                work.state,
                SystemLibrary.address(work.plain.put(0, plain)),
                plain.length,
                SystemLibrary.address(work.stored),
                work.stored.capacity(),
                0);
        if (length == 0) {
            throw new IllegalStateException("libdeflate overran its bound");
        }
        byte[] stored = new byte[length];
        work.stored.get(0, stored);
        idle.add(work);
        return stored;
    }

    private Buffers newBuffers() {
        long state = allocate.call(level);
        if (state == 0) {
            throw new OutOfMemoryError("libdeflate");
        }
        var work = new Buffers(state);
        SystemLibrary.Function release = free;
        CLEANER.register(work, () -> release.call(state));
        return work;
    }

    /** An upper bound on the output. Incompressible data grows by only 5 bytes in 5,000. */
    private static int bound(int size) {
        return size + size / 8 + 256;
    }
}
