package dev.pakfs.game.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.View;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives the files of a view their places below a folder, and lets none of them land outside it or on a source. */
final class OutputFolder {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    // Windows takes these for devices, and drops a last dot or space so that two names become one.
    private static final Pattern NOT_ON_WINDOWS = Pattern.compile(
            "(?is)(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[1-9¹²³]) *(\\..*)?|.*[. ]|.*[<>:\"|?*\\x00-\\x1F].*");

    private final View view;
    private final SourceGuard guard;
    private final Map<Integer, Path> folders = new HashMap<>();

    OutputFolder(View view, SourceGuard guard, Path root) throws PakfsException {
        this.view = view;
        this.guard = guard;
        Path real = SourceGuard.resolve(root);
        guard.check(real);
        try {
            folders.put(View.ROOT, Files.createDirectories(real));
        } catch (IOException e) {
            throw PakfsException.unwritable(root, e);
        }
    }

    /** Where a file goes. The folders above it are made on the way. */
    synchronized Path place(int file) throws PakfsException {
        Deque<Integer> missing = new ArrayDeque<>();
        for (int folder = view.parent(file); !folders.containsKey(folder); folder = view.parent(folder)) {
            missing.push(folder);
        }
        for (int folder : missing) {
            folders.put(folder, make(below(folder)));
        }
        return below(file);
    }

    /** Writes a symbolic link. */
    void link(int link) throws PakfsException {
        Path path = place(link);
        try (Content target = view.node(link).open()) {
            Files.deleteIfExists(path);
            Files.createSymbolicLink(path, Path.of(new String(target.bytes(0, (int) target.size()), UTF_8)));
        } catch (IOException e) {
            throw PakfsException.unwritable(path, e);
        }
    }

    private Path below(int node) throws PakfsException {
        Path parent = requireNonNull(folders.get(view.parent(node)));
        String name = new String(view.name(node), UTF_8);
        if (WINDOWS && NOT_ON_WINDOWS.matcher(name).matches()) {
            throw PakfsException.output(view.path(node), "Windows does not allow the name " + name, "Read it with cat");
        }
        Path path;
        try {
            path = parent.resolve(name);
        } catch (InvalidPathException e) {
            throw PakfsException.output(
                    view.path(node),
                    "this system has no way to spell the name",
                    "Use a UTF-8 locale, or read it with cat");
        }
        if (!parent.equals(path.getParent())) {
            throw PakfsException.output(
                    view.path(node), "the name would lead outside the output folder", "Read it with cat");
        }
        guard.check(path);
        return path;
    }

    private static Path make(Path folder) throws PakfsException {
        try {
            if (isLink(folder)) {
                throw PakfsException.output(
                        folder, "it is a link, which could lead outside the output folder", "Remove it");
            }
            // Unlike createDirectory, this lets another process get there first.
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw PakfsException.unwritable(folder, e);
        }
    }

    /** A Windows junction is a link too, but shows as a folder that is also something else. */
    private static boolean isLink(Path path) throws IOException {
        try {
            BasicFileAttributes attributes =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return attributes.isSymbolicLink()
                    || (attributes.isOther()
                            && Files.isDirectory(path)
                            && !path.toRealPath().startsWith(path));
        } catch (NoSuchFileException e) {
            return false;
        }
    }
}
