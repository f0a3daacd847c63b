package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Moves the files of some containers from the hidden folder of {@link PendingOutputs} into the folder above it.
 *
 * <p>No filesystem renames two files at once, and an old {@code .utoc} over a new {@code .ucas} gives wrong bytes. So the
 * earlier files are first replaced by links that lead to themselves through one switch, and a single rename turns that
 * to the new ones. Where there are no links, they step aside instead, the {@code .utoc} first, and come back on failure.
 */
final class ContainerSwap {
    // This suffix keeps the engine and pakfs from taking a pending file for a container.
    private static final String PART = ".part";

    private final Path stage;
    private final Path newFolder;
    private final Path oldFolder;
    private final Path switchLink;

    ContainerSwap(Path stage) {
        this.stage = stage;
        this.newFolder = stage.resolve("new");
        this.oldFolder = stage.resolve("old");
        this.switchLink = stage.resolve("current");
    }

    void prepare() throws IOException {
        Files.createDirectory(newFolder);
        Files.createDirectory(oldFolder);
    }

    Path newPath(String name) {
        return newFolder.resolve(name + PART);
    }

    /** The earlier folder moves into the hidden one, and is removed with that. */
    void replaceFolder(String name) throws IOException {
        if (Files.exists(finalPath(name), LinkOption.NOFOLLOW_LINKS)) {
            move(finalPath(name), stage.resolve(name + ".replaced"));
        }
        move(newPath(name), finalPath(name));
    }

    void commit(List<String> files) throws IOException {
        List<String> replacedTocs = files.stream()
                .filter(name -> isToc(name) && Files.exists(finalPath(name)))
                .toList();
        // A single pak is replaced by one rename. Anything more needs the switch.
        boolean replaces = !replacedTocs.isEmpty()
                || files.stream().filter(name -> Files.exists(finalPath(name))).count() > 1;
        // The engine finds a container by its pak, so that comes last; unless it is there already.
        List<String> names = new ArrayList<>(files);
        names.sort(Comparator.comparing(
                name -> name.endsWith(ContainerFiles.DATA) || name.endsWith(ContainerFiles.SIGNATURE)
                        ? 0
                        : isToc(name) == replaces ? 2 : 1));
        List<String> existing =
                names.stream().filter(name -> Files.exists(finalPath(name))).toList();
        // Without a flush, a power cut could remove the earlier files and leave the new ones unwritten.
        for (String name : existing.isEmpty() ? existing : names) {
            try (FileChannel file = FileChannel.open(newPath(name), StandardOpenOption.WRITE)) {
                file.force(false);
            }
        }
        if (replaces && canLink(existing)) {
            for (String name : names) {
                if (existing.contains(name)) {
                    link(
                            finalPath(name),
                            stage.getFileName()
                                    .resolve(switchLink.getFileName())
                                    .resolve(name + PART));
                } else {
                    move(newPath(name), finalPath(name));
                }
            }
            link(switchLink, newFolder.getFileName());
            resolveLinks();
        } else {
            for (int i = existing.size() - 1; replaces && i >= 0; i--) {
                move(finalPath(existing.get(i)), oldFolder.resolve(existing.get(i) + PART));
            }
            for (String name : names) {
                move(newPath(name), finalPath(name));
            }
        }
        for (String toc : replacedTocs) {
            removeSparePartitions(ContainerFiles.stem(toc), names);
        }
    }

    /** Leaves the earlier container or the new one, whichever state it was stopped in, and removes the stage. */
    void cleanUp() throws IOException {
        if (Files.isSymbolicLink(switchLink)) {
            resolveLinks();
        } else if (!namesIn(newFolder).isEmpty()) {
            for (String name : namesIn(oldFolder)) {
                move(oldFolder.resolve(name + PART), finalPath(name));
            }
        }
        try (Stream<Path> all = Files.walk(stage)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private boolean canLink(List<String> existing) throws IOException {
        try {
            for (String name : existing) {
                Files.createLink(oldFolder.resolve(name + PART), finalPath(name).toRealPath());
            }
            // Windows lets few users make links, and none rename over a link to a folder.
            link(switchLink, oldFolder.getFileName());
            link(switchLink, oldFolder.getFileName());
            return Files.isSymbolicLink(switchLink);
        } catch (IOException | UnsupportedOperationException e) {
            Files.deleteIfExists(switchLink);
            for (String name : existing) {
                Files.deleteIfExists(oldFolder.resolve(name + PART));
            }
            return false;
        }
    }

    private void resolveLinks() throws IOException {
        for (String name : namesIn(oldFolder)) {
            if (Files.isSymbolicLink(finalPath(name))
                    && Files.readSymbolicLink(finalPath(name)).startsWith(stage.getFileName())) {
                move(switchLink.resolve(name + PART), finalPath(name));
            }
        }
    }

    private void removeSparePartitions(String stem, List<String> written) throws IOException {
        int count =
                (int) IntStream.iterate(0, i -> written.contains(stem + ContainerFiles.partitionSuffix(i)), i -> i + 1)
                        .count();
        // A file of that name with a .utoc of its own is another container.
        for (int i = count; !Files.exists(finalPath(stem + "_s" + i + ContainerFiles.TOC)); i++) {
            if (!Files.deleteIfExists(finalPath(stem + ContainerFiles.partitionSuffix(i)))) {
                return;
            }
        }
    }

    /** The final names of the files in a folder, the {@code .utoc} last. */
    private static List<String> namesIn(Path folder) {
        String[] files = requireNonNullElse(folder.toFile().list(), new String[0]);
        return Arrays.stream(files)
                .filter(file -> file.endsWith(PART))
                .map(file -> file.substring(0, file.length() - PART.length()))
                .sorted(Comparator.comparing(ContainerSwap::isToc))
                .toList();
    }

    private static boolean isToc(String name) {
        return Names.fold(name).endsWith(ContainerFiles.TOC);
    }

    private Path finalPath(String name) {
        return stage.resolveSibling(name);
    }

    private void link(Path at, Path target) throws IOException {
        move(Files.createSymbolicLink(stage.resolve("link"), target), at);
    }

    private static void move(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
