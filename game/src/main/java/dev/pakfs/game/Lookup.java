package dev.pakfs.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.Claim;
import dev.pakfs.vfs.Entry;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a user means by a path, a package name or a chunk id.
 *
 * @param path as the build spells it
 * @param claims the winner first, if there is one
 */
public record Lookup(String path, List<Claim> claims) {

    public static Lookup of(Tree tree, String subject) throws PakfsException {
        String path = Names.normalize(subject);
        int node = tree.find(path);
        if (node == Tree.ABSENT) {
            node = packageFiles(tree, subject).stream()
                    .filter(file -> tree.path(file).matches("(?i).*\\.(uasset|umap)"))
                    .findFirst()
                    .orElse(Tree.ABSENT);
        }
        if (node != Tree.ABSENT && tree.isFolder(node)) {
            throw notFound(subject, "it is a folder", "Name a file in it");
        } else if (node != Tree.ABSENT && !tree.claims(node).isEmpty()) {
            return new Lookup(tree.path(node), tree.claims(node));
        }
        String digits = path.startsWith(ChunkId.FOLDER) ? path.substring(ChunkId.FOLDER.length()) : path;
        ChunkId id = ChunkId.parse(digits).orElse(ChunkTypes.UE5.packageChunk("/" + path));
        if (tree.claims(id).isEmpty()) {
            id = ChunkTypes.UE4.packageChunk("/" + path);
        }
        List<Claim> claims = tree.claims(id);
        if (claims.isEmpty()) {
            Keys.refuseAsFileName(subject);
            throw notFound(subject, "no such file in this build", "List the paths with pakfs ls");
        }
        return new Lookup(ChunkId.FOLDER + id, claims);
    }

    /** The files of the package with a name such as {@code /Game/Maps/Town}: its header, exports and bulk data. */
    static List<Integer> packageFiles(Tree tree, String name) {
        String wanted = Names.fold("/" + Names.normalize(name));
        String leaf = wanted.substring(wanted.lastIndexOf('/') + 1) + ".";
        List<Integer> files = new ArrayList<>();
        for (int node = Tree.ROOT; node < tree.nodeLimit(); node++) {
            if (!tree.isFolder(node)
                    && Names.fold(new String(tree.name(node), UTF_8)).startsWith(leaf)) {
                String path = Names.fold(tree.path(node)).replaceFirst("\\.uexp$", ".uasset");
                if (PackageNames.of(path).map(Names::fold).equals(Optional.of(wanted))) {
                    files.add(node);
                }
            }
        }
        return files;
    }

    public boolean isDeleted() {
        return claims.get(0).verdict() != Claim.Verdict.WINS;
    }

    public Entry winner() throws PakfsException {
        Entry first = claims.get(0).entry();
        if (isDeleted()) {
            throw notFound(
                    path,
                    "it is deleted by " + first.layer().name(),
                    "To read an older copy, name its container alone");
        }
        return first;
    }

    private static PakfsException notFound(String subject, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.NOT_FOUND, subject, problem, remedy);
    }
}
