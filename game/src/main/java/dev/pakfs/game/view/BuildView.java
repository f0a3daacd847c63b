package dev.pakfs.game.view;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.ListingMode;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.SourceListing;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.pak.EmptyPak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.ListedView;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.ViewNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The staged build with the containers themselves, for a game client, which does its own decoding. */
public final class BuildView extends ListedView implements MountedView {
    private final Settings settings;
    private final SourceSet sources;
    private final MappedContainers containers = new MappedContainers();
    // By node: the files of the containers whose reads can be attributed.
    private final Map<Integer, MappedContainer.Part> parts = new HashMap<>();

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
    }

    /** It owns the sources, and closes them if it fails. */
    private BuildView(Settings settings, SourceSet sources, @Nullable BuildView before, Consumer<String> warnings)
            throws PakfsException {
        this.settings = settings;
        this.sources = sources;
        try {
            for (SourceListing listing : sources.listings()) {
                if (before == null || !before.sources.listings().contains(listing)) {
                    check(listing);
                }
            }
            var overlay = new StagedOverlay(sources, warnings);
            List<StagedOverlay.Placed> files = overlay.distinct(warnings);
            if (settings.window > 0 || settings.unpack || settings.needsNames) {
                containers.map(files, overlay, sources, settings, before == null ? null : before.containers, warnings);
            }
            Tree unpacked = Tree.merge(
                    containers.unpackedLayers(), false, containers.names().deleteRule(), warnings);
            for (int file : unpacked.sortedFiles()) {
                add(unpacked.path(file), unpacked.entry(file));
            }
            for (StagedOverlay.Placed placed : files) {
                addStaged(placed, overlay);
            }
        } catch (PakfsException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    public static BuildView open(List<Source> named, BuildOptions options, Settings settings) throws PakfsException {
        return new BuildView(settings, SourceSet.list(named, ListingMode.STAGED, options), null, options.warnings());
    }

    /** A container that is named is meant to be loaded, and a game would pass a broken one over in silence. */
    private void check(SourceListing listing) throws PakfsException {
        if (listing.source().priority().isPresent()) {
            throw PakfsException.usage(listing.source(), "a game orders containers by itself", "Leave out the @N");
        }
        List<SourceFile> files = listing.isContainer() ? sources.files(listing) : List.of();
        List<String> extensions = files.stream().map(SourceFile::extension).toList();
        if (extensions.contains(ContainerFiles.TOC) != extensions.contains(ContainerFiles.DATA)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    listing.source(),
                    "its .utoc or its .ucas is missing",
                    "Put them side by side");
        }
        for (SourceFile file : files) {
            try (Storage stored = file.open()) {
                if (file.extension().equals(ContainerFiles.PAK)) {
                    StoredEntries.checkFooter(stored);
                } else if (file.extension().equals(ContainerFiles.TOC)) {
                    StoredChunks.keyGuid(stored);
                }
            }
        }
    }

    private void addStaged(StagedOverlay.Placed placed, StagedOverlay overlay) throws PakfsException {
        SourceFile file = placed.file();
        Folder.Member member = file.member();
        MappedContainer.Part part = containers.part(file);
        if (part != null) {
            var served = new StagedNode(file, part.served.size(), part, () -> part.served.closedBy(() -> {}));
            parts.put(add(placed.path(), served), part);
        } else if (member.kind() == Folder.Kind.FOLDER) {
            // A client must be able to write into any folder, though the build may lie on a read-only share.
            add(placed.path(), ViewNode.folder(member.mode() | 0700, member.modified()));
        } else if (member.kind() == Folder.Kind.LINK) {
            add(placed.path(), ViewNode.link(member.target(), member.modified()));
        } else if (!containers.isUnpacked(file)) {
            add(placed.path(), new StagedNode(file, member.size(), file, file::open));
        }
        if (lacksPak(placed, overlay)) {
            try (Storage toc = file.open()) {
                byte[] pak = EmptyPak.bytes(StoredChunks.keyGuid(toc));
                add(
                        ContainerFiles.stem(placed.path()) + ContainerFiles.PAK,
                        new StagedNode(file, pak.length, List.of(file), () -> Content.of(pak)));
            }
        }
    }

    /** The engine finds a container only through a pak. A staged build is served as it was shipped, even so. */
    private static boolean lacksPak(StagedOverlay.Placed placed, StagedOverlay overlay) {
        return placed.isBare()
                && placed.file().isFile()
                && placed.file().extension().equals(ContainerFiles.TOC)
                && !ContainerFiles.isGlobalToc(placed.path())
                && overlay.beside(placed, ContainerFiles.PAK).isEmpty();
    }

    /** Whether a log will list some entry that the client may not have wanted. */
    public boolean hasCandidates() {
        return parts.values().stream().anyMatch(part -> !part.isSpread && part.extents.size() > 0);
    }

    @Override
    public String viewName() {
        return "build";
    }

    @Override
    public boolean isAlwaysWritable() {
        return true;
    }

    /** A page fault in a mapped container would bring in its neighbours, and so add them to the log. */
    @Override
    public boolean allowsReadAhead(AccessLogs logs) {
        return !logs.isOn() || settings.unpack;
    }

    @Override
    public SourceSet sources() {
        return sources;
    }

    @Override
    public List<AccessListener> listeners(AccessLogs logs) {
        return logs.isOn() ? List.of(new ReadAttribution(this, parts, containers, logs)) : List.of();
    }

    @Override
    public MountedView withSource(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException {
        return new BuildView(settings, sources.with(source, moreKeys, warnings), this, warnings);
    }

    @Override
    public MountedView withoutSource(Source source, Consumer<String> warnings) throws PakfsException {
        return new BuildView(settings, sources.without(source), this, warnings);
    }

    @Override
    public void checkOutput(Path output) throws PakfsException {
        sources.guard().checkWithContents(output);
    }

    @Override
    public Optional<WarmUp> warmUp() {
        List<ViewNode> localContainers = IntStream.range(0, nodeLimit())
                .mapToObj(this::node)
                .filter(ViewNode::isCachedByHost)
                .toList();
        return Optional.of(new WarmUp(localContainers, sources.dispatcher()));
    }

    @Override
    public Runnable preload(Path log, Consumer<String> warnings) throws PakfsException {
        return new RecordedRanges(log, containers, warnings)::fetch;
    }

    @Override
    public List<LayerStatus> layers() {
        List<LayerStatus> rows = new ArrayList<>();
        for (SourceListing listing : sources.listings()) {
            long files =
                    sources.files(listing).stream().filter(SourceFile::isFile).count();
            rows.add(0, new LayerStatus(listing.source().toString(), rows.size(), (int) files));
        }
        return rows;
    }

    @Override
    public List<String> shortcomings() {
        return containers.all().stream()
                .flatMap(container -> container.shortcomings.stream())
                .toList();
    }

    @Override
    public void close() {
        sources.close();
        containers.close();
    }
}
