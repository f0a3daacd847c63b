package dev.pakfs.patch.diff;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Phrases;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of the classic reasons why a patch is larger than the work that went into it. No file counts for two causes.
 *
 * @param files 0 for a cause that concerns the build as a whole
 * @param bytes what the files cost in the patch or, where a patch leaves them out, take in the new build
 * @param inPatch which of the two that is
 * @param text whole sentences: what was seen, what it points to, and what to do
 */
public record Cause(Kind kind, int files, long bytes, boolean inPatch, String text) {
    // Among fewer files, all of them changing is an ordinary day's work.
    private static final int ENOUGH_FILES = 10;
    // A few changed bytes in no more packages than this are what an edit looks like.
    private static final int EDITED_PACKAGES = 2;

    /** What was seen. A label never changes, since scripts test it. */
    public enum Kind {
        FORMAT_VERSION,
        GLOBAL_CONTAINER,
        NEARLY_EVERYTHING,
        BARELY_CHANGED,
        SMALL_EDIT,
        RENAMED,
        RECOMPRESSED,
        MOVED,
        IDENTICAL;

        public String label() {
            return Names.fold(name()).replace('_', '-');
        }
    }

    /** The causes that concern the whole build come first, since they explain the others; then the largest. */
    static List<Cause> in(Comparison comparison, List<Change> all) throws PakfsException {
        List<Cause> ofBuild = ofWholeBuild(comparison);
        List<Cause> ofFiles = new ArrayList<>(List.of(
                barelyChanged(all, !ofBuild.isEmpty()),
                renamed(all),
                notInPatch(
                        Kind.RECOMPRESSED,
                        Change.Kind.RECOMPRESSED,
                        all,
                        "The content is equal but compressed differently. Whoever downloads whole containers gets it again; keep the codec, its level and the block size."),
                notInPatch(
                        Kind.MOVED,
                        Change.Kind.MOVED,
                        all,
                        "The content is equal but lies in another container. Whoever downloads whole containers gets it again; keep the assignment to chunks."),
                notInPatch(
                        Kind.IDENTICAL,
                        Change.Kind.IDENTICAL,
                        all,
                        "An existing patch holds files that equal the base. They can be left out.")));
        ofFiles.removeIf(cause -> cause.files == 0);
        nearlyEverything(comparison, all, !ofBuild.isEmpty()).ifPresent(ofFiles::add);
        ofFiles.sort(Comparator.comparingLong(cause -> -cause.bytes));
        return Stream.concat(ofBuild.stream(), ofFiles.stream()).toList();
    }

    private static List<Cause> ofWholeBuild(Comparison comparison) throws PakfsException {
        List<Cause> causes = new ArrayList<>();
        String from =
                comparison.before().format().map(ContainerFormat::versions).orElse(null);
        String to = comparison.after().format().map(ContainerFormat::versions).orElse(null);
        // A mod's formats say nothing of the engine, and a folder of loose files has none.
        if (from != null && to != null && !from.equals(to) && !comparison.isPartial()) {
            causes.add(inPatch(
                    Kind.FORMAT_VERSION,
                    List.of(),
                    "The formats went from " + from + " to " + to + ", which points to a new engine version."
                            + " A patch keeps the old formats; if the engine changed, ship the whole build."));
        }
        if (comparison.changesGlobalContainer()) {
            causes.add(inPatch(
                    Kind.GLOBAL_CONTAINER,
                    List.of(),
                    "global.utoc differs, so the game's code or its engine changed, and that can change any package."
                            + " Ship it with the new executable."));
        }
        return causes;
    }

    private static Cause barelyChanged(List<Change> all, boolean buildChanged) {
        List<Change> files = all.stream().filter(Change::isBarelyChanged).toList();
        Set<String> packages =
                files.stream().map(change -> change.file().packageKey()).collect(Collectors.toSet());
        long carried = all.stream()
                .filter(change -> change.kind() == Change.Kind.CARRIED
                        && packages.contains(change.file().packageKey()))
                .count();
        String besides = carried == 0
                ? ""
                : " The patch also carries " + Phrases.count(carried, "unchanged file") + " of the same packages.";
        if (packages.size() <= EDITED_PACKAGES) {
            return inPatch(
                    Kind.SMALL_EDIT,
                    files,
                    "Only a few bytes differ, as after an edit, but a patch holds whole files." + besides);
        }
        String reason = buildChanged
                ? "which the change of engine or code may explain."
                : "which points to a cook that is not deterministic. Unless they were edited, cook twice and compare.";
        return inPatch(
                Kind.BARELY_CHANGED, files, "The size is the same and only a few bytes differ, " + reason + besides);
    }

