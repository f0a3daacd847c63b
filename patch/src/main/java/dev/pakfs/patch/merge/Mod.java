package dev.pakfs.patch.merge;

import dev.pakfs.patch.convert.DecodedEdits;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.convert.PackageConversion;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One mod or patch: a container with its companions, or a folder. */
public record Mod(String name, Inventory files) {
    /** As {@link #among(List)}, with the edited JSON in folders turned into the files of {@code base} that it stands for. */
    public static List<Mod> among(
            List<Layer> lowestFirst, Inventory base, EditedFiles.Decoders decoders, JobContext context)
            throws PakfsException {
        List<Mod> mods = new ArrayList<>();
        for (Mod mod : among(lowestFirst)) {
            Inventory edited = DecodedEdits.find(mod.files, file -> true, base, decoders, context)
                    .over(mod.files);
            mods.add(new Mod(mod.name, PackageConversion.forPatch(base, edited, true, false, context)));
        }
        return mods;
    }

    /** Groups layers that differ only in their extension, such as a {@code .utoc} and its {@code .pak}. The lowest comes first. */
    static List<Mod> among(List<Layer> lowestFirst) {
        Map<String, List<Layer>> byName = new LinkedHashMap<>();
        for (Layer layer : lowestFirst) {
            String name = Layers.isLoose(layer) ? layer.name() : ContainerFiles.stem(layer.name());
            // Paks and IoStore containers break a tie in opposite ways, and a mod's packages are in its IoStore
            // container.
            List<Layer> earlier = Layers.isIoStore(layer) ? byName.remove(name) : null;
            byName.computeIfAbsent(name, any -> Objects.requireNonNullElseGet(earlier, ArrayList::new))
                    .add(layer);
        }
        return byName.entrySet().stream()
                .map(mod -> new Mod(
                        mod.getKey(), Inventory.of(mod.getKey(), Tree.merge(mod.getValue(), true, warning -> {}))))
                .toList();
    }
}
