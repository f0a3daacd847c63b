package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.function.Consumer;

/**
 * The merged files of some layers. It never changes, so threads may share it; to change the layers, merge a new one.
 * Files and folders are nodes, known by number. A folder exists only while it has a file below it.
 */
public final class Tree {
    public static final int ROOT = NodeTable.ROOT;
    public static final int ABSENT = NodeTable.ABSENT;

    private final LayerStack stack;
    private final NodeTable nodes;
    private final Claims claims;
    private final int[] winners;
    // The children of node n are children[firstChildren[n]] up to children[firstChildren[n + 1]].
    private final int[] firstChildren;
    private final int[] children;

    Tree(LayerStack stack, NodeTable nodes, Claims claims, int[] winners, int[] childCounts) {
        this.stack = stack;
        this.nodes = nodes;
        this.claims = claims;
        this.winners = winners;
        firstChildren = new int[nodes.size() + 1];
        for (int node = 0; node < nodes.size(); node++) {
            firstChildren[node + 1] = firstChildren[node] + childCounts[node];
        }
        children = new int[firstChildren[nodes.size()]];
        for (int node = ROOT + 1; node < nodes.size(); node++) {
            if (winners[node] != LayerStack.NONE || firstChildren[node] < firstChildren[node + 1]) {
                int parent = nodes.parent(node);
                children[firstChildren[parent + 1] - childCounts[parent]--] = node;
            }
        }
    }

    /** {@code showNameless} adds the entries that have no path, under their placeholders. */
    public static Tree merge(List<Layer> layers, boolean showNameless, Consumer<String> warnings) {
        return merge(layers, showNameless, DeleteRule.ANY_PAK, warnings);
    }

    public static Tree merge(List<Layer> layers, boolean showNameless, DeleteRule rule, Consumer<String> warnings) {
        return new Merge(layers, rule, warnings).tree(showNameless);
    }

    /** The rule by which it was merged. */
    public DeleteRule deleteRule() {
        return claims.deleteRule();
    }

    /** Lowest first. */
    public List<Layer> layers() {
        return stack.layers();
    }

    /** One more than the highest node number. Deleted files have numbers too. */
    public int nodeLimit() {
        return nodes.size();
    }

    public boolean isFile(int node) {
        return winners[node] != LayerStack.NONE;
    }

    public boolean isFolder(int node) {
        return node == ROOT || childCount(node) > 0;
    }

    /** The winning entry of a file. */
    public Entry entry(int file) {
        return stack.entry(winners[file]);
    }

    public int parent(int node) {
        return nodes.parent(node);
    }

    public int childCount(int folder) {
        return firstChildren[folder + 1] - firstChildren[folder];
    }

    /** Children are in the order in which the layers list them, which is mostly the order of their data. */
    public int child(int folder, int index) {
        return children[firstChildren[folder] + index];
    }

    /** The name in UTF-8. */
    public byte[] name(int node) {
        return nodes.name(node);
    }

    public String path(int node) {
        return nodes.path(node);
    }

    /** The child with this UTF-8 name in any letter case, or {@link #ABSENT}. */
    public int lookup(int folder, byte[] name, int start, int length) {
        int node = nodes.find(folder, name, start, length);
        return node != ABSENT && (isFile(node) || isFolder(node)) ? node : ABSENT;
    }

    /** The node of a path in any letter case and with either slash, even if it is deleted, or {@link #ABSENT}. */
    public int find(String path) {
        int node = ROOT;
        for (String segment : Names.segments(Names.normalize(path))) {
            byte[] name = segment.getBytes(UTF_8);
            node = node == ABSENT ? ABSENT : nodes.find(node, name, 0, name.length);
        }
        return node;
    }

    /** Every file, in the order of the UTF-8 bytes of the paths. */
    public int[] sortedFiles() {
        try {
            return new TreeView(this).sortedFiles(ROOT);
        } catch (PakfsException e) {
            throw new AssertionError("a tree is listed from memory", e);
        }
    }

    /** Whether more than one entry claims the node. */
    public boolean isContested(int node) {
        return claims.isContested(node);
    }

    /** Every entry that claims the node, the winner first. */
    public List<Claim> claims(int node) {
        return claims.on(node);
    }

    public List<Claim> claims(ChunkId id) {
        return claims.on(id);
    }
}
