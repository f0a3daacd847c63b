package dev.pakfs.patch.diff;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of the classic reasons why a patch is larger than the work that went into it.
 *
 * @param bytes what the files cost in the patch or, where a patch leaves them out, take in the new build
 * @param inPatch which of the two that is
 * @param text whole sentences: what was seen, what it points to, and what to do
 */
public record Cause(Kind kind, int files, long bytes, boolean inPatch, String text) {
    // Among fewer files, all of them changing is an ordinary day's work.
    private static final int ENOUGH_FILES = 10;

    /** Its label never changes, since scripts test it. */
    public enum Kind {
        NEARLY_EVERYTHING,
        BARELY_CHANGED,
        RENAMED,
        RECOMPRESSED,
        MOVED,
        IDENTICAL;

        public String label() {
            return Names.fold(name()).replace('_', '-');
        }
    }

    /** The largest first. */
    static List<Cause> in(Comparison comparison, List<Change> changes) throws PakfsException {
        List<Cause> causes = new ArrayList<>();
        nearlyEverything(comparison, changes).ifPresent(causes::add);
        List<Change> barely = changes.stream().filter(Change::isBarelyChanged).toList();
        causes.add(inPatch(
                Kind.BARELY_CHANGED,
                barely,
                withPackages(barely, changes),
                "The size is the same and only a few bytes differ, which points to a cook that is not deterministic."
                        + " Unless they were edited, cook twice and compare."));
        causes.add(renames(changes));
        causes.add(
                outOfPatch(
                        Kind.RECOMPRESSED,
                        Change.Kind.RECOMPRESSED,
                        changes,
                        "The content is equal but compressed differently. Whoever downloads whole containers gets it again; keep the codec, its level and the block size."));
        causes.add(
                outOfPatch(
                        Kind.MOVED,
                        Change.Kind.MOVED,
                        changes,
                        "The content is equal but lies in another container. Whoever downloads whole containers gets it again; keep the assignment to chunks."));
        causes.add(outOfPatch(
                Kind.IDENTICAL,
                Change.Kind.IDENTICAL,
                changes,
                "An existing patch holds files that equal the base. They can be left out."));
        causes.removeIf(cause -> cause.files == 0);
        causes.sort(Comparator.comparingLong(cause -> -cause.bytes));
        return causes;
    }

    private static Optional<Cause> nearlyEverything(Comparison comparison, List<Change> changes) throws PakfsException {
        Inventory before = comparison.before();
        Inventory after = comparison.after();
        List<Change> edits = changes.stream()
                .filter(change -> change.kind().changesContent())
                .toList();
        long gone = edits.stream()
                .filter(change -> change.kind() != Change.Kind.ADDED)
                .count();
        long inPlace = edits.stream()
                .filter(change -> change.kind() == Change.Kind.CHANGED)
                .count();
        // A new engine rewrites every package's header, but leaves most bulk data alone.
        long headers =
                before.files().stream().filter(BuildFile::isPackageHeader).count();
        long headersGone = edits.stream()
                .filter(change ->
                        change.kind() != Change.Kind.ADDED && change.oldFile().isPackageHeader())
                .count();
        if (!isNearlyAll(gone, before.fileCount()) && !isNearlyAll(headersGone, headers)) {
            return Optional.empty();
        }
        String oldVersions = before.format().map(ContainerFormat::versions).orElse(null);
        String newVersions = after.format().map(ContainerFormat::versions).orElse(null);
        String hint;
        if (after.fileCount() * 2L < before.fileCount() && inPlace * 2 < gone) {
            hint =
                    "Most of them are missing from the new build. If that holds only edited files, pass --partial; if not, this is the wrong baseline.";
        } else if (oldVersions != null && newVersions != null && !oldVersions.equals(newVersions)) {
            hint = "The formats went from " + oldVersions + " to " + newVersions
                    + ", which points to a new engine version.";
        } else {
            hint = inPlace * 2 < gone
                    ? "Few paths are in both builds, which points to the wrong baseline."
                    : "That points to a new engine version, other cook settings, or the wrong baseline.";
        }
        return Optional.of(inPatch(
                Kind.NEARLY_EVERYTHING,
                edits,
                changes,
                "Nearly everything changed: " + gone + " of the old build's " + before.fileCount() + " files. "
                        + hint));
    }

    private static boolean isNearlyAll(long part, long whole) {
        return whole >= ENOUGH_FILES && part * 5 >= whole * 4;
    }

    private static Cause renames(List<Change> changes) {
        List<Change> renamed = changes.stream()
                .filter(change -> change.kind() == Change.Kind.RENAMED)
                .toList();
        Set<String> importers = new TreeSet<>();
        renamed.forEach(change -> importers.addAll(change.importers));
        List<Change> touched = new ArrayList<>(renamed);
        if (!importers.isEmpty()) {
            changes.stream()
                    .filter(change ->
                            change.packageName().filter(importers::contains).isPresent())
                    .forEach(touched::add);
        }
        boolean packages =
                renamed.stream().anyMatch(change -> change.packageName().isPresent());
        return inPatch(
                Kind.RENAMED,
                renamed,
                touched,
                "A rename ships as a delete plus an add, because "
                        + (packages ? "a package's id is a hash of its name." : "a file is found by its path.")
                        + (importers.isEmpty()
                                ? ""
                                : " It also changed " + Phrases.count(importers.size(), "importer") + ": "
                                        + Phrases.firstFew(List.copyOf(importers)) + "."));
    }

    /** Those, and the unchanged files that they pull into the patch. */
    private static List<Change> withPackages(List<Change> some, List<Change> changes) {
        Set<String> packages =
                some.stream().map(change -> change.file().packageKey()).collect(Collectors.toSet());
        return Stream.concat(
                        some.stream(),
                        changes.stream()
                                .filter(change -> change.kind() == Change.Kind.CARRIED
                                        && packages.contains(change.file().packageKey())))
                .toList();
    }

    private static Cause inPatch(Kind kind, List<Change> files, List<Change> paidFor, String text) {
        return new Cause(
                kind, files.size(), paidFor.stream().mapToLong(Change::cost).sum(), true, text);
    }

    private static Cause outOfPatch(Kind kind, Change.Kind of, List<Change> changes, String text) {
        List<Change> files =
                changes.stream().filter(change -> change.kind() == of).toList();
        return new Cause(
                kind, files.size(), files.stream().mapToLong(Change::storedSize).sum(), false, text);
    }
}
