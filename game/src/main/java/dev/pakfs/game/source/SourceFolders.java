package dev.pakfs.game.source;

import dev.pakfs.remote.Remote;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.LooseFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Opens a source as the files that were shipped, containers unopened. */
public final class SourceFolders {
    private SourceFolders() {}

    /** A container gives a folder of itself and its companions. The caller closes it. */
    public static Folder open(Source source, BuildOptions options) throws PakfsException {
        return isRemote(source, options)
                ? openRemote(source, options, "shipped", () -> local(source).members())
                : local(source);
    }

    /** The same for a remote source whose containers are to be opened, where links on the host are followed. */
    static Folder openForLayers(Source source, BuildOptions options) throws PakfsException {
        return openRemote(source, options, "layers", () -> {
            Path path = SourceLister.locate(source);
            if (!Files.isDirectory(path)) {
                return local(source).members();
            }
            List<Folder.Member> members = new ArrayList<>();
            for (LooseFolder.Member file : FolderListing.of(path, source.path(), options.warnings())) {
                int mode = file.executable() ? 0755 : 0644;
                members.add(new Folder.Member(file.path(), Folder.Kind.FILE, file.size(), file.modified(), mode, ""));
            }
            return members;
        });
    }

    /** Whether it is read in pieces: a URL, a published build, or a path behind the disk cache. */
    public static boolean isRemote(Source source, BuildOptions options) {
        return source.url() != null || options.remote().cachesHostPaths() || Remote.isPublished(source.path());
    }

    /** It does not ask much of the host, since a share may be out of reach. */
    static boolean namesContainer(Source source) {
        return SourceLister.isContainerFile(source.path()) && !Files.isDirectory(source.path());
    }

    /** Where the files of a remote source's folder are taken to lie. */
    static Path root(Source source) {
        Path path = source.path().toAbsolutePath().normalize();
        return namesContainer(source) ? path.resolveSibling("") : path;
    }

    private static Folder openRemote(Source source, BuildOptions options, String view, Remote.Lister lister)
            throws PakfsException {
        if (source.url() != null) {
            return options.remote().open(source.url());
        }
        Path cache = options.remote().options().cacheFolder();
        if (cache != null && SourceGuard.resolve(cache).startsWith(SourceGuard.resolve(source.path()))) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT, cache, "a cache there would change a source", "Choose another place");
        }
        return options.remote()
                .open(root(source), namesContainer(source) ? "/" + source.path().getFileName() : view, lister);
    }

    /** The host's own files, past any cache. */
    public static Folder local(Source source) throws PakfsException {
        Path path = SourceLister.locate(source);
        return Files.isDirectory(path)
                ? HostFolder.list(path, source.toString())
                : HostFolder.of(path.resolveSibling(""), ContainerFiles.all(path));
    }
}
