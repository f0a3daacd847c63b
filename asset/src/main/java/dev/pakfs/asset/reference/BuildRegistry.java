package dev.pakfs.asset.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.registry.AssetRegistry;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What the asset registries of a build say: the game's own, and those of its plugins. */
public final class BuildRegistry {
    private static final String FILE_NAME = "assetregistry.bin";

    private final Map<String, Listed> softByPackage = new HashMap<>();
    private final Map<String, List<String>> primaryAssetsByType = new TreeMap<>();

    /** The soft references of one package, and the layer of the registry that lists them. */
    private record Listed(Layer layer, Set<String> targets) {}

    /** A registry that cannot be read is left out, with a warning. */
    BuildRegistry(Tree tree, Consumer<String> warnings) {
        for (int file = Tree.ROOT + 1; file < tree.nodeLimit(); file++) {
            if (tree.isFile(file)
                    && Names.fold(new String(tree.name(file), UTF_8)).endsWith(FILE_NAME)) {
                Entry entry = tree.entry(file);
                try (Content content = entry.open()) {
                    add(AssetRegistry.read(DataFile.bytesOf(content, entry.path()), entry.path()), entry.layer());
                } catch (PakfsException e) {
                    warnings.accept(e.getMessage() + " Its soft references and primary assets are not used.");
                }
            }
        }
    }

    /** The packages of the primary assets, by their type in lower case. */
    public Map<String, List<String>> primaryAssets() {
        return primaryAssetsByType;
    }

    /** None if the package comes from a patch above the registry, which then tells of an older version. */
    Set<String> softReferences(String packageName, Layer layer) {
        Listed listed = softByPackage.get(Names.fold(packageName));
        boolean isStale = listed != null
                && layer.priority().patch()
                && layer.priority().value() > listed.layer.priority().value();
        return listed == null || isStale ? Set.of() : listed.targets;
    }

    private void add(AssetRegistry registry, Layer layer) {
        BiConsumer<String, String> addReference = (from, to) -> softByPackage
                .computeIfAbsent(Names.fold(from), key -> new Listed(layer, new LinkedHashSet<>()))
                .targets
                .add(NameCandidates.packageOf(to));
        registry.dependencies()
                .forEach((from, dependencies) -> dependencies.stream()
                        .filter(AssetRegistry.Dependency::isSoftInGame)
                        .forEach(dependency -> addReference.accept(from, dependency.packageName())));
        for (AssetRegistry.Asset asset : registry.assets()) {
            asset.bundles().values().stream()
                    .flatMap(List::stream)
                    .forEach(path -> addReference.accept(asset.packageName(), path));
            asset.tag("PrimaryAssetType")
                    .ifPresent(type -> primaryAssetsByType
                            .computeIfAbsent(Names.fold(type), key -> new ArrayList<>())
                            .add(asset.packageName()));
        }
    }
}
