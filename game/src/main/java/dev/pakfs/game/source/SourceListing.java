package dev.pakfs.game.source;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.remote.Remote;
import dev.pakfs.remote.net.Address;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files of one source, local or remote, with containers unopened: all of a folder, or a container's own. The asset
 * view, the build view and {@code publish} all start from this.
 */
public final class SourceListing implements AutoCloseable {
    static final String NOT_A_FILE = ": left out, as it is neither a file nor a link to one.";
    private static final int MAX_LINKS = 40;

    private final Source source;
    private final Location location;
    private final boolean isContainer;
    private final Folder folder;
    private final List<SourceFile> files = new ArrayList<>();
    // By exact path, and also by folded path since builds come from Windows.
    private final Map<String, SourceFile> containerFiles = new HashMap<>();

    private @Nullable StagedPatch stagedPatch;

    SourceListing(Source source, ListingMode mode, Remote remote, Consumer<String> warnings) throws PakfsException {
        this.source = source;
        this.location = Location.of(source);
        this.isContainer = source.namesContainer();
        this.folder = openFolder(mode, remote);
        Map<String, Folder.Member> linkTargets = new HashMap<>();
        for (Folder.Member member : folder.members()) {
            if (mode != ListingMode.LAYERS || member.kind() == Folder.Kind.FILE) {
                add(member.path(), member);
            } else if (member.kind() == Folder.Kind.LINK) {
                addTarget(member.path(), isRemote() ? follow(member, linkTargets) : member, warnings);
            }
        }
        if (mode == ListingMode.LAYERS && folder instanceof HostFolder host) {
            host.specialFiles()
                    .forEach(path -> addTarget(path, new Folder.Member(path, Folder.Kind.LINK, 0, 0, 0, ""), warnings));
        }
        try {
            checkAndReadPatch();
        } catch (PakfsException e) {
            close();
            throw e;
        }
    }

