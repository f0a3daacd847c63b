package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.pak.Pak;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Turns listed sources into the layers that they stand for, each with its priority and a name of its own. */
final class LayerFinder {
    // By id, so that what is named twice is one layer.
    private final Map<String, LayerSource> layers = new LinkedHashMap<>();
    private int looseFolders;

    private LayerFinder() {}

    /** A layer that was there {@code before} keeps its name. */
    static List<LayerSource> find(SourceSet sources, List<LayerSource> before) {
        var finder = new LayerFinder();
        for (SourceListing listing : sources.listings()) {
            Set<SourceFile> containers = containersIn(listing);
            containers.stream().filter(sources::has).forEach(finder::addContainer);
            if (containers.isEmpty() && listing.stagedPatch().isEmpty()) {
                finder.addLooseFolder(listing);
            }
        }
        finder.makeNamesDistinct();
        before.forEach(old -> finder.layers.computeIfPresent(old.id(), (id, layer) -> layer.named(old.name())));
        return List.copyOf(finder.layers.values());
    }

    private static Set<SourceFile> containersIn(SourceListing listing) {
        List<SourceFile> files = listing.containerFiles();
        boolean hasPaksFolder = files.stream().anyMatch(file -> isInPaksFolder(file) && !listing.isStagedByPatch(file));
        Set<SourceFile> containers = new LinkedHashSet<>();
        for (SourceFile file : files) {
            if (file.extension().equals(ContainerFiles.DATA)) {
                containers.add(tocOf(file));
            } else if (file.extension().equals(ContainerFiles.TOC)
                    || (file.extension().equals(ContainerFiles.PAK) && !isForeign(file, hasPaksFolder))) {
                containers.add(file);
            }
        }
        // Of a patch's staged files only global.utoc is the engine's. Any other pak there is some program's.
        containers.removeIf(file -> listing.isStagedByPatch(file) && !ContainerFiles.isGlobalToc(file.path()));
        return containers;
    }

    /** A {@code .ucas} with no {@code .utoc} stands for itself, and then fails to open. */
    private static SourceFile tocOf(SourceFile data) {
        return data.listing()
                .find(ContainerFiles.stem(data.path()), ContainerFiles.TOC)
                .or(() -> data.listing().find(ContainerFiles.sharedStem(data.path()), ContainerFiles.TOC))
                .orElse(data);
    }

    /** Only the source and what lies below it count: the user may keep whole games in a folder called paks. */
    private static boolean isInPaksFolder(SourceFile file) {
        return Names.segments(Names.fold(file.listing().root().name() + "/" + file.path()))
                .contains("paks");
    }

    /**
     * Whether a {@code .pak} belongs to other software. None does that is named or lies in a Paks folder. Unless the
     * build keeps its own paks elsewhere, only Chromium's count: anything else may be an Unreal pak that was cut short.
     */
    private static boolean isForeign(SourceFile file, boolean paksAreElsewhere) {
        if (file.listing().isContainer() || isInPaksFolder(file)) {
            return false;
        }
        try (Storage pak = file.open()) {
            int chromiumVersion = pak.size() < 4 ? 0 : ByteReader.i32(pak.bytes(0, 4), 0);
            return (paksAreElsewhere || chromiumVersion == 4 || chromiumVersion == 5) && !Pak.hasFooter(pak);
        } catch (PakfsException e) {
            return false;
        }
    }

    private void addContainer(SourceFile file) {
        SourceListing listing = file.listing();
        OptionalLong byHand = listing.source().priority();
        String location = file.location().toString();
        Layer.Priority priority = byHand.isEmpty()
                ? (listing.isStagedByPatch(file) ? Priorities.ofStagedReplacement() : Priorities.ofContainer(location))
                : listing.isContainer()
                        ? Priorities.byHand(byHand.getAsLong())
                        : Priorities.inFolderByHand(byHand.getAsLong(), location);
        String name = file.extension().equals(ContainerFiles.DATA)
                ? ContainerFiles.stem(file.path()) + ContainerFiles.TOC
                : file.path();
        var layer = new LayerSource(listing, file, name, priority);
        layers.merge(
                layer.id(),
                layer,
                (earlier, later) -> new LayerSource(
                        listing, file, earlier.name(), byHand.isEmpty() ? earlier.priority() : priority));
    }

    private void addLooseFolder(SourceListing listing) {
        OptionalLong byHand = listing.source().priority();
        Layer.Priority priority =
                byHand.isPresent() ? Priorities.byHand(byHand.getAsLong()) : Priorities.ofLooseFolder(looseFolders++);
        var layer = new LayerSource(listing, null, listing.source().toString(), priority);
        layers.put(layer.id(), layer);
    }

    /** Layers of one name are called by their paths from the folder that they share. */
    private void makeNamesDistinct() {
        Map<String, List<String>> locations = new HashMap<>();
        for (LayerSource layer : layers.values()) {
            locations
                    .computeIfAbsent(layer.name(), name -> new ArrayList<>())
                    .add(layer.location().toString());
        }
        layers.replaceAll((id, layer) -> {
            List<String> rivals = requireNonNull(locations.get(layer.name()));
            String own = layer.location().toString();
            int shared = own.lastIndexOf('/') + 1;
            for (String rival : rivals) {
                while (!rival.regionMatches(0, own, 0, shared)) {
                    shared = own.lastIndexOf('/', shared - 2) + 1;
                }
            }
            return rivals.size() == 1 ? layer : layer.named(own.substring(shared));
        });
    }
}
