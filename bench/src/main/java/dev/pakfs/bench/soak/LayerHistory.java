package dev.pakfs.bench.soak;

import java.util.ArrayList;
import java.util.List;

/**
 * The sets of layers that have been mounted, as bits. While a change is under way either set may show; once its
 * command has returned, only the new one may.
 */
final class LayerHistory {
    private final List<Integer> states = new ArrayList<>(List.of((1 << SoakLayers.BASES) - 1));
    private int settled;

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
        return states.subList(since, states.size()).stream().anyMatch(state -> SoakLayers.winner(file, state) == layer);
    }

    /** How many files there have been under this one's name since that state. */
    synchronized int versions(int file, int since) {
        int versions = 0;
        int last = SoakLayers.ABSENT;
        for (int state : states.subList(since, states.size())) {
            int winner = SoakLayers.winner(file, state);
            versions += winner != last && winner != SoakLayers.ABSENT ? 1 : 0;
            last = winner;
        }
        return versions;
    }
}
