package dev.pakfs.game.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.ContainerFiles;
import dev.pakfs.game.source.Parallel;
import dev.pakfs.game.source.Priorities;
import dev.pakfs.game.source.RefCounted;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.StagedFile;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.game.source.StagedSource;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.pak.EmptyPak;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The staged build with the containers themselves, for a game client, which does its own decoding. */
public final class BuildView implements MountedView {
    private static final byte[] FOLDER_MARK = StagedLayer.FOLDER_MARK.getBytes(UTF_8);

    private final Settings settings;
    private final BuildOptions options;
    private final RefCounted<Dispatcher> dispatcher;
    private final List<RefCounted<StagedSource>> sources;
    private final Set<StagedFile> removed;
    private final MappedContainers containers;
    private final StagedLayer staged = new StagedLayer();
    private final Tree tree;

    /**
     * How the containers are served.
     *
     * @param window the spacing of the entries in spread containers, or 0 to serve them as shipped
     * @param unpack whether paks are replaced by their contents
     * @param needsNames whether a log is to be written or read
     */
    public record Settings(long window, boolean unpack, boolean needsNames) {
        /** The size of the engine's reads of a {@code .ucas}. */
        public static final long ENGINE_WINDOW = 256 << 10;

        boolean looksInside() {
            return window > 0 || unpack || needsNames;
        }
    }

    /** It takes over the caller's shares of the dispatcher and the sources, even if it fails. */
    private BuildView(
            Settings settings,
            BuildOptions options,
            RefCounted<Dispatcher> dispatcher,
            List<RefCounted<StagedSource>> sources,
            Set<StagedFile> removed,
            @Nullable MappedContainers before)
            throws PakfsException {
        this.settings = settings;
        this.options = options;
        this.dispatcher = dispatcher;
        this.sources = sources;
        this.removed = removed;
        MappedContainers opened = null;
        try {
            var staging =
                    new StagedOverlay(sources.stream().map(RefCounted::get).toList(), removed, options.warnings());
            opened = new MappedContainers(staging, before, settings, options, dispatcher.get());
            containers = opened;
            tree = merge(staging, opened, staged, options.warnings());
        } catch (PakfsException | RuntimeException e) {
            close(opened, sources, dispatcher);
            throw e;
        }
    }

    public static BuildView open(List<Source> named, BuildOptions options, Settings settings) throws PakfsException {
        List<RefCounted<StagedSource>> sources = new ArrayList<>();
        try {
            for (Source source : named) {
                sources.add(RefCounted.of(new StagedSource(source, options)));
            }
        } catch (PakfsException e) {
            sources.forEach(RefCounted::close);
            throw e;
        }
        var dispatcher = new Dispatcher(options.cacheSize(), options.readAhead() ? Parallel.CORES : 1, options.oodle());
        return new BuildView(settings, options, RefCounted.of(dispatcher), sources, Set.of(), null);
    }

    private static Tree merge(
            StagedOverlay staging, MappedContainers containers, StagedLayer staged, Consumer<String> warnings)
            throws PakfsException {
        for (StagedOverlay.Placed placed : staging.all()) {
            StagedFile file = placed.file();
            MappedContainer.Part part = containers.part(file);
            if (part != null) {
                long size = part.served.size();
                staged.add(
                        placed.path(),
                        new StagedLayer.Shown(file.member, size, part, () -> part.served.range(0, size)));
            } else if (!containers.unpacked().containsKey(file)) {
                staged.add(placed.path(), file);
            }
            if (lacksPak(placed, staging)) {
                try (Storage toc = file.open()) {
                    byte[] pak = EmptyPak.bytes(StoredChunks.keyGuid(toc));
                    var shown = new StagedLayer.Shown(file.member, pak.length, List.of(file), () -> Content.of(pak));
                    staged.add(ContainerFiles.stem(placed.path()) + ContainerFiles.PAK, shown);
                }
            }
        }
        List<Layer> layers = new ArrayList<>(containers.unpacked().values());
        layers.add(new Layer("staged", staged, Priorities.ofLooseFolder(0), ""));
        return Tree.merge(layers, false, warnings);
    }

    /** The engine finds a container only through a pak. A staged build is served as it was shipped, even so. */
    private static boolean lacksPak(StagedOverlay.Placed placed, StagedOverlay staging) {
        return placed.file().isFile()
                && placed.file().extension().equals(ContainerFiles.TOC)
                && !Names.fold("/" + placed.path()).endsWith("/global.utoc")
                && staging.beside(placed, ContainerFiles.PAK) == null
                && placed.source().isOnlyContainers();
    }

    public boolean isUnpacked() {
        return settings.unpack;
    }

