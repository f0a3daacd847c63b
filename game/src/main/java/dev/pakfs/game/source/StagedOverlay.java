package dev.pakfs.game.source;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.tree.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of the build view's sources laid over each other, a later source above an earlier, whatever the case. */
public final class StagedOverlay {
    private static final Pattern PAKS =
            Pattern.compile("((?:.*/)?([^/]+)/content)(/paks)?(/.*)?", Pattern.CASE_INSENSITIVE);

    private final Map<String, Placed> files = new LinkedHashMap<>();
    private String project = "Game";

    /** A file at its path in the view. */
    public record Placed(String path, StagedFile file, StagedSource source) {}

    public StagedOverlay(List<StagedSource> sources, Set<StagedFile> removed, Consumer<String> warnings) {
        String paks = paksFolder(sources);
        for (StagedSource source : sources) {
            String prefix = source.isOnlyContainers() ? paks : "";
            for (StagedFile file : source.files()) {
                if (!removed.contains(file)) {
                    add(new Placed(prefix + file.path, file, source), warnings);
                }
            }
        }
    }

    private void add(Placed placed, Consumer<String> warnings) {
        Placed below = files.get(Names.fold(placed.path));
        // A name keeps the spelling of the base.
        files.put(Names.fold(placed.path), below == null ? placed : new Placed(below.path, placed.file, placed.source));
        if (below != null && below.source == placed.source && below.file.member.kind() != Folder.Kind.FOLDER) {
            warnings.accept(placed.source.name() + ": " + below.path + " and " + placed.path
                    + " differ only in case, so both give the second.");
        }
    }

    /** The game's folder, as far as the staged folders tell. */
    public String project() {
        return project;
    }

    public Collection<Placed> all() {
        return files.values();
    }

    /** The file whose name is that of this one with another ending, such as {@code _s1.ucas}. */
    public @Nullable Placed beside(Placed placed, String suffix) {
        Placed found = files.get(Names.fold(ContainerFiles.stem(placed.path) + suffix));
        return found != null && found.file.isFile() ? found : null;
    }

    /**
     * With a final slash: that of the project which has one, or else of the project that has content. Where no source
     * shows a game it is empty, which is the root.
     */
    private String paksFolder(List<StagedSource> sources) {
        String best = "";
        int bestRank = Integer.MAX_VALUE;
        for (StagedSource source : sources) {
            for (StagedFile file : source.files()) {
                Matcher parts = PAKS.matcher(file.path);
                if (parts.matches()
                        && !Names.segments(Names.fold(parts.group(1))).contains("engine")) {
                    int rank = Names.segments(parts.group(1)).size() + (parts.group(3) == null ? Short.MAX_VALUE : 0);
                    if (rank < bestRank) {
                        bestRank = rank;
                        best = parts.group(1) + requireNonNullElse(parts.group(3), "/Paks") + "/";
                        project = parts.group(2);
                    }
                }
            }
        }
        return best;
    }
}
