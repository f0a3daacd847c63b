package dev.pakfs.asset.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Maps between paths and package names. Each Content folder stands for a root such as {@code /Game}. Which one is
 * learnt from a package in it, or else from a {@code .uplugin} beside it, or else from the folder above it.
 */
final class ContentRoots {
    private static final String PLUGIN = ".uplugin";

    private final Tree tree;
    private final Set<Integer> folders = new LinkedHashSet<>();
    private final Map<Integer, String> roots = new ConcurrentHashMap<>();

    ContentRoots(Tree tree) {
        this.tree = tree;
        // Goes through the node ids and not the listings, so that a folder whose files are all deleted counts too.
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            if (!tree.isFile(node) && name(node).equalsIgnoreCase("Content") && folderOf(node) == Tree.ABSENT) {
                folders.add(node);
            }
        }
    }

    /** The name of the package that a file is part of; empty if it lies in no Content folder. */
    Optional<String> nameOf(int file, PackageFile part) {
        int folder = folderOf(file);
        return folder == Tree.ABSENT
                ? Optional.empty()
                : Optional.of(
                        root(folder) + part.stem().substring(tree.path(folder).length()));
    }

    /** Where a package belongs, without a suffix. {@code project} names the game's folder if the tree does not. */
    String stemOf(String packageName, String project) {
        String game = project;
        for (int folder : folders) {
            String root = root(folder);
            if (Names.fold(packageName).startsWith(Names.fold(root) + "/")) {
                return tree.path(folder) + packageName.substring(root.length());
            }
            game = root.equals("/Game") ? tree.path(tree.parent(folder)) : game;
        }
        List<String> parts = Names.segments(Names.normalize(packageName));
        String root = parts.isEmpty() ? "" : parts.get(0);
        String above = root.equalsIgnoreCase("Game")
                ? game
                : root.equalsIgnoreCase("Engine") ? root : game + "/Plugins/" + root;
        return above + "/Content/" + String.join("/", parts.subList(Math.min(1, parts.size()), parts.size()));
    }

    private int folderOf(int node) {
        int folder = tree.parent(node);
        while (folder != Tree.ROOT && !folders.contains(folder)) {
            folder = tree.parent(folder);
        }
        return folder == Tree.ROOT ? Tree.ABSENT : folder;
    }

    private String root(int folder) {
        return roots.computeIfAbsent(
                folder,
                key -> fromPackage(key)
                        .or(() -> fromPlugin(key))
                        .orElseGet(() -> PackageNames.root(tree.path(tree.parent(key)))));
    }

    private Optional<String> fromPackage(int folder) {
        Deque<Integer> pending = new ArrayDeque<>(List.of(folder));
        while (!pending.isEmpty()) {
            int parent = pending.pop();
            for (int i = 0; i < tree.childCount(parent); i++) {
                int child = tree.child(parent, i);
                if (!tree.isFile(child)) {
                    pending.push(child);
                } else if (PackageFile.of(name(child))
                        .filter(PackageFile::isHeader)
                        .isPresent()) {
                    return rootIn(
                            child,
                            PackageFile.of(tree.path(child))
                                    .orElseThrow()
                                    .stem()
                                    .substring(tree.path(folder).length()));
                }
            }
        }
        return Optional.empty();
    }

    /** The root in the name that a package's header stores: what precedes {@code rest}, its path below Content. */
    private Optional<String> rootIn(int file, String rest) {
        try {
            String name = PackageEntries.parse(tree.entry(file)).name();
            boolean fits = name.length() > rest.length() && Names.fold(name).endsWith(Names.fold(rest));
            return fits ? Optional.of(name.substring(0, name.length() - rest.length())) : Optional.empty();
        } catch (PakfsException e) {
            return Optional.empty();
        }
    }

    private Optional<String> fromPlugin(int folder) {
        int parent = tree.parent(folder);
        return IntStream.range(0, tree.childCount(parent))
                .mapToObj(i -> name(tree.child(parent, i)))
                .filter(name -> Names.fold(name).endsWith(PLUGIN))
                .map(name -> "/" + name.substring(0, name.length() - PLUGIN.length()))
                .findFirst();
    }

    private String name(int node) {
        return new String(tree.name(node), UTF_8);
    }
}
