package dev.pakfs.game.view;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.ContainerFiles;
import dev.pakfs.game.source.NamelessEntries;
import dev.pakfs.game.source.Parallel;
import dev.pakfs.game.source.RefCounted;
import dev.pakfs.game.source.StagedFile;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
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
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The containers of one build view that have been looked into, and the names of all that is in them. */
final class MappedContainers implements AutoCloseable {
    // By the files that they were made from, so that the next view can take over those that have not changed.
    private final Map<List<StagedFile>, RefCounted<MappedContainer>> containers = new LinkedHashMap<>();
    private final Map<StagedFile, MappedContainer.Part> parts = new HashMap<>();
    private final Map<StagedFile, Layer> unpacked = new HashMap<>();
    private final Tree names;
    private @Nullable PackageGraph packages;

    /** {@code warnings} hears only of the containers that the view before did not have. */
    MappedContainers(
            StagedOverlay staging,
            @Nullable MappedContainers before,
            BuildView.Settings settings,
            BuildOptions options,
            Dispatcher dispatcher)
            throws PakfsException {
        List<MappedContainer> added = new ArrayList<>();
        for (StagedOverlay.Placed placed : settings.looksInside() ? staging.all() : List.<StagedOverlay.Placed>of()) {
            MappedContainer container = containerAt(placed, staging, options.keys());
            if (container != null) {
                List<StagedFile> key = new ArrayList<>(container.files);
                Optional.ofNullable(staging.beside(placed, ".sig")).ifPresent(signature -> key.add(signature.file()));
                RefCounted<MappedContainer> known = before == null ? null : before.containers.get(key);
                containers.put(key, known == null ? RefCounted.of(container) : known.retain());
                if (known == null) {
                    added.add(container);
                }
            }
        }
        try {
            Set<StagedFile> toUnpack = settings.unpack() ? paksToUnpack(staging, options.warnings()) : Set.of();
            var context = new OpenContext(options.keys(), dispatcher, line -> {}, header -> {});
            List<PakfsException> failures = new CopyOnWriteArrayList<>();
            Parallel.forEach(added.size(), i -> {
                try {
                    lookInto(added.get(i), toUnpack, settings.window(), context);
                } catch (PakfsException e) {
                    failures.add(e);
                }
            });
            if (!failures.isEmpty()) {
                throw PakfsException.all(failures);
            }
            added.forEach(container -> container.shortcomings.forEach(options.warnings()));
            names = NamelessEntries.merge(collect(toUnpack), options.withWarnings(line -> {}), staging.project());
        } catch (PakfsException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static @Nullable MappedContainer containerAt(
            StagedOverlay.Placed placed, StagedOverlay staging, KeyRing keys) {
        String extension = placed.file().isFile() ? placed.file().extension() : "";
        // Chromium, which many games embed, has paks of its own.
        if (extension.equals(ContainerFiles.PAK)
                && !Names.segments(Names.fold(placed.path())).contains("binaries")) {
            return new MappedPak(placed, staging.beside(placed, ".sig") != null, keys);
        } else if (!extension.equals(ContainerFiles.TOC)) {
            return null;
        }
        List<StagedFile> files = new ArrayList<>();
        for (StagedOverlay.Placed next = placed;
                next != null;
                next = staging.beside(placed, StoredChunks.suffix(files.size() - 1))) {
            files.add(next.file());
        }
        return new MappedIoStore(placed, files);
    }

    private Set<StagedFile> paksToUnpack(StagedOverlay staging, Consumer<String> warnings) {
        Set<StagedFile> paks = new HashSet<>();
        for (StagedOverlay.Placed placed : staging.all()) {
            if (containerAt(placed, staging, KeyRing.EMPTY) instanceof MappedPak) {
                if (staging.beside(placed, ContainerFiles.TOC) == null) {
                    paks.add(placed.file());
                } else {
                    warnings.accept(placed.file().path
                            + ": it is not unpacked, as the game finds the .utoc beside it through it.");
                }
            }
        }
        return paks;
    }

    private static void lookInto(MappedContainer container, Set<StagedFile> toUnpack, long window, OpenContext context)
            throws PakfsException {
        if (toUnpack.contains(container.files.get(0))) {
            container.readNames(context);
            Optional<PakfsException> locked =
                    requireNonNull(container.layer()).container().missingKey();
            if (locked.isPresent()) {
                throw locked.get();
            }
            return;
        }
        String cost = "Until then it is served as it is, and the logs leave out what is read from it.";
        try {
            if (container instanceof MappedIoStore) {
                container.layOut(window);
                cost = "Until then the logs have chunk ids for its names.";
                container.readNames(context);
            } else {
                container.readNames(context);
                container.layOut(window);
            }
        } catch (PakfsException e) {
            container.shortcomings.add(e.getMessage() + " " + cost);
        }
    }

    private List<Layer> collect(Set<StagedFile> toUnpack) {
        List<Layer> layers = new ArrayList<>();
        for (MappedContainer container : all()) {
            Layer layer = container.layer();
            if (layer != null) {
                layers.add(layer);
                if (toUnpack.contains(container.files.get(0))) {
                    unpacked.put(container.files.get(0), layer);
                }
            }
            for (int i = 0; i < container.parts().size(); i++) {
                parts.put(container.files.get(i), container.parts().get(i));
            }
        }
        return layers;
    }

    List<MappedContainer> all() {
        return containers.values().stream().map(RefCounted::get).toList();
    }

    /** Null unless the file belongs to a container that has been laid out. */
    MappedContainer.@Nullable Part part(StagedFile file) {
        return parts.get(file);
    }

    /** The paks that are replaced by their contents. */
    Map<StagedFile, Layer> unpacked() {
        return unpacked;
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
