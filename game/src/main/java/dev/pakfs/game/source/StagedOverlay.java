package dev.pakfs.game.source;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of some sources laid out as one staged build, a later source above an earlier, whatever the letter case.
 * A source of bare containers, such as a patch or a folder of mods, goes into the game's Paks folder. A
 * {@link StagedPatch} also replaces and removes staged files.
 */
public final class StagedOverlay {
    private static final Pattern CONTENT_FOLDER =
            Pattern.compile("((?:.*/)?[^/]+/content)(/paks)?(/.*)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern BUILD_FOLDER =
            Pattern.compile("(.*/)?(content|binaries|paks)(/.*)?", Pattern.CASE_INSENSITIVE);

    // By folded path. Several have one only if they come from one source, and differ in case alone.
    private final Map<String, List<Placed>> files = new LinkedHashMap<>();
    private final List<Placed> replacedKinds = new ArrayList<>();

    /**
     * A file at its path in the staged build.
     *
     * @param isBare whether its source has containers and not the folders of a build
     */
    public record Placed(String path, SourceFile file, boolean isBare) {
        /** The file's attributes under this path. */
        public Folder.Member member() {
            Folder.Member own = file.member();
            return new Folder.Member(path, own.kind(), own.size(), own.modified(), own.mode(), own.target());
        }
    }

    public StagedOverlay(SourceSet sources) {
        this(sources, sources.options().warnings());
    }

    public StagedOverlay(SourceSet sources, Consumer<String> warnings) {
        String paks = paksFolder(sources);
        for (SourceListing listing : sources.listings()) {
            // Alone, a patch stays as it is, so that it can be published and laid over its build later.
            if (listing.stagedPatch().isPresent() && sources.listings().size() > 1) {
                remove(listing.stagedPatch().get().removed(), listing, warnings);
                sources.files(listing).forEach(file -> addOfPatch(file, paks));
                continue;
            }
            boolean isBare = !listing.containerFiles().isEmpty()
                    && listing.stagedPatch().isEmpty()
                    && listing.files().stream()
                            .noneMatch(file -> BUILD_FOLDER.matcher(file.path()).matches());
            for (SourceFile file : sources.files(listing)) {
                add(new Placed((isBare ? paks : "") + file.path(), file, isBare));
            }
        }
    }

    private void remove(List<String> paths, SourceListing patch, Consumer<String> warnings) {
        List<String> absent = paths.stream()
                .filter(path -> !removeWithContents(Names.normalize(path)))
                .toList();
        if (!absent.isEmpty()) {
            warnings.accept(patch.source() + ": it removes " + absent.get(0)
                    + (absent.size() > 1 ? " and " + (absent.size() - 1) + " more" : "")
                    + ", which the sources before it lack. Name the staged build that it was made for first.");
        }
    }

    /** Says whether there was anything at the path. */
    private boolean removeWithContents(String path) {
        List<Placed> gone = files.remove(Names.fold(path));
        if (gone != null && isFolder(gone.get(0))) {
            String prefix = Names.fold(path) + "/";
            files.keySet().removeIf(other -> other.startsWith(prefix));
        }
        return gone != null;
    }

    private void addOfPatch(SourceFile file, String paks) {
        Optional<String> staged = StagedPatch.stagedPath(file.path());
        if (staged.isEmpty()) {
            if (!List.of(StagedPatch.FILE, StagedPatch.FOLDER).contains(file.path())) {
                add(new Placed(paks + file.path(), file, true));
            }
            return;
        }
        var placed = new Placed(staged.get(), file, false);
        List<Placed> below = files.get(Names.fold(placed.path));
        if (below != null && isFolder(below.get(0)) != isFolder(placed)) {
            removeWithContents(placed.path);
        } else if (below != null && isFolder(placed)) {
            // The patch has this folder only to hold its files, so the build's keeps its mode.
            return;
        }
        add(placed);
    }

    private void add(Placed placed) {
        List<Placed> below = files.computeIfAbsent(Names.fold(placed.path), path -> new ArrayList<>(1));
        if (below.isEmpty() || below.get(0).file.listing().equals(placed.file.listing())) {
            below.add(placed);
            return;
        }
        if (isFolder(below.get(0)) != isFolder(placed)) {
            replacedKinds.add(placed);
        }
        // A name keeps the spelling of the base.
        String path = below.get(0).path;
        below.clear();
        below.add(new Placed(path, placed.file, placed.isBare));
    }

    private static boolean isFolder(Placed placed) {
        return placed.file.member().kind() == Folder.Kind.FOLDER;
    }

    /** Every file, link and folder, those that differ only in case included. */
    public List<Placed> all() {
        return files.values().stream().flatMap(List::stream).toList();
    }

    /** One for each name, as a client sees them. {@code warnings} hears of those that are left out. */
    public List<Placed> distinct(Consumer<String> warnings) {
        List<Placed> distinct = new ArrayList<>();
        for (List<Placed> rivals : files.values()) {
            Placed first = rivals.get(0);
            Placed last = rivals.get(rivals.size() - 1);
            if (rivals.size() > 1 && !isFolder(first)) {
                warnings.accept(last.file.listing().source() + ": " + first.path + " and " + last.path
                        + " differ only in case, so both give the second.");
            }
            distinct.add(new Placed(first.path, last.file, last.isBare));
        }
        return distinct;
    }

    /** The files that lie over a folder of an earlier source, and the folders that lie over a file. */
    public List<Placed> replacedKinds() {
        return replacedKinds;
    }

    /** The file whose name is that of this one with another ending, such as {@code _s1.ucas}. */
    public Optional<SourceFile> beside(Placed placed, String suffix) {
        return Optional.ofNullable(files.get(Names.fold(ContainerFiles.stem(placed.path) + suffix)))
                .map(rivals -> rivals.get(rivals.size() - 1).file)
                .filter(SourceFile::isFile);
    }

    /**
     * With a final slash: that of the project which has one, or else of the project that has content. Where no source
     * shows a game it is empty, which is the root.
     */
    private static String paksFolder(SourceSet sources) {
        String best = "";
        int bestRank = Integer.MAX_VALUE;
        for (SourceListing listing : sources.listings()) {
            for (SourceFile file : listing.stagedPatch().isEmpty() ? listing.files() : List.<SourceFile>of()) {
                Matcher parts = CONTENT_FOLDER.matcher(file.path());
                List<String> folders = parts.matches() ? Names.segments(Names.fold(parts.group(1))) : List.of();
                if (!folders.isEmpty() && !folders.contains("engine")) {
                    int rank = folders.size() + (parts.group(2) == null ? Short.MAX_VALUE : 0);
                    if (rank < bestRank) {
                        bestRank = rank;
                        best = parts.group(1) + requireNonNullElse(parts.group(2), "/Paks") + "/";
                    }
                }
            }
        }
        return best;
    }
}
