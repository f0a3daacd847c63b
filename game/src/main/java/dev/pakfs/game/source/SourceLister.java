package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;

import dev.pakfs.pak.Pak;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Turns sources into the layers that they stand for, each with its priority and a name of its own. It holds the remote
 * ones open until it is closed.
 */
final class SourceLister implements AutoCloseable {
    private final BuildOptions options;
    private final Consumer<String> warnings;
    // By real path, so that what is named twice is one layer.
    private final Map<Path, LayerSource> found = new LinkedHashMap<>();
    private final List<Folder> remotes = new ArrayList<>();
    private final List<LayerSource> existing;
    private long looseFolders;

    /** The new layers are to join {@code existing} ones, whose names they avoid and whose loose files they lie above. */
    SourceLister(List<Source> sources, BuildOptions options, List<LayerSource> existing) throws PakfsException {
        this.existing = existing;
        for (LayerSource layer : existing) {
            looseFolders = Math.max(looseFolders, layer.priority().value() - Layer.Priority.LOOSE + 1);
        }
        this.options = options;
        this.warnings = options.warnings();
        try {
            for (Source source : sources) {
                add(source);
            }
        } catch (PakfsException | RuntimeException e) {
            close();
            throw e;
        }
    }

    List<LayerSource> layers() {
        Map<Path, LayerSource> fresh = new LinkedHashMap<>(found);
        List<LayerSource> all = new ArrayList<>();
        for (LayerSource layer : existing) {
            LayerSource again = fresh.get(layer.place());
            if (again == null) {
                all.add(layer);
            } else {
                fresh.put(layer.place(), again.named(layer.name()));
            }
        }
        all.addAll(fresh.values());
        return withDistinctNames(all).subList(all.size() - fresh.size(), all.size());
    }

    boolean hasRemoteSources() {
        return !remotes.isEmpty();
    }

    @Override
    public void close() {
        remotes.forEach(Folder::close);
    }

    static boolean isContainerFile(Path file) {
        return List.of(ContainerFiles.PAK, ContainerFiles.TOC, ContainerFiles.DATA)
                .contains(ContainerFiles.extension(file));
    }

