package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A view whose nodes are all added by path before it is shown, as a subclass does in its constructor. */
public class ListedView implements View {
    private final NodeTable names = new NodeTable(0);
    private final List<ViewNode> nodes = new ArrayList<>(List.of(ViewNode.folder(ViewNode.EXECUTABLE_MODE, 0)));
    private final Map<Integer, List<Integer>> children = new HashMap<>();

    /**
     * Adds a node and the folders that lead to it, which take its time. It replaces a node of the same path, whose
     * spelling stays. A folder with children is only ever replaced by a folder.
     *
     * @return the number of the node at that path
     */
    public final int add(String path, ViewNode node) {
        ViewNode impliedFolder = ViewNode.folder(ViewNode.EXECUTABLE_MODE, node.modified());
        int number = ROOT;
        for (String segment : Names.segments(Names.normalize(path))) {
            int folder = number;
            // A file on the way becomes a folder, and the root takes the time of the first node that is added.
            if (!isFolder(folder) || nodes.size() == 1) {
                nodes.set(folder, impliedFolder);
            }
            byte[] name = segment.getBytes(UTF_8);
            number = names.intern(folder, name, 0, name.length);
            if (number == nodes.size()) {
                nodes.add(impliedFolder);
                children.computeIfAbsent(folder, unused -> new ArrayList<>()).add(number);
            }
        }
        if (node.type() == ViewNode.Type.FOLDER || childCount(number) == 0) {
            nodes.set(number, node);
        }
        return number;
    }

    @Override
    public final int nodeLimit() {
        return nodes.size();
    }

    @Override
    public final ViewNode node(int node) {
        return nodes.get(node);
    }

    @Override
    public final int parent(int node) {
        return names.parent(node);
    }

    @Override
    public final byte[] name(int node) {
        return names.name(node);
    }

    @Override
    public final int childCount(int folder) {
        return children.getOrDefault(folder, List.of()).size();
    }

    @Override
    public final int child(int folder, int index) {
        return children.getOrDefault(folder, List.of()).get(index);
    }

    @Override
    public final int lookup(int folder, byte[] name) {
        return names.find(folder, name, 0, name.length);
    }
}
