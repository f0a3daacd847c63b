package dev.pakfs.vfs.tree;

import java.util.ArrayList;
import java.util.List;

/** The layers in order, with one run of numbers over all their entries. A higher number is higher in the order. */
final class LayerStack {
    static final int NONE = -1;

    private final List<Layer> layers;
    private final int[] firstEntries;

    LayerStack(List<Layer> unordered) {
        var ordered = new ArrayList<>(unordered);
        ordered.sort(Layer.ORDER);
        layers = List.copyOf(ordered);
        firstEntries = new int[layers.size() + 1];
        for (int i = 0; i < layers.size(); i++) {
            firstEntries[i + 1] = Math.addExact(
                    firstEntries[i], layers.get(i).container().names().size());
        }
    }

    /** Lowest first. */
    List<Layer> layers() {
        return layers;
    }

    int firstEntry(int layer) {
        return firstEntries[layer];
    }

    int entryCount() {
        return firstEntries[layers.size()];
    }

    Entry entry(int number) {
        int low = 0;
        for (int high = layers.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firstEntries[middle] <= number) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return new Entry(layers.get(low), number - firstEntries[low]);
    }
}
