package dev.pakfs.report.usage;

import com.google.gson.annotations.SerializedName;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file or package that a run asked for, and the build lacks.
 *
 * @param by the container that deletes it, or the first package that imports it
 */
public record MissingFile(
        String name, Reason reason, @Nullable String by) {
    /** Why it counts as missing, the most serious reason first. */
    public enum Reason {
        @SerializedName("deleted")
        DELETED,
        @SerializedName("imported")
        IMPORTED,
        @SerializedName("unmatched")
        UNMATCHED,
        @SerializedName("notFound")
        NOT_FOUND
    }

    public String explanation() {
        return switch (reason) {
            case DELETED -> "deleted by " + by;
            case IMPORTED -> "imported by " + by;
            case UNMATCHED -> "in the log, but not in this build";
            case NOT_FOUND -> "looked for, and not found";
        };
    }

    /** Lists each missing name once, sorted by reason and then in the order of the runs. */
    static List<MissingFile> in(PackageGraph graph, List<OpenOrder> runs) {
        Map<String, MissingFile> found = new LinkedHashMap<>();
        for (OpenOrder run : runs) {
            for (PackageNode importer : run.packages()) {
                for (PackageNode target : graph.imports(importer)) {
                    if (!graph.isPresent(target)) {
                        add(found, graph.name(target), graph.claims(target), Reason.IMPORTED, graph.name(importer));
                    }
                }
            }
            run.unmatched().forEach(subject -> add(found, graph, subject, Reason.UNMATCHED));
            run.notFound().forEach(subject -> add(found, graph, subject, Reason.NOT_FOUND));
        }
        return found.values().stream()
                .sorted((a, b) -> a.reason.compareTo(b.reason))
                .toList();
    }

    private static void add(Map<String, MissingFile> found, PackageGraph graph, String subject, Reason reason) {
        String name = (subject.startsWith("/") ? "/" : "") + Names.normalize(subject);
        int node = graph.tree().find(name);
        if (node == Tree.ABSENT) {
            add(found, name, graph.claims(graph.named(name)), reason, null);
        } else if (!graph.tree().isFolder(node)) {
            add(found, name, graph.tree().claims(node), reason, null);
        }
    }

    private static void add(
            Map<String, MissingFile> found, String name, List<Claim> claims, Reason reason, @Nullable String by) {
        boolean deleted = !claims.isEmpty() && claims.get(0).verdict() == Claim.Verdict.DELETES;
        found.putIfAbsent(
                Names.fold(name),
                deleted
                        ? new MissingFile(
                                name,
                                Reason.DELETED,
                                claims.get(0).entry().layer().name())
                        : new MissingFile(name, reason, by));
    }
}
