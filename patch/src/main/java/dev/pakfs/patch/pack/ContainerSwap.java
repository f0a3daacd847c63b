package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves the files of a container from a stage into the folder above it.
 *
 * <p>No filesystem renames two files at once, and an old {@code .utoc} over a new {@code .ucas} gives wrong bytes. So the
 * earlier files are first replaced by links that lead to themselves through one switch, and a single rename turns that
 * to the new ones. Where there are no links, they step aside instead, the {@code .utoc} first, and come back on failure.
 */
final class ContainerSwap {
    private static final String TOC = ".utoc";
    // So that neither the engine nor we take a staged file for a container.
    private static final String PART = ".part";

    private final Path stage;
    private final Path fresh;
    private final Path earlier;
    private final Path current;

    ContainerSwap(Path stage) {
        this.stage = stage;
        this.fresh = stage.resolve("new");
        this.earlier = stage.resolve("old");
        this.current = stage.resolve("current");
    }

    void prepare() throws IOException {
        Files.createDirectory(fresh);
        Files.createDirectory(earlier);
    }

    Path fresh(String name) {
        return fresh.resolve(name + PART);
    }

    void run(List<String> files) throws IOException {
        String toc = files.stream().filter(ContainerSwap::isToc).findFirst().orElse(null);
        boolean replaces = toc != null && Files.exists(place(toc));
        // The engine finds a container by its pak, so that comes last; unless it is there already.
        List<String> names = new ArrayList<>(files);
        names.sort(Comparator.comparing(name -> name.endsWith(".ucas") ? 0 : isToc(name) == replaces ? 2 : 1));
        List<String> existing =
                names.stream().filter(name -> Files.exists(place(name))).toList();
        // Lest a power cut take the earlier files and leave the new ones unwritten.
        for (String name : existing.isEmpty() ? existing : names) {
            try (FileChannel file = FileChannel.open(fresh(name), StandardOpenOption.WRITE)) {
                file.force(false);
            }
        }
        if (replaces && canLink(existing)) {
            for (String name : names) {
                if (existing.contains(name)) {
                    link(
                            place(name),
                            stage.getFileName().resolve(current.getFileName()).resolve(name + PART));
                } else {
                    move(fresh(name), place(name));
                }
            }
            link(current, fresh.getFileName());
            resolveLinks();
        } else {
            for (int i = existing.size() - 1; replaces && i >= 0; i--) {
                move(place(existing.get(i)), earlier.resolve(existing.get(i) + PART));
            }
            for (String name : names) {
                move(fresh(name), place(name));
            }
        }
        if (toc != null && replaces) {
            removeSparePartitions(toc.substring(0, toc.length() - TOC.length()), (int)
                    names.stream().filter(name -> name.endsWith(".ucas")).count());
        }
    }

    /** Leaves the earlier container or the new one, whichever state it was stopped in, and removes the stage. */
    void end() throws IOException {
        if (Files.isSymbolicLink(current)) {
            resolveLinks();
        } else if (!namesIn(fresh).isEmpty()) {
            for (String name : namesIn(earlier)) {
                move(earlier.resolve(name + PART), place(name));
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
                Files.createLink(earlier.resolve(name + PART), place(name).toRealPath());
            }
            // Windows lets few users make links, and none rename over a link to a folder.
            link(current, earlier.getFileName());
            link(current, earlier.getFileName());
            return Files.isSymbolicLink(current);
        } catch (IOException | UnsupportedOperationException e) {
            Files.deleteIfExists(current);
            for (String name : existing) {
                Files.deleteIfExists(earlier.resolve(name + PART));
            }
            return false;
        }
    }

    private void resolveLinks() throws IOException {
        for (String name : namesIn(earlier)) {
            if (Files.isSymbolicLink(place(name))
                    && Files.readSymbolicLink(place(name)).startsWith(stage.getFileName())) {
                move(current.resolve(name + PART), place(name));
            }
        }
    }

    private void removeSparePartitions(String stem, int count) throws IOException {
        // A file of that name with a .utoc of its own is another container.
        for (int i = count; !Files.exists(place(stem + "_s" + i + TOC)); i++) {
            if (!Files.deleteIfExists(place(stem + "_s" + i + ".ucas"))) {
                return;
            }
        }
    }

    /** The {@code .utoc} last. */
    private static List<String> namesIn(Path folder) {
        String[] files = requireNonNullElse(folder.toFile().list(), new String[0]);
        return Arrays.stream(files)
                .filter(file -> file.endsWith(PART))
                .map(file -> file.substring(0, file.length() - PART.length()))
                .sorted(Comparator.comparing(ContainerSwap::isToc))
                .toList();
    }

    private static boolean isToc(String name) {
        return Names.fold(name).endsWith(TOC);
    }

    private Path place(String name) {
        return stage.resolveSibling(name);
    }

    private void link(Path at, Path target) throws IOException {
        move(Files.createSymbolicLink(stage.resolve("link"), target), at);
    }

    private static void move(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
