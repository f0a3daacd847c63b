package dev.pakfs.patch.diff;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.LongHashSet;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.StagedFiles;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the files whose decoded content differs between two builds, and the other files of their packages. */
public final class Comparison {
    private final Inventory before;
    private final Inventory after;
    private final boolean partial;
    private final JobContext context;
    private final FileHashes hashes;
    private final List<Change> changes = new ArrayList<>();
    private final List<FilePair> unchanged = new ArrayList<>();

    /** The two builds' files at one path. */
    record FilePair(BuildFile before, BuildFile after) {}

    /** With {@code partial} the new build holds only what was edited, and nothing is removed. */
    public Comparison(Inventory before, Inventory after, boolean partial, JobContext context) throws PakfsException {
        this.before = before;
        this.after = after;
        this.partial = partial;
        this.context = context;
        this.hashes = new FileHashes(context);
        changes.addAll(compare(before, after, unchanged));
        carryWholePackages();
        compareStagedFiles();
    }

    /** Drops the carried IoStore bulk data. The engine finds each chunk by its own id, so the old ones stay in use. */
    public void leaveOutUnchangedBulkData() {
        changes.removeIf(change -> change.kind() == Change.Kind.CARRIED
                && change.oldFile().chunkId() != null
                && PackageFile.of(change.path())
                        .filter(part -> part.suffix().matches(".*\\.(ubulk|uptnl)"))
                        .isPresent());
    }

    public Inventory before() {
        return before;
    }

    public Inventory after() {
        return after;
    }

    public boolean isPartial() {
        return partial;
    }

    public JobContext context() {
        return context;
    }

    public FileHashes hashes() {
        return hashes;
    }

    /** The added, removed, changed, renamed and carried files, staged ones included. */
    public List<Change> changes() {
        return changes;
    }

    /** The files that both builds have with equal content, but for the carried ones. */
    List<FilePair> unchanged() {
        return unchanged;
    }

    /** Whether both builds have a {@code global.utoc}, and the two differ. */
    public boolean changesGlobalContainer() throws PakfsException {
        List<Entry> old = before.globalChunks().stream().map(BuildFile::entry).toList();
        List<Entry> current =
                after.globalChunks().stream().map(BuildFile::entry).toList();
        if (old.isEmpty() || current.isEmpty()) {
            return false;
        }
        hashes.fill(Stream.concat(old.stream(), current.stream()));
        return current.stream()
                .anyMatch(chunk -> old.stream().noneMatch(other -> hashes.haveSameContent(chunk, other)));
    }

    private void compareStagedFiles() throws PakfsException {
        if (before.staged().isPresent() && after.staged().isPresent()) {
            List<FilePair> sameBytes = new ArrayList<>();
            List<Change> staged = compare(before.staged().get(), after.staged().get(), sameBytes);
            sameBytes.stream()
                    .filter(pair ->
                            StagedFiles.FileType.of(pair.before.entry()) != StagedFiles.FileType.of(pair.after.entry()))
                    .forEach(pair -> staged.add(new Change(Change.Kind.CHANGED, pair.before, pair.after)));
            staged.forEach(change -> change.staged = true);
            changes.addAll(staged);
        } else if (after.staged().isPresent()) {
            context.notes()
                    .accept("staged files, such as executables and movies, are not compared, because " + before.name()
                            + (before.isSnapshot() ? " does not record any." : " is not the root of a staged build."));
        }
    }

    /** Returns the changes from one inventory to another, and adds the other files to {@code unchanged}. */
    private List<Change> compare(Inventory before, Inventory after, List<FilePair> unchanged) throws PakfsException {
        List<Change> changes = new ArrayList<>();
        List<BuildFile> added = new ArrayList<>();
        List<FilePair> pairs = new ArrayList<>();
        var matched = new BitSet();
        for (BuildFile file : after.files()) {
            BuildFile old = before.find(file);
            if (old == null) {
                added.add(file);
            } else {
                matched.set(old.node());
                pairs.add(new FilePair(old, file));
            }
        }
        hashes.fill(pairs.stream()
                .filter(pair -> pair.before.size() == pair.after.size())
                .flatMap(pair -> Stream.of(pair.before.entry(), pair.after.entry())));
        for (FilePair pair : pairs) {
            if (hashes.haveSameContent(pair.before.entry(), pair.after.entry())) {
                unchanged.add(pair);
            } else {
                changes.add(new Change(Change.Kind.CHANGED, pair.before, pair.after));
            }
        }
        // A folder of extracted files has no shaders, which does not mean that they are gone.
        boolean showsNameless = after.hasIoStore() || after.files().stream().anyMatch(BuildFile::isNameless);
        List<BuildFile> removed = partial
                ? List.of()
                : before.files().stream()
                        .filter(file -> !matched.get(file.node()) && (showsNameless || !file.isNameless()))
                        .toList();
        changes.addAll(new RenameDetector(removed, added, changes, hashes, context.threads()).changes());
        return changes;
    }

    /** A pak's files override one by one, and a header with another cook's exports crashes the game. */
    private void carryWholePackages() {
        // The keys' hashes take less memory than the keys. A collision would only carry a file too many.
        var changedPackages = new LongHashSet();
        // A key is slow to work out, and the name alone rules most files out.
        var changedNames = new IntHashSet();
        for (Change change : changes) {
            changedPackages.add(CityHash.id(change.file().packageKey()));
            changedNames.add(change.file().baseNameHash());
        }
        Predicate<BuildFile> isCarried = file ->
                changedNames.contains(file.baseNameHash()) && changedPackages.contains(CityHash.id(file.packageKey()));
        unchanged.removeIf(pair ->
                isCarried.test(pair.after) && changes.add(new Change(Change.Kind.CARRIED, pair.before, pair.after)));
        if (partial) {
            for (BuildFile old : before.files()) {
                if (isCarried.test(old) && after.find(old) == null) {
                    changes.add(new Change(Change.Kind.CARRIED, old, old));
                }
            }
        }
    }
}
