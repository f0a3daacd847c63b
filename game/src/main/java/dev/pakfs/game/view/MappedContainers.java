package dev.pakfs.game.view;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.NamelessEntries;
import dev.pakfs.game.source.RefCounted;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mapped containers of one build view, and the names of all that is in them. It is empty until {@link #map}. */
final class MappedContainers implements AutoCloseable {
    // By the files that they were made from, so that the next view can take over those that have not changed.
    private final Map<List<SourceFile>, RefCounted<MappedContainer>> containers = new LinkedHashMap<>();
    private final Map<SourceFile, MappedContainer.Part> parts = new HashMap<>();
    private final Set<SourceFile> unpacked = new HashSet<>();
    private Tree names = Tree.merge(List.of(), false, line -> {});
    private @Nullable PackageGraph packages;

    /** Maps the containers among the files. Those that the view {@code before} had are taken over, with no warnings. */
    void map(
            List<StagedOverlay.Placed> files,
            StagedOverlay overlay,
            SourceSet sources,
            BuildView.Settings settings,
            @Nullable MappedContainers before,
            Consumer<String> warnings)
            throws PakfsException {
        BuildOptions options = sources.options();
        List<MappedContainer> added = new ArrayList<>();
        for (StagedOverlay.Placed placed : files) {
            MappedContainer container = containerAt(placed, overlay, options.keys());
            if (container == null) {
                continue;
            }
            if (settings.unpack() && container instanceof MappedPak) {
                if (overlay.beside(placed, ContainerFiles.TOC).isEmpty()) {
                    unpacked.add(placed.file());
                } else {
                    warnings.accept(
                            container.name + ": it is not unpacked, as the game finds the .utoc beside it through it.");
                }
            }
            List<SourceFile> key = new ArrayList<>(container.files);
            overlay.beside(placed, ContainerFiles.SIGNATURE).ifPresent(key::add);
            RefCounted<MappedContainer> known = before == null ? null : before.containers.get(key);
            containers.put(key, known == null ? RefCounted.of(container) : known.retain());
            if (known == null) {
                added.add(container);
            }
        }
        var context = new OpenContext(options.keys(), sources.dispatcher(), line -> {}, header -> {});
        List<PakfsException> failures =
                TaskPool.map(added, container -> open(container, settings.window(), context)).stream()
                        .flatMap(Optional::stream)
                        .toList();
        if (!failures.isEmpty()) {
            throw PakfsException.all(failures);
        }
        added.forEach(container -> container.shortcomings.forEach(warnings));
        for (MappedContainer container : all()) {
            for (int i = 0; i < container.parts().size(); i++) {
                parts.put(container.files.get(i), container.parts().get(i));
            }
        }
        names = NamelessEntries.merge(layers(container -> true), options.withWarnings(line -> {}));
    }

    private static @Nullable MappedContainer containerAt(
            StagedOverlay.Placed placed, StagedOverlay overlay, KeyRing keys) {
        String extension = placed.file().isFile() ? placed.file().extension() : "";
        // Chromium, which many games embed, has paks of its own.
        if (extension.equals(ContainerFiles.PAK)
                && !Names.segments(Names.fold(placed.path())).contains("binaries")) {
            return new MappedPak(
                    placed, overlay.beside(placed, ContainerFiles.SIGNATURE).orElse(null), keys);
        } else if (!extension.equals(ContainerFiles.TOC)) {
            return null;
        }
        List<SourceFile> files = new ArrayList<>();
        for (Optional<SourceFile> next = Optional.of(placed.file());
                next.isPresent();
                next = overlay.beside(placed, ContainerFiles.partitionSuffix(files.size() - 1))) {
            files.add(next.get());
        }
        return new MappedIoStore(placed, files, keys);
    }

    /** Only a pak that is to be unpacked can fail. Any other container is served as shipped, with a shortcoming. */
    private Optional<PakfsException> open(MappedContainer container, long window, OpenContext context) {
        boolean isUnpacked = isUnpacked(container.files.get(0));
        String cost = "Until then it is served as it is, and the logs leave out what is read from it.";
        try {
            if (container instanceof MappedIoStore) {
                container.layOut(window);
                cost = "Until then the logs have chunk ids for its names.";
            }
            container.readNames(context);
            if (isUnpacked) {
                return requireNonNull(container.layer()).container().missingKey();
            } else if (container instanceof MappedPak) {
                container.layOut(window);
            }
        } catch (PakfsException e) {
            if (isUnpacked) {
                return Optional.of(e);
            }
            container.shortcomings.add(e.getMessage() + " " + cost);
        }
        return Optional.empty();
    }

    private List<Layer> layers(Predicate<MappedContainer> isWanted) {
        return all().stream()
                .filter(isWanted)
                .flatMap(container -> Stream.ofNullable(container.layer()))
                .toList();
    }

    List<MappedContainer> all() {
        return containers.values().stream().map(RefCounted::get).toList();
    }

    /** Null unless the file belongs to a container that has been laid out. */
    MappedContainer.@Nullable Part part(SourceFile file) {
        return parts.get(file);
    }

    /** Whether the file is a pak that is replaced by its contents. */
    boolean isUnpacked(SourceFile file) {
        return unpacked.contains(file);
    }

    List<Layer> unpackedLayers() {
        return layers(container -> isUnpacked(container.files.get(0)));
    }

    Tree names() {
        return names;
    }

    synchronized PackageGraph packages() {
        if (packages == null) {
            packages = new PackageGraph(names, line -> {});
        }
        return packages;
    }

    Optional<String> packageOf(String path) {
        int node = names.find(path);
        return node != Tree.ABSENT && names.isFile(node) ? AccessRecord.packageOf(node, packages()) : Optional.empty();
    }

    @Override
    public void close() {
        containers.values().forEach(RefCounted::close);
    }
}
