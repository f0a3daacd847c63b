package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.StagedFiles;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One file that a diff has something to say about. */
public final class Change {
    private static final int COMPARED_AT_ONCE = 1 << 18;

    private final Kind kind;
    private final @Nullable BuildFile before;
    private final @Nullable BuildFile after;
    List<String> importers = List.of();
    boolean staged;
    long differingBytes;
    long cost;

    /** How the file differs. The first four are changes of content. */
    public enum Kind {
        ADDED,
        REMOVED,
        CHANGED,
        RENAMED,
        /** The file is the same, and is in the patch because another file of its package changed. */
        CARRIED,
        RECOMPRESSED,
        /** The file is the same, but lies in another container. */
        MOVED,
        /** A patch holds the file, though it equals what it overrides. */
        IDENTICAL;

        public boolean changesContent() {
            return compareTo(RENAMED) <= 0;
        }

        public String label() {
            return Names.fold(name());
        }
    }

    Change(Kind kind, @Nullable BuildFile before, @Nullable BuildFile after) {
        this.kind = kind;
        this.before = before;
        this.after = after;
    }

    /** Sorts some changes by path. A change keeps no path of its own, since a diff may have millions. */
    public static List<Change> sortedByPath(List<Change> changes) {
        return changes.stream()
                .map(change -> Map.entry(change.path(), change))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The new build's file, or the old one's if it was removed. */
    public BuildFile file() {
        return after != null ? after : oldFile();
    }

    /** The old build's file. An added file has none. */
    public BuildFile oldFile() {
        return requireNonNull(before);
    }

    /** Whether the file lies beside the containers of a staged build, and not in them. */
    public boolean isStaged() {
        return staged;
    }

    /** Whether the patch must hold the file. */
    public boolean ships() {
        return after != null && (kind.changesContent() || kind == Kind.CARRIED);
    }

    /** Whether the patch must hide the file's old path. */
    public boolean removes() {
        return kind == Kind.REMOVED || kind == Kind.RENAMED;
    }

    public Kind kind() {
        return kind;
    }

    public String path() {
        return file().path();
    }

    /** The path that a renamed file had. */
    public Optional<String> oldPath() {
        return kind == Kind.RENAMED ? Optional.of(oldFile().path()) : Optional.empty();
    }

    /** Empty if the file is no part of a package. Outside every Content folder the path stands in for the name. */
    public Optional<String> packageName() {
        return PackageNames.of(path()).or(() -> PackageFile.of(path()).map(PackageFile::stem));
    }

    public String container() {
        return file().layer().name();
    }

    public long oldSize() {
        return before == null ? 0 : before.size();
    }

    public long size() {
        return after == null ? 0 : after.size();
    }

    /** The bytes that the file takes in the new build. */
    public long storedSize() {
        return after == null ? 0 : after.entry().storedSize();
    }

    /** The file's data in the patch, plus its share of the patch's indexes. */
    public long cost() {
        return cost;
    }

    /** Whether the file kept its size, and differs in only a few bytes. */
    public boolean isBarelyChanged() {
        return differingBytes > 0;
    }

    /** How many bytes of a barely changed file differ. */
    public long differingBytes() {
        return differingBytes;
    }

    /** For the header of a renamed package: the changed packages that import it by its new name. */
    public List<String> importers() {
        return importers;
    }

    /** The kind in words, or "barely changed". */
    public String status() {
        return isBarelyChanged() ? "barely changed" : kind.label();
    }

    /** A few more words about the change, or none. */
    public String remark() {
        Entry old = requireNonNullElse(before, file()).entry();
        return switch (kind) {
            case CHANGED -> isBarelyChanged() ? differingBytes + " of " + size() + " bytes differ" : typeRemark();
            case RENAMED -> "was " + oldFile().path();
            case CARRIED -> "the same, but its package changed";
            case RECOMPRESSED ->
                old.codec() + " " + old.storedSize() + " bytes, now "
                        + file().entry().codec() + " " + storedSize();
            case MOVED -> "from " + old.layer().name() + " to " + container();
            case IDENTICAL -> "takes " + storedSize() + " bytes in " + container();
            case ADDED, REMOVED -> "";
        };
    }

    private String typeRemark() {
        StagedFiles.FileType from = StagedFiles.FileType.of(oldFile().entry());
        StagedFiles.FileType to = StagedFiles.FileType.of(file().entry());
        return !staged || from == to ? "" : Names.fold("was " + from + ", now " + to);
    }

    /**
     * Counts the differing bytes of a cooked file that kept its size. Returns 0 if they are more than a few: 64 or a
     * thousandth of the file, and never more than an eighth of it.
     */
    long countFewDifferingBytes() throws PakfsException {
        long size = size();
        if (kind != Kind.CHANGED || staged || size != oldSize() || !oldFile().hasData() || !file().hasData()) {
            return 0;
        }
        long limit = Math.min(size / 8, Math.max(64, size / 1000));
        long count = 0;
        try (Content old = oldFile().entry().open();
                Content current = file().entry().open()) {
            for (long at = 0; at < size && count <= limit; at += COMPARED_AT_ONCE) {
                int length = (int) Math.min(COMPARED_AT_ONCE, size - at);
                byte[] first = old.bytes(at, length);
                byte[] second = current.bytes(at, length);
                for (int i = 0; i < length; i++) {
                    count += first[i] == second[i] ? 0 : 1;
                }
            }
        } catch (PakfsException e) {
            throw e.reading(path());
        }
        return count <= limit ? count : 0;
    }
}
