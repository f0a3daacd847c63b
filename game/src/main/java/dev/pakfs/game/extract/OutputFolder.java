package dev.pakfs.game.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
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

/** Gives the files of a tree their places below a folder, and lets none of them land outside it or on a source. */
final class OutputFolder {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    // Windows takes these for devices, and drops a last dot or space so that two names become one.
    private static final Pattern NOT_ON_WINDOWS = Pattern.compile(
            "(?is)(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[1-9¹²³]) *(\\..*)?|.*[. ]|.*[<>:\"|?*\\x00-\\x1F].*");

    private final Tree tree;
    private final SourceGuard guard;
    private final Map<Integer, Path> folders = new HashMap<>();

    OutputFolder(Tree tree, SourceGuard guard, Path root) throws PakfsException {
        this.tree = tree;
        this.guard = guard;
        Path real = SourceGuard.resolve(root);
        guard.check(real);
        try {
            folders.put(Tree.ROOT, Files.createDirectories(real));
        } catch (IOException e) {
            throw PakfsException.unwritable(root, e);
        }
    }

    /** Where a file goes. The folders above it are made on the way. */
    synchronized Path place(int file) throws PakfsException {
        Deque<Integer> missing = new ArrayDeque<>();
        for (int folder = tree.parent(file); !folders.containsKey(folder); folder = tree.parent(folder)) {
            missing.push(folder);
        }
        for (int folder : missing) {
            folders.put(folder, make(below(folder)));
        }
        return below(file);
    }

    private Path below(int node) throws PakfsException {
        Path parent = requireNonNull(folders.get(tree.parent(node)));
        String name = new String(tree.name(node), UTF_8);
        if (WINDOWS && NOT_ON_WINDOWS.matcher(name).matches()) {
            throw refusal(tree.path(node), "Windows does not allow the name " + name, "Read it with cat");
        }
        Path path;
        try {
            path = parent.resolve(name);
        } catch (InvalidPathException e) {
            throw refusal(
                    tree.path(node),
                    "this system has no way to spell the name",
                    "Use a UTF-8 locale, or read it with cat");
        }
        if (!parent.equals(path.getParent())) {
            throw refusal(tree.path(node), "the name would lead outside the output folder", "Read it with cat");
        }
        guard.check(path);
        return path;
    }

    private static Path make(Path folder) throws PakfsException {
        try {
            if (isLink(folder)) {
                throw refusal(folder, "it is a link, which could lead outside the output folder", "Remove it");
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
            BasicFileAttributes is = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return is.isSymbolicLink()
                    || (is.isOther()
                            && Files.isDirectory(path)
                            && !path.toRealPath().startsWith(path));
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private static PakfsException refusal(Object subject, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.OUTPUT, subject, problem, remedy);
    }
}
