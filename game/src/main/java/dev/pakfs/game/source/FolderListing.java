package dev.pakfs.game.source;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.LooseFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Every file below a folder, links followed, as mod managers make much use of them. */
final class FolderListing extends SimpleFileVisitor<Path> {
    private final Path root;
    private final Path shown;
    private final Consumer<String> warnings;
    private final List<LooseFolder.Member> files = new ArrayList<>();

    private FolderListing(Path root, Path shown, Consumer<String> warnings) {
        this.root = root;
        this.shown = shown;
        this.warnings = warnings;
    }

    /** Sorted by path, so that the order of the host's folders plays no part. */
    static List<LooseFolder.Member> of(Path root, Path shown, Consumer<String> warnings) throws PakfsException {
        var listing = new FolderListing(root, shown, warnings);
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        } catch (IOException e) {
            throw PakfsException.unreadable(shown, e);
        }
        listing.files.sort(Comparator.comparing(LooseFolder.Member::path));
        return listing.files;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String path = root.relativize(file).toString().replace(File.separatorChar, '/');
        // A container behind a dangling link is kept, so that it fails to open and is not silently left out.
        if (attributes.isRegularFile() || SourceLister.isContainerFile(file)) {
            long modified = attributes.lastModifiedTime().toMillis();
            files.add(new LooseFolder.Member(path, attributes.size(), modified, Files.isExecutable(file)));
        } else {
            warnings.accept(shown.resolve(path) + ": left out, as it is neither a file nor a link to one.");
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws PakfsException {
        if (failure instanceof FileSystemLoopException) {
            return FileVisitResult.CONTINUE;
        }
        throw PakfsException.unreadable(shown.resolve(root.relativize(file)), failure);
    }
}
