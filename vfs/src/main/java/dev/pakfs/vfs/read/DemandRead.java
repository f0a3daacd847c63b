package dev.pakfs.vfs.read;

import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;

/** One read that someone waits for, cut along the blocks that it touches. */
final class DemandRead {
    private final Blocks blocks;
    private final ByteBuffer into;
    private final long start;
    private final long end;

    DemandRead(Blocks blocks, long position, ByteBuffer into) {
        this.blocks = blocks;
        this.into = into;
        this.start = position + blocks.startInFirstBlock();
        this.end = start + into.remaining();
    }

    /** Where the wanted part of a block starts in it. */
    int offsetIn(int index) {
        return (int) Math.max(0, start - (long) index * blocks.blockSize());
    }

    /** Where the wanted part of a block goes. */
    ByteBuffer target(int index, Block block) throws PakfsException {
        long blockStart = (long) index * blocks.blockSize();
        long from = Math.max(start, blockStart);
        long to = Math.min(end, blockStart + blocks.blockSize());
        if (to - blockStart > block.size()) {
            throw PakfsException.damaged(
                    block.storage().name(),
                    "the block at byte " + block.position() + " is shorter than its file needs");
        }
        return into.slice(into.position() + (int) (from - start), (int) (to - from));
    }
}
