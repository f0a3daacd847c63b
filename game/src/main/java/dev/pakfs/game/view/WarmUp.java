package dev.pakfs.game.view;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Decodes a few of a build's own blocks, over and over, before anyone asks. That loads the libraries and classes of the
 * read path, which would otherwise hold up the first read, and gets the JIT to compile it.
 */
final class WarmUp {
    private static final int FILES = 16;
    private static final int BYTES = 1 << 16;
    // A method is compiled after some 200 calls.
    private static final int MIN_READS = 400;
    private static final long MAX_NANOS_FOR_MIN_READS = 60_000_000;

    private WarmUp() {}

    /** It reads on beyond the minimum for as long as {@code timeToSpare} holds. */
    static void run(Tree tree, Dispatcher dispatcher, BooleanSupplier timeToSpare) {
        List<Entry> sample = new ArrayList<>();
        for (int node = tree.nodeLimit() - 1; node > Tree.ROOT; node -= Math.max(1, tree.nodeLimit() / FILES)) {
            if (tree.isFile(node) && tree.entry(node).size() > 0) {
                sample.add(tree.entry(node));
            }
        }
        ByteBuffer buffer = ByteBuffer.allocateDirect(BYTES);
        long start = System.nanoTime();
        for (int i = 0;
                !sample.isEmpty()
                        && ((i < MIN_READS && System.nanoTime() - start < MAX_NANOS_FOR_MIN_READS)
                                || timeToSpare.getAsBoolean());
                i++) {
            // Whole blocks and parts of blocks take different code paths.
            int wanted = i / sample.size() % 2 == 0 ? BYTES : 1;
            try (Content content = sample.get(i % sample.size()).open()) {
                content.read(0, buffer.clear().limit((int) Math.min(wanted, content.size())));
            } catch (PakfsException e) {
                // The read that wants this file will meet the failure again, and report it.
            }
            dispatcher.reset();
        }
    }
}
