package dev.pakfs.game.view;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.ViewNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the start of a few of a build's own files, over and over, before anyone asks. That loads the libraries and classes of the
 * read path, which would otherwise hold up the first read, and gets the JIT to compile it. It has a cache and counts of
 * its own, so none of it shows in those of the mount. It serves one thread at a time.
 */
public final class WarmUp implements AutoCloseable {
    private static final int FILES = 32;
    private static final int BYTES = 1 << 16;
    // By then the optimising compiler has had all of Oodle.
    private static final int READS = 6000;
    // Blocks may be far larger than a read.
    private static final long MAX_DECODED = (long) READS * BYTES;
    // So small that nearly every read decodes. Blocks are still promoted, so Caffeine loads before a reader needs it.
    private static final int CACHE_BYTES = 2 * BYTES;

    private final List<ViewNode> sample;
    private final Dispatcher dispatcher;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(BYTES);
    private int reads;

    WarmUp(List<? extends ViewNode> files, Dispatcher ofBuild) {
        sample = new ArrayList<>(files.subList(0, Math.min(FILES, files.size())));
        dispatcher = ofBuild.withOwnCache(CACHE_BYTES);
    }

    /** On files from all over the tree. */
    static WarmUp of(Tree tree, Dispatcher ofBuild) {
        List<Entry> files = new ArrayList<>();
        for (int node = tree.nodeLimit() - 1; node > Tree.ROOT; node -= Math.max(1, tree.nodeLimit() / FILES)) {
            if (tree.isFile(node) && tree.entry(node).size() > 0) {
                files.add(tree.entry(node));
            }
        }
        return new WarmUp(files, ofBuild);
    }

    /** Makes one read. False if there is no more to do. */
    public boolean step() {
        if (sample.isEmpty() || reads == READS || dispatcher.statistics().bytesDecoded() > MAX_DECODED) {
            return false;
        }
        int turn = reads % sample.size();
        // Whole blocks and parts of blocks take different code paths.
        int wanted = reads++ / sample.size() % 2 == 0 ? BYTES : 1;
        try (Content ofBuild = sample.get(turn).open()) {
            dispatcher.reopen(ofBuild).read(0, buffer.clear().limit((int) Math.min(wanted, ofBuild.size())));
        } catch (PakfsException e) {
            // Its layer has been removed, or else the read that wants this file will meet the failure again and report
            // it.
            sample.remove(turn);
        }
        return true;
    }

    @Override
    public void close() {
        dispatcher.close();
    }
}
