package dev.pakfs.report.usage;

import com.google.gson.annotations.SerializedName;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Whether the recorded runs loaded all that the patches ship. Both lists have the largest file first.
 *
 * @param neverLoaded the files that no run loaded, or that a higher layer keeps every run from loading
 * @param unknown the files that the logs have only as candidates
 * @param loadedFiles the number of the patches' other files
 */
public record PatchCoverage(List<PatchFile> neverLoaded, List<PatchFile> unknown, int loadedFiles) {
    /** The answer of {@code report --check}. */
    public enum Verdict {
        @SerializedName("loaded")
        LOADED,
        @SerializedName("neverLoaded")
        NEVER_LOADED,
        @SerializedName("unknown")
        UNKNOWN,
        @SerializedName("noPatch")
        NO_PATCH
    }

    /**
     * A file of a patch that is not known to have loaded.
     *
     * @param overriddenBy the layer that keeps any run from loading it, if there is one
     * @param loaded "no" or "unknown"
     */
    public record PatchFile(
            String path,
            String container,
            long size,
            @Nullable String overriddenBy,
            String loaded) {}

    /** Looks at the patches, mods and loose layers that {@code chosen} accepts. */
    public static PatchCoverage of(Usage usage, Predicate<Layer> chosen) {
        Predicate<Layer> isCovered = chosen.and(layer -> layer.priority().patch());
        Tree tree = usage.tree();
        List<PatchFile> neverLoaded = overriddenFiles(tree, isCovered);
        List<PatchFile> unknown = new ArrayList<>();
        int loadedFiles = 0;
        for (int file : usage.files()) {
            Entry winner = tree.entry(file);
            if (isCovered.test(winner.layer())) {
                switch (usage.stateOf(file)) {
                    case UNTOUCHED -> neverLoaded.add(patchFile(tree.path(file), winner, null, "no"));
                    case CANDIDATE -> unknown.add(patchFile(tree.path(file), winner, null, "unknown"));
                    case LOADED -> loadedFiles++;
                }
            }
        }
        return new PatchCoverage(largestFirst(neverLoaded), largestFirst(unknown), loadedFiles);
    }

    public Verdict verdict() {
        if (!neverLoaded.isEmpty()) {
            return Verdict.NEVER_LOADED;
        } else if (!unknown.isEmpty()) {
            return Verdict.UNKNOWN;
        }
        return loadedFiles > 0 ? Verdict.LOADED : Verdict.NO_PATCH;
    }

    private static List<PatchFile> overriddenFiles(Tree tree, Predicate<Layer> isCovered) {
        List<PatchFile> overridden = new ArrayList<>();
        for (int node = Tree.ROOT + 1; node < tree.nodeLimit(); node++) {
            List<Claim> claims = tree.isContested(node) ? tree.claims(node) : List.of();
            for (Claim claim : claims) {
                Entry entry = claim.entry();
                if (claim.verdict() != Claim.Verdict.WINS && isCovered.test(entry.layer()) && !entry.isDeleteRecord()) {
                    Layer above = claims.get(0).entry().layer();
                    if (!Usage.neverHasAName(entry) && !above.equals(entry.layer())) {
                        overridden.add(patchFile(tree.path(node), entry, above.name(), "no"));
                    }
                }
            }
        }
        return overridden;
    }

    private static PatchFile patchFile(String path, Entry entry, @Nullable String overriddenBy, String loaded) {
        return new PatchFile(path, entry.layer().name(), entry.size(), overriddenBy, loaded);
    }

    private static List<PatchFile> largestFirst(List<PatchFile> files) {
        return files.stream()
                .sorted(Comparator.comparingLong(PatchFile::size).reversed())
                .toList();
    }
}
