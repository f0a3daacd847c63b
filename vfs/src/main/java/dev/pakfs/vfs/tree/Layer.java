package dev.pakfs.vfs.tree;

import java.util.Comparator;

/**
 * A container with its place in the order.
 *
 * @param name what reports call it; unique in a build
 * @param sortKey what breaks a tie of priorities, in the direction that the container's addressing gives
 * @param hasSignatureFile whether it is a pak with a {@code .sig} beside it
 */
public record Layer(String name, Container container, Priority priority, String sortKey, boolean hasSignatureFile) {
    /** Lowest first, so that the last layer wins. */
    static final Comparator<Layer> ORDER = Layer::compare;

    public Layer(String name, Container container, Priority priority, String sortKey) {
        this(name, container, priority, sortKey, false);
    }

    /**
     * The higher value wins.
     *
     * @param reason how the value came about, in words
     * @param patch whether the layer is a patch or mod, and not part of the base
     */
    public record Priority(long value, String reason, boolean patch) {
        /** Where loose folders start: above all that a name can give. */
        public static final long LOOSE = 1_000_000_000_000_000L;
    }

    private static int compare(Layer a, Layer b) {
        Container.Addressing addressing = a.container.addressing();
        if (a.priority.value != b.priority.value) {
            return Long.compare(a.priority.value, b.priority.value);
        } else if (addressing != b.container.addressing()) {
            return addressing.compareTo(b.container.addressing());
        }
        int byPath = Names.fold(a.sortKey).compareTo(Names.fold(b.sortKey));
        int order = byPath != 0 ? byPath : a.sortKey.compareTo(b.sortKey);
        return addressing == Container.Addressing.CHUNK_ID ? -order : order;
    }
}
