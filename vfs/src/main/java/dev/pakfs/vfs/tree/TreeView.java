package dev.pakfs.vfs.tree;

/** The view of what is stored: each file is the winning {@link Entry} of a tree, and has the tree's node number. */
public class TreeView implements View {
    private final Tree tree;
    private final ViewNode folder;

    public TreeView(Tree tree) {
        this.tree = tree;
        long newest = 0;
        for (Layer layer : tree.layers()) {
            if (layer.container().names().size() > 0) {
                newest = Math.max(newest, layer.container().modified(0));
            }
        }
        this.folder = ViewNode.folder(ViewNode.EXECUTABLE_MODE, newest);
    }

    @Override
    public int nodeLimit() {
        return tree.nodeLimit();
    }

    @Override
    public ViewNode node(int node) {
        return tree.isFile(node) ? tree.entry(node) : folder;
    }

    @Override
    public boolean isFolder(int node) {
        return !tree.isFile(node);
    }

    @Override
    public int parent(int node) {
        return tree.parent(node);
    }

    @Override
    public byte[] name(int node) {
        return tree.name(node);
    }

    @Override
    public String path(int node) {
        return tree.path(node);
    }

    @Override
    public int childCount(int folder) {
        return tree.childCount(folder);
    }

    @Override
    public int child(int folder, int index) {
        return tree.child(folder, index);
    }

    @Override
    public int lookup(int folder, byte[] name) {
        return tree.lookup(folder, name, 0, name.length);
    }
}