    private static Cause renamed(List<Change> all) {
        List<Change> files = all.stream()
                .filter(change -> change.kind() == Change.Kind.RENAMED)
                .toList();
        List<String> importers = files.stream()
                .flatMap(change -> change.importers.stream())
                .distinct()
                .sorted()
                .toList();
        boolean packages =
                files.stream().anyMatch(change -> change.packageName().isPresent());
        return inPatch(
                Kind.RENAMED,
                files,
                "A rename ships as a delete plus an add, because "
                        + (packages ? "a package's id is a hash of its name." : "a file is found by its path.")
                        + (importers.isEmpty()
                                ? ""
                                : " It also changed " + Phrases.count(importers.size(), "importer") + ": "
                                        + Phrases.firstFew(importers) + "."));
    }

    private static Optional<Cause> nearlyEverything(Comparison comparison, List<Change> all, boolean buildChanged) {
        Inventory before = comparison.before();
        List<Change> edits = all.stream()
                .filter(change -> change.kind().changesContent() && !change.isStaged())
                .toList();
        List<Change> ofOldFiles = edits.stream()
                .filter(change -> change.kind() != Change.Kind.ADDED)
                .toList();
        // A new engine rewrites every package's header, but leaves most bulk data alone.
        long changedHeaders = ofOldFiles.stream()
                .filter(change -> change.oldFile().isPackageHeader())
                .count();
        // The count stops where the changed ones can no longer be nearly all.
        long headers = before.files().stream()
                .filter(BuildFile::isPackageHeader)
                .limit(2 * changedHeaders + 1)
                .count();
        if (!isNearlyAll(ofOldFiles.size(), before.fileCount()) && !isNearlyAll(changedHeaders, headers)) {
            return Optional.empty();
        }
        boolean fewInPlace = 2
                        * edits.stream()
                                .filter(change -> change.kind() == Change.Kind.CHANGED)
                                .count()
                < ofOldFiles.size();
        String hint;
        if (fewInPlace && comparison.after().fileCount() * 2L < before.fileCount()) {
            hint =
                    "Most of them are missing from the new build. If that holds only edited files, pass --partial; if not, this is the wrong baseline.";
        } else if (buildChanged) {
            hint = "The change of engine or code explains that.";
        } else {
            hint = fewInPlace
                    ? "Few paths are in both builds, which points to the wrong baseline."
                    : "That points to a new engine version, other cook settings, or the wrong baseline.";
        }
        List<Change> rest = edits.stream()
                .filter(change -> !change.isBarelyChanged() && change.kind() != Change.Kind.RENAMED)
                .toList();
        return Optional.of(inPatch(
                Kind.NEARLY_EVERYTHING,
                rest,
                "Nearly everything changed: " + ofOldFiles.size() + " of the old build's " + before.fileCount()
                        + " files. " + hint
                        + (rest.size() < edits.size()
                                ? " Renamed and barely changed files count under their own causes."
                                : "")));
    }

    private static boolean isNearlyAll(long part, long whole) {
        return whole >= ENOUGH_FILES && part * 5 >= whole * 4;
    }

    private static Cause inPatch(Kind kind, List<Change> files, String text) {
        return new Cause(
                kind, files.size(), files.stream().mapToLong(Change::cost).sum(), true, text);
    }

    private static Cause notInPatch(Kind kind, Change.Kind of, List<Change> all, String text) {
        List<Change> files = all.stream().filter(change -> change.kind() == of).toList();
        return new Cause(
                kind, files.size(), files.stream().mapToLong(Change::storedSize).sum(), false, text);
    }
}
