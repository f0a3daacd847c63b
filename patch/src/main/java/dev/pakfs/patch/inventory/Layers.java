package dev.pakfs.patch.inventory;

import dev.pakfs.iostore.IoStore;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.DeleteRule;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Questions about a layer that have one answer whether it is open or comes from a snapshot. */
public final class Layers {
    private static final long GLOBAL_CONTAINER_ID = -1;

    private static final Pattern PATCH_SUFFIX = Pattern.compile("(?i)(-Removals)?(_\\d+)?_P$");

    private Layers() {}

    /** What a container's name shares with those of its patches, such as {@code pakchunk1-Windows}. */
    public static String baseName(String stem) {
        return PATCH_SUFFIX.matcher(stem).replaceFirst("");
    }

    /** The containers but {@code global.utoc}. The first is the largest of the base, which a new one should resemble. */
    public static List<Layer> mainFirst(List<Layer> layers) {
        return layers.stream()
                .filter(layer -> !isLoose(layer) && containerId(layer) != GLOBAL_CONTAINER_ID)
                .sorted(Comparator.comparing(Layers::isPatch).thenComparing(layer -> -entryCount(layer)))
                .toList();
    }

    /** Lays further layers over a build, by that build's rule for delete records. */
    public static Tree stack(Tree base, List<Layer> upper) {
        return stack(base.layers(), upper, base.deleteRule());
    }

    /** Merges layers in the order given, whatever their names say: those of {@code lower}, then those of {@code upper}. */
    public static Tree stack(List<Layer> lower, List<Layer> upper, DeleteRule rule) {
        List<Layer> layers = new ArrayList<>();
        for (Layer layer : Stream.concat(lower.stream(), upper.stream()).toList()) {
            var priority = new Layer.Priority(
                    layers.size(),
                    "",
                    layers.size() >= lower.size() || layer.priority().patch());
            layers.add(new Layer(layer.name(), layer.container(), priority, layer.sortKey()));
        }
        return Tree.merge(layers, true, rule, warning -> {});
    }

    public static boolean isLoose(Layer layer) {
        return layer.container().addressing() == Container.Addressing.LOOSE;
    }

    public static boolean isIoStore(Layer layer) {
        return layer.container().addressing() == Container.Addressing.CHUNK_ID;
    }

    /** Whether the layer is a container of a patch or a mod. */
    public static boolean isPatch(Layer layer) {
        return layer.priority().patch() && !isLoose(layer);
    }

    /** The name of the layer's file or folder, without its parents and a container's extension. */
    public static String stem(Layer layer) {
        List<String> segments = Names.segments(layer.name());
        String file = segments.isEmpty() ? "" : segments.get(segments.size() - 1);
        return isLoose(layer) ? file : ContainerFiles.stem(file);
    }

    /** The id of an IoStore container, and 0 for any other layer. */
    public static long containerId(Layer layer) {
        return layer.container() instanceof SnapshotContainer snapshot
                ? snapshot.containerId
                : layer.container() instanceof IoStore store ? store.containerId() : 0;
    }

    /** Counts overridden entries too, which a snapshot does not list. */
    static int entryCount(Layer layer) {
        return layer.container() instanceof SnapshotContainer snapshot
                ? snapshot.entryCount
                : layer.container().names().size();
    }
}
