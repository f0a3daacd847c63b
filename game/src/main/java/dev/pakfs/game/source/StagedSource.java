package dev.pakfs.game.source;

import dev.pakfs.iostore.StoredChunks;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One source of the build view, listed: a staged folder, or a container with its companions. */
public final class StagedSource implements AutoCloseable {
    private final Source source;
    private final Path place;
    private final boolean isContainer;
    private final boolean isRemote;
    private final Folder folder;
    private final List<StagedFile> files = new ArrayList<>();

    public StagedSource(Source source, BuildOptions options) throws PakfsException {
        if (source.priority().isPresent()) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, source, "a game orders containers by itself", "Leave out the @N");
        }
        this.source = source;
        this.place = source.path().toAbsolutePath().normalize();
        this.isContainer = SourceFolders.namesContainer(source);
        this.isRemote = SourceFolders.isRemote(source, options);
        this.folder = SourceFolders.open(source, options);
        try {
            add("", folder);
            check();
        } catch (PakfsException e) {
            close();
            throw e;
        }
    }

    /** A link to a container or its folder is followed, or the client's reads would pass the mount by. */
    private void add(String prefix, Folder from) throws PakfsException {
        for (Folder.Member member : from.members()) {
            var file = new StagedFile(prefix + member.path(), from, member);
            Path host = member.kind() == Folder.Kind.LINK && !isRemote ? place.resolve(file.path) : null;
            if (host != null && file.isOfContainer() && Files.isRegularFile(host)) {
                Folder followed = HostFolder.of(place, List.of(file.path));
                files.add(new StagedFile(file.path, followed, followed.members().get(0)));
            } else if (host != null && prefix.isEmpty() && leadsToPaks(file.path) && Files.isDirectory(host)) {
                add(file.path + "/", HostFolder.list(host, source + "/" + file.path));
            } else {
                files.add(file);
            }
        }
    }

    private static boolean leadsToPaks(String path) {
        return Names.fold(path).matches("(.*/)?(content|paks(/.*)?)");
    }

    /** A container that is named is meant to be loaded, and a game would pass a broken one over in silence. */
    private void check() throws PakfsException {
        if (files.isEmpty()) {
            throw new PakfsException(PakfsException.Kind.MISSING, source, "the folder is empty", "Name a staged build");
        }
        for (StagedFile file : isContainer ? files : List.<StagedFile>of()) {
            if (file.extension().equals(ContainerFiles.PAK)) {
                try (Storage pak = file.open()) {
                    StoredEntries.checkFooter(pak);
                }
            } else if (!file.extension().equals(".sig") && !(has(ContainerFiles.TOC) && has(ContainerFiles.DATA))) {
                throw new PakfsException(
                        PakfsException.Kind.MISSING,
                        source,
                        "its .utoc or its .ucas is missing",
                        "Put them side by side");
            } else if (file.extension().equals(ContainerFiles.TOC)) {
                try (Storage toc = file.open()) {
                    StoredChunks.keyGuid(toc);
                }
            }
        }
    }

    private boolean has(String extension) {
        return files.stream().anyMatch(file -> file.extension().equals(extension));
    }

    public String name() {
        return source.toString();
    }

    public List<StagedFile> files() {
        return files;
    }

    public boolean isRemote() {
        return isRemote;
    }

    boolean isContainer() {
        return isContainer;
    }

    /** Whether it has containers and not the shape of a build, as a folder of mods or the output of {@code patch}. */
    public boolean isOnlyContainers() {
        return files.stream().anyMatch(StagedFile::isOfContainer)
                && files.stream()
                        .noneMatch(file -> Names.fold(file.path).matches("(.*/)?(content|binaries|paks)(/.*)?"));
    }

    /** Whether the user means this source: by its place, that of a companion, or its name alone. */
    public boolean is(Source named) {
        return isContainer
                ? !containerCalled(named).isEmpty()
                : place.equals(named.path().toAbsolutePath().normalize()) || name().equals(named.toString());
    }

    /** The files of the container in it that the user means, by its place or its path in here. */
    public List<StagedFile> containerCalled(Source named) {
        Path root = isContainer ? place.resolveSibling("") : place;
        Path path = named.path().normalize();
        String wanted = Names.fold(Names.normalize((path.startsWith(root) ? root.relativize(path) : path).toString()));
        Set<String> stems = new HashSet<>();
        for (StagedFile file : files) {
            String own = Names.fold(file.path);
            if (file.isOfContainer() && (own.equals(wanted) || (!path.isAbsolute() && own.endsWith("/" + wanted)))) {
                stems.add(file.stem());
            }
        }
        return files.stream()
                .filter(file -> file.isOfContainer() && stems.contains(file.stem()))
                .toList();
    }

    /** Whether writing there, or below there, could change it. */
    public boolean overlaps(Path output) {
        if (!isContainer) {
            return output.startsWith(SourceGuard.resolve(place))
                    || SourceGuard.resolve(place).startsWith(output);
        }
        return files.stream()
                .anyMatch(file ->
                        SourceGuard.resolve(place.resolveSibling(file.path)).startsWith(output));
    }

    @Override
    public void close() {
        folder.close();
    }
}
