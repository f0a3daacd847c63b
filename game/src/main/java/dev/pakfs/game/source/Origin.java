package dev.pakfs.game.source;

import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.LooseFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the paths of a source's files lead to: the host's own files, or those of a remote folder. */
public interface Origin {
    Origin HOST = new Host();

    /** {@code name} is for messages. */
    Storage open(Path file, String name) throws PakfsException;

    /** The file of this name beside the other, in any letter case since builds come from Windows. */
    Optional<Path> sibling(Path file, String name);

    LooseFolder looseFolder(Path folder, String name, List<LooseFolder.Member> files) throws PakfsException;

    /** The paths mean what they say. */
    final class Host implements Origin {
        private Host() {}

        @Override
        public Storage open(Path file, String name) throws PakfsException {
            return HostFile.open(file, name);
        }

        @Override
        public Optional<Path> sibling(Path file, String name) {
            if (Files.exists(file.resolveSibling(name))) {
                return Optional.of(file.resolveSibling(name));
            }
            String[] all = file.resolveSibling(".").toFile().list();
            for (int i = 0; all != null && i < all.length; i++) {
                if (all[i].equalsIgnoreCase(name)) {
                    return Optional.of(file.resolveSibling(all[i]));
                }
            }
            return Optional.empty();
        }

        @Override
        public LooseFolder looseFolder(Path folder, String name, List<LooseFolder.Member> files) throws PakfsException {
            return new LooseFolder(folder, name, files);
        }
    }
}
