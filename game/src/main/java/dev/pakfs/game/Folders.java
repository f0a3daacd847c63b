package dev.pakfs.game;

import dev.pakfs.vfs.Folder;
import dev.pakfs.vfs.HostFolder;
import dev.pakfs.vfs.PakfsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a source as the files that were shipped, containers unopened. */
public final class Folders {
    private Folders() {}

    /** A container gives a folder of itself and its companions. The caller closes it. */
    public static Folder open(Source source, BuildOptions options) throws PakfsException {
        Path path = Discovery.locate(source);
        return Files.isDirectory(path)
                ? HostFolder.list(path, source.path().toString())
                : HostFolder.of(path.resolveSibling(""), Companions.all(path));
    }
}