    /** Whether a log will list some entry that the client may not have wanted. */
    public boolean hasCandidates() {
        return containers.all().stream()
                .flatMap(container -> container.parts().stream())
                .anyMatch(part -> !part.isSpread && part.extents.size() > 0);
    }

    @Override
    public Tree tree() {
        return tree;
    }

    @Override
    public boolean shows(int node) {
        StagedLayer.Shown file = shown(node);
        return file == null || file.member().kind() != Folder.Kind.FOLDER;
    }

    /** A client must be able to write into any folder, though the build may lie on a read-only share. */
    @Override
    public int mode(int node) {
        if (tree.isFile(node)) {
            StagedLayer.Shown file = shown(node);
            return file == null ? MountedView.super.mode(node) : file.member().mode();
        }
        int mark = tree.lookup(node, FOLDER_MARK, 0, FOLDER_MARK.length);
        return mark == Tree.ABSENT ? MountedView.super.mode(node) : mode(mark) | 0700;
    }

    @Override
    public @Nullable String target(int file) {
        StagedLayer.Shown link = shown(file);
        return link != null && link.member().kind() == Folder.Kind.LINK
                ? link.member().target()
                : null;
    }

    @Override
    public Object identity(int file) {
        StagedLayer.Shown shown = shown(file);
        return shown == null ? MountedView.super.identity(file) : shown.identity();
    }

    private StagedLayer.@Nullable Shown shown(int node) {
        Entry entry = tree.isFile(node) ? tree.entry(node) : null;
        return entry != null && entry.layer().container() instanceof StagedLayer ? staged.shown(entry.index()) : null;
    }

    @Override
    public List<AccessListener> listeners(AccessLogs recorder) {
        return recorder.isOn() ? List.of(new ReadAttribution(this, containers, recorder)) : List.of();
    }

    @Override
    public MountedView plus(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        List<KeyRing.Key> keys = Stream.concat(options.keys().keys().stream(), moreKeys.keys().stream())
                .distinct()
                .toList();
        BuildOptions next = options.withKeys(new KeyRing(keys)).withWarnings(warnings);
        RefCounted<StagedSource> added = RefCounted.of(new StagedSource(source, next));
        List<RefCounted<StagedSource>> kept = retainAllBut(source);
        kept.add(added);
        return new BuildView(settings, next, dispatcher.retain(), kept, removed, containers);
    }

    @Override
    public MountedView minus(Source source, Consumer<String> warnings) throws PakfsException {
        Set<StagedFile> without = new HashSet<>(removed);
        long others = sources.stream().filter(open -> !open.get().is(source)).count();
        if (others == 0) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, source, "it is the mount's only source", "Unmount instead");
        } else if (others == sources.size()) {
            sources.forEach(open -> without.addAll(open.get().containerCalled(source)));
            if (without.size() == removed.size()) {
                throw new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        source,
                        "the mount has no such layer",
                        "List them with pakfs status");
            }
        }
        return new BuildView(
                settings,
                options.withWarnings(warnings),
                dispatcher.retain(),
                retainAllBut(source),
                without,
                containers);
    }

    private List<RefCounted<StagedSource>> retainAllBut(Source source) {
        List<RefCounted<StagedSource>> kept = new ArrayList<>();
        for (RefCounted<StagedSource> open : sources) {
            if (!open.get().is(source)) {
                kept.add(open.retain());
            }
        }
        return kept;
    }

    @Override
    public void checkOutput(Path output) throws PakfsException {
        if (sources.stream().anyMatch(open -> open.get().overlaps(output))) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT, output, "writing there would change a source", "Choose another place");
        }
    }

    @Override
    public boolean isRemote() {
        return sources.stream().anyMatch(open -> open.get().isRemote());
    }

    @Override
    public Runnable preload(Path log, Consumer<String> warnings) throws PakfsException {
        return new RecordedRanges(log, containers, warnings)::fetch;
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (RefCounted<StagedSource> open : sources) {
            rows.add(0, new Row(open.get().name(), rows.size(), (int)
                    open.get().files().stream().filter(StagedFile::isFile).count()));
        }
        return rows;
    }

    @Override
    public ReadStatistics statistics() {
        return dispatcher.get().statistics();
    }

    @Override
    public List<String> shortcomings() {
        return containers.all().stream()
                .flatMap(container -> container.shortcomings.stream())
                .toList();
    }

    @Override
    public void close() {
        close(containers, sources, dispatcher);
    }

    private static void close(
            @Nullable MappedContainers containers,
            List<RefCounted<StagedSource>> sources,
            RefCounted<Dispatcher> dispatcher) {
        sources.forEach(RefCounted::close);
        dispatcher.close();
        if (containers != null) {
            containers.close();
        }
    }
}
