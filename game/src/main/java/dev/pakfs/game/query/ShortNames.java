package dev.pakfs.game.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds files by the end of their paths, for users who leave out the folders. */
final class ShortNames {
    private static final int MAX_SHOWN = 5;

    private ShortNames() {}

    /** The one package whose name ends like this, if there is any. A name that starts with a slash is never short. */
    static Optional<PackageNode> packageCalled(PackageGraph graph, String typed) throws PakfsException {
        List<PackageNode> found = new ArrayList<>();
        List<String> extensions = PackageFile.of(typed).isPresent() ? List.of("") : List.of(".uasset", ".umap");
        for (String extension : typed.startsWith("/") ? List.<String>of() : extensions) {
            for (int file : filesEndingIn(graph.tree(), typed + extension)) {
                if (PackageFile.of(graph.tree().path(file))
                        .filter(PackageFile::isHeader)
                        .isPresent()) {
                    graph.containing(file).filter(node -> !found.contains(node)).ifPresent(found::add);
                }
            }
        }
        if (found.size() > 1) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    typed,
                    found.size() + " packages have that name",
                    "Give a whole name, such as "
                            + String.join(
                                    ", ",
                                    found.stream()
                                            .limit(MAX_SHOWN)
                                            .map(graph::name)
                                            .sorted()
                                            .toList()));
        }
        return found.stream().findFirst();
    }

    /** The first few paths that end like this. */
    static List<String> pathsEndingIn(Tree tree, String typed) {
        return filesEndingIn(tree, typed).stream()
                .limit(MAX_SHOWN)
                .map(tree::path)
                .toList();
    }

    private static List<Integer> filesEndingIn(Tree tree, String typed) {
        String end = Names.fold("/" + Names.normalize(typed));
        byte[] name = end.substring(end.lastIndexOf('/') + 1).getBytes(UTF_8);
        List<Integer> files = new ArrayList<>();
        for (int folder = Tree.ROOT; folder < tree.nodeLimit(); folder++) {
            int file = tree.isFolder(folder) ? tree.lookup(folder, name, 0, name.length) : Tree.ABSENT;
            if (file != Tree.ABSENT
                    && tree.isFile(file)
                    && Names.fold("/" + tree.path(file)).endsWith(end)) {
                files.add(file);
            }
        }
        return files;
    }
}
