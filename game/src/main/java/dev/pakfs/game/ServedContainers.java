package dev.pakfs.game;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.PackageGraph;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.vfs.Dispatcher;
import dev.pakfs.vfs.KeyRing;
import dev.pakfs.vfs.Layer;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.OpenContext;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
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
final class ServedContainers implements AutoCloseable {
    // By the files that they were made from, so that the next view can take over those that have not changed.
    private final Map<List<StagedFile>, Shared<ServedContainer>> containers = new LinkedHashMap<>();
    private final Map<StagedFile, ServedContainer.Part> parts = new HashMap<>();
    private final Map<StagedFile, Layer> unpacked = new HashMap<>();
    private final Tree names;
    private @Nullable PackageGraph packages;

    /** {@code warnings} hears only of the containers that the view before did not have. */
    ServedContainers(
            Staging staging,
            @Nullable ServedContainers before,
            BuildView.Settings settings,
            BuildOptions options,
            Dispatcher dispatcher)
            throws PakfsException {
        List<ServedContainer> added = new ArrayList<>();
        for (Staging.Placed placed : settings.looksInside() ? staging.all() : List.<Staging.Placed>of()) {
            ServedContainer container = containerAt(placed, staging, options.keys());
            if (container != null) {
                List<StagedFile> key = new ArrayList<>(container.files);
                Optional.ofNullable(staging.beside(placed, ".sig")).ifPresent(signature -> key.add(signature.file()));
                Shared<ServedContainer> known = before == null ? null : before.containers.get(key);
                containers.put(key, known == null ? Shared.of(container) : known.retain());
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
            names = Nameless.merge(collect(toUnpack), options.withWarnings(line -> {}), staging.project());
        } catch (PakfsException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static @Nullable ServedContainer containerAt(Staging.Placed placed, Staging staging, KeyRing keys) {
        String extension = placed.file().isFile() ? placed.file().extension() : "";
        // Chromium, which many games embed, has paks of its own.
        if (extension.equals(Companions.PAK)
                && !Names.segments(Names.fold(placed.path())).contains("binaries")) {
            return new ServedPak(placed, staging.beside(placed, ".sig") != null, keys);
        } else if (!extension.equals(Companions.TOC)) {
            return null;
        }
        List<StagedFile> files = new ArrayList<>();
        for (Staging.Placed next = placed;
                next != null;
                next = staging.beside(placed, StoredChunks.suffix(files.size() - 1))) {
            files.add(next.file());
        }
        return new ServedStore(placed, files);
    }

    private Set<StagedFile> paksToUnpack(Staging staging, Consumer<String> warnings) {
        Set<StagedFile> paks = new HashSet<>();
        for (Staging.Placed placed : staging.all()) {
            if (containerAt(placed, staging, KeyRing.EMPTY) instanceof ServedPak) {
                if (staging.beside(placed, Companions.TOC) == null) {
                    paks.add(placed.file());
                } else {
                    warnings.accept(placed.file().path
                            + ": it is not unpacked, as the game finds the .utoc beside it through it.");
                }
            }
        }
        return paks;
    }

    private static void lookInto(ServedContainer container, Set<StagedFile> toUnpack, long window, OpenContext context)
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
            if (container instanceof ServedStore) {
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
        for (ServedContainer container : all()) {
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

    List<ServedContainer> all() {
        return containers.values().stream().map(Shared::get).toList();
    }

    /** Null unless the file belongs to a container that has been laid out. */
    ServedContainer.@Nullable Part part(StagedFile file) {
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
        return node != Tree.ABSENT && names.isFile(node) ? Access.packageOf(node, packages()) : Optional.empty();
    }

    @Override
    public void close() {
        containers.values().forEach(Shared::close);
    }
}
