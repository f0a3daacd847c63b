package dev.pakfs.game.query;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that more than one entry claims, or a package that the layers leave in a bad state.
 *
 * @param claims the winner first, if there is one; for a split package, the winner of each of its files
 */
public record Conflict(String path, @Nullable String packageName, Kind kind, List<Claim> claims) {
    /** Why the claims meet. */
    public enum Kind {
        /** Patches or mods bring different bytes, one deletes what another brings, or only a tie chose. */
        CONFLICT,
        /** A package's files come from different layers, and may not fit together. */
        SPLIT,
        /** A package in a pak, which a game that uses IoStore never loads. */
        IGNORED,
        /** They bring the same bytes, so it does not matter who wins. */
        IDENTICAL,
        /** One container has the file twice, under names that differ only in case. */
        CLASH,
        /** One patch over the base, as it should be. */
        OVERRIDE
    }

    /** In the order of the paths. {@code warnings} hears of files that cannot be compared. */
    public static List<Conflict> in(PackageGraph graph, Consumer<String> warnings) {
        Tree tree = graph.tree();
        List<Conflict> all = new ArrayList<>(PackageFaults.in(graph));
        for (int node = Tree.ROOT; node < tree.nodeLimit(); node++) {
            if (tree.isContested(node)) {
                List<Claim> claims = tree.claims(node);
                all.add(new Conflict(
                        tree.path(node),
                        graph.containing(node).map(graph::name).orElse(null),
                        kindOf(claims, tree.path(node), warnings),
                        claims));
            }
        }
        all.sort(Comparator.comparing(Conflict::path));
        return all;
    }

    /** The layers that meet here, the winner first: two, unless there is only one. */
    public List<String> pair() {
        return claims.stream()
                .map(claim -> claim.entry().layer().name())
                .distinct()
                .limit(2)
                .toList();
    }

    private static Kind kindOf(List<Claim> claims, String path, Consumer<String> warnings) {
        Entry winner = claims.get(0).entry();
        Kind kind = claims.stream().anyMatch(claim -> claim.verdict() == Claim.Verdict.IGNORED)
                ? Kind.IGNORED
                : Kind.OVERRIDE;
        for (Claim loser : claims.subList(1, claims.size())) {
            Layer layer = loser.entry().layer();
            boolean rival = loser.verdict() == Claim.Verdict.SHADOWED;
            if (loser.verdict() == Claim.Verdict.DELETED && layer.priority().patch() && winner.isDeleteRecord()) {
                return Kind.CONFLICT;
            } else if (rival && layer.name().equals(winner.layer().name())) {
                return Kind.CLASH;
            } else if (rival && (loser.lostTie() || layer.priority().patch())) {
                if (!haveSameBytes(winner, loser.entry(), path, warnings)) {
                    return Kind.CONFLICT;
                }
                kind = kind == Kind.IGNORED ? kind : Kind.IDENTICAL;
            }
        }
        return kind;
    }

    private static boolean haveSameBytes(Entry a, Entry b, String path, Consumer<String> warnings) {
        try {
            return a.hasSameBytesAs(b);
        } catch (PakfsException e) {
            warnings.accept(e.reading(path).getMessage() + " It counts as different.");
            return false;
        }
    }
}
