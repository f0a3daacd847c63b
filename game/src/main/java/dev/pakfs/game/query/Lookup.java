package dev.pakfs.game.query;

import dev.pakfs.asset.graph.NearestNames;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Build;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * What a user means by a path, a package name or an id. Each may stand for the others.
 *
 * @param path as the build spells it
 * @param claims the winner first, if there is one
 */
public record Lookup(String path, List<Claim> claims) {
    /** A file of a view, with its path there. */
    public record ShownFile(String path, ViewNode node) {}

    /** A file. A package stands for its header. */
    public static Lookup of(Build build, String subject) throws PakfsException {
        Tree tree = build.tree();
        String path = Names.normalize(subject);
        int node = tree.find(path);
        if (node != Tree.ABSENT && !tree.isFolder(node) && !tree.claims(node).isEmpty()) {
            return new Lookup(tree.path(node), tree.claims(node));
        }
        Optional<ChunkId> id =
                ChunkId.parse(path.startsWith(ChunkId.FOLDER) ? path.substring(ChunkId.FOLDER.length()) : path);
        if (id.isPresent() && !tree.claims(id.get()).isEmpty()) {
            return new Lookup(ChunkId.FOLDER + id.get(), tree.claims(id.get()));
        }
        PackageGraph graph = build.packages();
        PackageNode named = asPackage(graph, subject);
        boolean isFolder = node != Tree.ABSENT && tree.isFolder(node);
        if (graph.claims(named).isEmpty()) {
            named = ShortNames.packageCalled(graph, subject).orElse(named);
        }
        List<Claim> claims = graph.claims(named);
        if (claims.isEmpty()) {
            throw isFolder
                    ? notFound(subject, "it is a folder", "Name a file in it")
                    : unknown(graph, subject, "file or package");
        }
        int header = graph.headerFile(named);
        return new Lookup(header == Tree.ABSENT ? claims.get(0).entry().path() : tree.path(header), claims);
    }

    /** A file of a view, by its own path or by whatever means the stored file that it is made from. */
    public static ShownFile inView(Build build, ContentView view, String subject) throws PakfsException {
        int file = view.find(subject);
        if (file == View.ABSENT || view.isFolder(file)) {
            Lookup found = of(build, subject);
            Entry winner = found.winner();
            int stored = build.tree().find(found.path);
            if (stored == Tree.ABSENT
                    || !build.tree().isFile(stored)
                    || !build.tree().entry(stored).equals(winner)) {
                // A chunk that is named by its id need not be a file of the tree.
                return new ShownFile(found.path, winner);
            }
            int[] shown = view.filesFrom(stored);
            if (shown.length == 0) {
                throw notFound(
                        subject,
                        "this view shows it only as a part of its package",
                        "Name the package, or leave out --view");
            }
            file = shown[0];
        }
        return new ShownFile(view.path(file), view.node(file));
    }

    /** A package that is in the build. Any of its files stands for it. */
    public static PackageNode presentPackage(PackageGraph graph, String subject) throws PakfsException {
        PackageNode node = knownPackage(graph, subject);
        if (!graph.isPresent(node)) {
            throw graph.claims(node).isEmpty()
                    ? unknown(graph, subject, "package")
                    : new Lookup(subject, graph.claims(node)).deletion();
        }
        return node;
    }

    /** A package that the build may only import. The end of a name will do, if only one package has it. */
    public static PackageNode knownPackage(PackageGraph graph, String subject) throws PakfsException {
        PackageNode named = wholeName(graph, subject);
        return graph.claims(named).isEmpty()
                ? ShortNames.packageCalled(graph, subject).orElse(named)
                : named;
    }

    /** The same, by a whole name or path only. */
    static PackageNode wholeName(PackageGraph graph, String subject) {
        int file = graph.tree().find(subject);
        Optional<PackageNode> containing = file == Tree.ABSENT ? Optional.empty() : graph.containing(file);
        return containing.orElseGet(() -> asPackage(graph, subject));
    }

    /** Takes an id, or a name with or without its first slash, an object's name or an extension. */
    public static PackageNode asPackage(PackageGraph graph, String subject) {
        if (subject.matches("\\p{XDigit}{16}")) {
            return graph.withId(HexFormat.fromHexDigitsToLong(subject));
        }
        String name = "/" + Names.normalize(subject);
        int dot = name.indexOf('.', name.lastIndexOf('/'));
        // The extension of one of its other files is not dropped, or the header would pass for that file.
        boolean dropped =
                dot >= 0 && PackageFile.of(name).map(PackageFile::isHeader).orElse(isObjectPath(name, dot));
        return graph.named(dropped ? name.substring(0, dot) : name);
    }

    /** As the editor copies it: {@code /Game/Maps/Town.Town}. */
    private static boolean isObjectPath(String name, int dot) {
        return Names.fold(name).startsWith(Names.fold(name.substring(name.lastIndexOf('/') + 1, dot)), dot + 1);
    }

    /** Says that there is no such thing, and what might have been meant. */
    public static PakfsException unknown(PackageGraph graph, String subject, String what) throws PakfsException {
        Keys.refuseAsFileName(subject);
        int node = graph.tree().find(subject);
        if (node != Tree.ABSENT && graph.tree().isFile(node)) {
            return notFound(subject, "it is a file, but no package", "Read it with pakfs cat");
        }
        int stored =
                graph.tree().find(subject.replaceFirst("(?i)(\\.(uasset|umap|locres|locmeta|bin))\\.[^/\\\\]+$", "$1"));
        if (stored != Tree.ABSENT && graph.tree().isFile(stored)) {
            return notFound(
                    subject,
                    "no such " + what + " in this view",
                    "See what is made of " + graph.tree().path(stored) + " with pakfs ls --view decoded");
        }
        List<String> paths = ShortNames.pathsEndingIn(graph.tree(), subject);
        if (!paths.isEmpty()) {
            return notFound(
                    subject,
                    "no such " + what + " in this build",
                    "Give a whole path, such as " + String.join(", ", paths));
        }
        List<String> nearest = NearestNames.to("/" + Names.normalize(subject), graph);
        return notFound(
                subject,
                "no such " + what + " in this build",
                nearest.isEmpty()
                        ? "List the paths with pakfs ls"
                        : "The nearest packages are " + String.join(", ", nearest));
    }

    public boolean isDeleted() {
        return claims.get(0).verdict() != Claim.Verdict.WINS;
    }

    public Entry winner() throws PakfsException {
        if (isDeleted()) {
            throw deletion();
        }
        return claims.get(0).entry();
    }

    private PakfsException deletion() {
        return notFound(
                path,
                "it is deleted by " + claims.get(0).entry().layer().name(),
                "To read an older copy, name its container alone");
    }

    private static PakfsException notFound(String subject, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.NOT_FOUND, subject, problem, remedy);
    }
}