    private void checkAndReadPatch() throws PakfsException {
        if (files.stream().allMatch(file -> file.member().kind() == Folder.Kind.FOLDER)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "the folder holds no files, and so no containers",
                    "Name a staged build, or the game's Paks folder");
        }
        for (SourceFile file : files) {
            if (file.isFile() && file.path().equals(StagedPatch.FILE)) {
                stagedPatch = StagedPatch.read(file);
            }
        }
    }

    /** Present if the source is a folder that {@code patch} wrote for a staged build. */
    public Optional<StagedPatch> stagedPatch() {
        return Optional.ofNullable(stagedPatch);
    }

    /** Whether the file is one of the staged files of such a patch. */
    boolean isStagedByPatch(SourceFile file) {
        return stagedPatch != null && StagedPatch.stagedPath(file.path()).isPresent();
    }

    private Folder openFolder(ListingMode mode, Remote remote) throws PakfsException {
        Address url = source.url();
        if (url != null) {
            return remote.open(url);
        } else if (!Remote.isPublished(source.path()) && (mode == ListingMode.COPY || !remote.cachesHostPaths())) {
            return listHost(mode);
        }
        Path cache = remote.options().cacheFolder();
        if (cache != null) {
            new SourceGuard().withFolder(source.path()).check(SourceGuard.resolve(cache));
        }
        // The disk cache keeps each listing under this name, for --offline.
        String name = isContainer ? "/" + location.name() : mode == ListingMode.LAYERS ? "layers" : "shipped";
        return remote.open(
                root().hostPath().orElseThrow(), name, () -> listHost(mode).members());
    }

    private HostFolder listHost(ListingMode mode) throws PakfsException {
        Path path = location.hostPath().orElseThrow();
        try {
            path.getFileSystem().provider().checkAccess(path);
        } catch (IOException e) {
            throw PakfsException.unreadable(source, e);
        }
        if (isContainer) {
            return HostFolder.of(path.resolveSibling(""), namesOfContainer(path));
        } else if (!Files.isDirectory(path)) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    source,
                    "it is not a .pak, .utoc or .ucas",
                    "Name a container or a folder");
        }
        return HostFolder.list(path, source.toString(), mode::followsLink);
    }

    /** The names of a container's file and of those that belong with it. */
    private static Collection<String> namesOfContainer(Path file) {
        String named = String.valueOf(file.getFileName());
        Map<String, String> byFoldedName = new HashMap<>();
        for (String name : requireNonNullElse(file.resolveSibling(".").toFile().list(), new String[0])) {
            // Of names that differ only in case, the one that is spelled as the user's file counts.
            if (ContainerFiles.belongsToContainer(name)) {
                byFoldedName.merge(Names.fold(name), name, (a, b) -> b.startsWith(ContainerFiles.stem(named)) ? b : a);
            }
        }
        byFoldedName.put(Names.fold(named), named);
        String stem = containerStem(named, byFoldedName.keySet());
        byFoldedName
                .keySet()
                .retainAll(byFoldedName.keySet().stream()
                        .filter(name ->
                                containerStem(name, byFoldedName.keySet()).equals(stem))
                        .collect(Collectors.toSet()));
        return byFoldedName.values();
    }

    /** The folded stem of the container that a file belongs to. {@code X_s1.ucas} may be X's, or that of X_s1. */
    private static String containerStem(String path, Set<String> foldedPaths) {
        String stem = Names.fold(ContainerFiles.stem(path));
        return foldedPaths.contains(stem + ContainerFiles.TOC) ? stem : Names.fold(ContainerFiles.sharedStem(path));
    }

    private void add(String path, Folder.Member member) {
        var file = new SourceFile(this, path, member);
        files.add(file);
        if (member.kind() != Folder.Kind.FOLDER && ContainerFiles.belongsToContainer(path)) {
            containerFiles.put(path, file);
            containerFiles.putIfAbsent(Names.fold(path), file);
        }
    }

    /** A container that is no file is kept, so that it fails to open and is not silently left out. */
    private void addTarget(String path, Folder.Member target, Consumer<String> warnings) {
        if (target.kind() == Folder.Kind.FILE || ContainerFiles.namesContainer(path)) {
            add(path, target);
        } else if (target.kind() != Folder.Kind.FOLDER) {
            warnings.accept(folder.name() + "/" + path + NOT_A_FILE);
        }
    }

    /** The member that a link in a remote folder leads to, or the link itself if it leads out. */
    private Folder.Member follow(Folder.Member link, Map<String, Folder.Member> byPath) {
        if (byPath.isEmpty()) {
            folder.members().forEach(member -> byPath.put(member.path(), member));
        }
        Folder.Member at = link;
        for (int links = 0; at.kind() == Folder.Kind.LINK && links < MAX_LINKS; links++) {
            String target =
                    Path.of(at.path()).resolveSibling(at.target()).normalize().toString();
            at = byPath.getOrDefault(target.replace(File.separatorChar, '/'), link);
        }
        return at;
    }

    public Source source() {
        return source;
    }

    /** Whether the source names one container and not a folder. */
    public boolean isContainer() {
        return isContainer;
    }

    /** Whether a read may wait for a server or a share. */
    boolean isRemote() {
        return !(folder instanceof HostFolder);
    }

    Folder folder() {
        return folder;
    }

    /** That of the source itself. */
    Location location() {
        return location;
    }

    /** Where the paths of its files start. */
    Location root() {
        return isContainer ? location.parent() : location;
    }

    List<SourceFile> files() {
        return files;
    }

    /** The files of all its containers. */
    List<SourceFile> containerFiles() {
        return files.stream()
                .filter(file -> file.equals(containerFiles.get(file.path())))
                .toList();
    }

    /** The container file with this stem and suffix, in any letter case. */
    Optional<SourceFile> find(String stem, String suffix) {
        String path = stem + suffix;
        return Optional.ofNullable(containerFiles.getOrDefault(path, containerFiles.get(Names.fold(path))));
    }

    /** All files of the container that this one belongs to. */
    List<SourceFile> filesOfContainer(SourceFile file) {
        String stem = containerStem(file.path(), containerFiles.keySet());
        return containerFiles().stream()
                .filter(other ->
                        containerStem(other.path(), containerFiles.keySet()).equals(stem))
                .toList();
    }

    /** {@code name} is what messages call a file of the host. */
    Storage open(SourceFile file, String name) throws PakfsException {
        if (folder instanceof HostFolder host) {
            return host.open(file.member(), name);
        } else if (!file.isFile()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    file,
                    "it is a link that leads out of the build",
                    "Put the file itself there");
        }
        return folder.open(file.member());
    }

    @Override
    public void close() {
        folder.close();
    }
}
