package dev.pakfs.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Gives the files of a tree their places below a folder, and lets none of them land outside it or on a source. */
final class OutputFolder {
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
        Path path;
        try {
            path = parent.resolve(new String(tree.name(node), UTF_8));
        } catch (InvalidPathException e) {
            throw refusal(
                    tree.path(node),
                    "this system has no way to spell the name",
                    "Use a UTF-8 locale, or read it with cat");
        }
        // On Windows a name such as D: starts a path of its own.
        if (!parent.equals(path.getParent())) {
            throw refusal(tree.path(node), "the name would lead outside the output folder", "Read it with cat");
        }
        guard.check(path);
        return path;
    }

    private static Path make(Path folder) throws PakfsException {
        try {
            if (Files.isSymbolicLink(folder)) {
                throw refusal(folder, "it is a link, which could lead outside the output folder", "Remove it");
            }
            return Files.isDirectory(folder) ? folder : Files.createDirectory(folder);
        } catch (IOException e) {
            throw PakfsException.unwritable(folder, e);
        }
    }

    private static PakfsException refusal(Object subject, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.OUTPUT, subject, problem, remedy);
    }
}
