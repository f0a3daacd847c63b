package dev.pakfs.bench.soak;

import java.util.ArrayList;
import java.util.List;

/**
 * The sets of layers that have been mounted, as bits. While a change is under way either set may show; once its
 * command has returned, only the new one may.
 */
final class LayerHistory {
    private final SoakLayers layers;
    private final List<Integer> states = new ArrayList<>();
    private int settled;

    LayerHistory(SoakLayers layers, int firstLayers) {
        this.layers = layers;
        states.add((1 << firstLayers) - 1);
    }

    /** The oldest state that an open which starts now may see. */
    synchronized int now() {
        return settled;
    }

    synchronized int mounted() {
        return states.get(settled);
    }

    synchronized void begin(int mounted) {
        states.add(mounted);
    }

    synchronized void end() {
        settled = states.size() - 1;
    }

    /** Whether the layer, or {@link SoakLayers#ABSENT}, has won the file at any time since that state. */
    synchronized boolean allows(int file, int layer, int since) {
        return states.subList(since, states.size()).stream().anyMatch(state -> layers.winner(file, state) == layer);
    }

    /** Whether the layer has been mounted, or has been unmounted, at any time since that state. */
    synchronized boolean hasBeen(boolean mounted, int layer, int since) {
        return states.subList(since, states.size()).stream()
                .anyMatch(state -> (state >> layer & 1) == (mounted ? 1 : 0));
    }

    /** Whether any layer has supplied the file since that state. */
    synchronized boolean hasExisted(int file, int since) {
        return states.subList(since, states.size()).stream()
                .anyMatch(state -> layers.winner(file, state) != SoakLayers.ABSENT);
    }
}