    /** The absolute path of a local source, which is a folder or a container. */
    static Path locate(Source source) throws PakfsException {
        // Links are kept, since the path that the game sees decides the priority.
        Path path = source.path().toAbsolutePath().normalize();
        try {
            Path real = source.path().toRealPath();
            path = Files.exists(path) && Files.isSameFile(path, real) ? path : real;
        } catch (IOException e) {
            throw PakfsException.unreadable(source.path(), e);
        }
        if (!Files.isDirectory(path) && !isContainerFile(path)) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    source.path(),
                    "it is not a .pak, .utoc or .ucas",
                    "Name a container or a folder");
        }
        return path;
    }

    private void add(Source source) throws PakfsException {
        if (SourceFolders.isRemote(source, options)) {
            addRemote(source);
            return;
        }
        Path path = locate(source);
        if (Files.isDirectory(path)) {
            addFolder(source, Origin.HOST, path, FolderListing.of(path, source.path(), warnings));
        } else {
            addFile(source, Origin.HOST, path);
        }
    }

    private void addRemote(Source source) throws PakfsException {
        Folder folder = SourceFolders.openForLayers(source, options);
        remotes.add(folder);
        Path root = SourceFolders.root(source);
        var origin = new RemoteOrigin(folder, root);
        if (SourceFolders.namesContainer(source)) {
            addFile(source, origin, root.resolve(source.path().getFileName()));
        } else {
            addFolder(source, origin, root, origin.files());
        }
    }

    private void addFile(Source source, Origin origin, Path file) {
        Path main = ContainerFiles.extension(file).equals(ContainerFiles.DATA) ? tocFor(origin, file) : file;
        String otherKind =
                ContainerFiles.extension(main).equals(ContainerFiles.PAK) ? ContainerFiles.TOC : ContainerFiles.PAK;
        List<Path> containers = new ArrayList<>(List.of(main));
        ContainerFiles.find(origin, main, otherKind).ifPresent(containers::add);
        for (Path container : containers) {
            Layer.Priority priority = source.priority().isPresent()
                    ? Priorities.byHand(source.priority().getAsLong())
                    : Priorities.ofContainer(container);
            addContainer(source, origin, container, String.valueOf(container.getFileName()), priority);
        }
    }

    private void addFolder(Source source, Origin origin, Path folder, List<LooseFolder.Member> files)
            throws PakfsException {
        if (files.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "the folder holds no containers and no files",
                    "Name the game's Paks folder");
        }
        Set<Path> containers = containersAmong(origin, folder, files);
        for (Path container : containers) {
            Layer.Priority priority = source.priority().isPresent()
                    ? Priorities.inFolderByHand(source.priority().getAsLong(), container)
                    : Priorities.ofContainer(container);
            addContainer(
                    source,
                    origin,
                    container,
                    Names.normalize(folder.relativize(container).toString()),
                    priority);
        }
        if (containers.isEmpty()) {
            Layer.Priority priority = source.priority().isPresent()
                    ? Priorities.byHand(source.priority().getAsLong())
                    : Priorities.ofLooseFolder((int) looseFolders++);
            found.put(
                    SourceGuard.resolve(folder),
                    new LayerSource(LayerSource.Kind.LOOSE, origin, folder, source.toString(), priority, files));
        }
    }

    private static Set<Path> containersAmong(Origin origin, Path folder, List<LooseFolder.Member> files) {
        List<Path> candidates = new ArrayList<>();
        boolean hasPaksFolder = false;
        for (LooseFolder.Member member : files) {
            Path file = folder.resolve(member.path());
            if (isContainerFile(file)) {
                candidates.add(file);
                hasPaksFolder |= isInPaksFolder(folder, file);
            }
        }
        Set<Path> containers = new LinkedHashSet<>();
        for (Path file : candidates) {
            String extension = ContainerFiles.extension(file);
            if (extension.equals(ContainerFiles.DATA)) {
                containers.add(tocFor(origin, file));
            } else if (extension.equals(ContainerFiles.TOC)
                    || isInPaksFolder(folder, file)
                    || !isForeign(origin, file, hasPaksFolder)) {
                containers.add(file);
            }
        }
        return containers;
    }

    /** A {@code .ucas} with no {@code .utoc} gives the path of the missing one, which then fails to open. */
    private static Path tocFor(Origin origin, Path data) {
        return ContainerFiles.tocOf(origin, data)
                .orElse(data.resolveSibling(
                        ContainerFiles.stem(String.valueOf(data.getFileName())) + ContainerFiles.TOC));
    }

    /** Only the source and what lies below it count: the user may keep whole games in a folder called paks. */
    private static boolean isInPaksFolder(Path source, Path file) {
        return Names.segments(Names.fold(source.getFileName() + "/" + source.relativize(file)))
                .contains("paks");
    }

    /**
     * Whether a {@code .pak} outside any Paks folder belongs to other software. Unless the build keeps its own paks
     * elsewhere, only Chromium's count: anything else may be an Unreal pak that was cut short.
     */
    private static boolean isForeign(Origin origin, Path file, boolean paksAreElsewhere) {
        try (Storage pak = origin.open(file, file.toString())) {
            int start = pak.size() < 4 ? 0 : ByteReader.i32(pak.bytes(0, 4), 0);
            return (paksAreElsewhere || start == 4 || start == 5) && !Pak.hasFooter(pak);
        } catch (PakfsException e) {
            return false;
        }
    }

    private void addContainer(Source source, Origin origin, Path file, String name, Layer.Priority priority) {
        LayerSource.Kind kind = ContainerFiles.extension(file).equals(ContainerFiles.PAK)
                ? LayerSource.Kind.PAK
                : LayerSource.Kind.IOSTORE;
        Path identity = LayerSource.placeOfContainer(file);
        LayerSource earlier = found.get(identity);
        if (earlier == null || source.priority().isPresent()) {
            found.put(
                    identity,
                    new LayerSource(kind, origin, file, earlier == null ? name : earlier.name(), priority, List.of()));
        }
        if (earlier == null && source.priority().isEmpty() && Priorities.overflows(file)) {
            warnings.accept(name + ": its patch number overflows in the engine, which may rank it otherwise.");
        }
    }

    /** Layers of one name are called by their paths from the folder that they share. */
    private static List<LayerSource> withDistinctNames(List<LayerSource> layers) {
        Map<String, Path> sharedFolders = new HashMap<>();
        for (LayerSource layer : layers) {
            Path shared = sharedFolders.getOrDefault(layer.name(), layer.path());
            while (!layer.path().startsWith(shared) && shared.getParent() != null) {
                shared = shared.getParent();
            }
            sharedFolders.put(layer.name(), shared);
        }
        List<LayerSource> named = new ArrayList<>();
        for (LayerSource layer : layers) {
            Path shared = requireNonNull(sharedFolders.get(layer.name()));
            named.add(shared.equals(layer.path()) ? layer : layer.named(relative(shared, layer.path())));
        }
        return named;
    }

    private static String relative(Path folder, Path file) {
        return file.startsWith(folder) ? Names.normalize(folder.relativize(file).toString()) : file.toString();
    }
}
