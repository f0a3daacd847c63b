package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file that a diff has something to say about. */
public final class Change {
    public final Kind kind;
    public final @Nullable BuildFile before;
    final @Nullable BuildFile after;
    long differingBytes = -1;
    long cost;
    final List<String> importers = new ArrayList<>();

    /** The first four are changes of content. */
    public enum Kind {
        ADDED,
        REMOVED,
        CHANGED,
        RENAMED,
        /** It is the same, and is in the patch because another file of its package is. */
        CARRIED,
        RECOMPRESSED,
        /** To another container. */
        MOVED,
        /** A patch holds it, though it equals what it overrides. */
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

    public BuildFile item() {
        return after != null ? after : requireNonNull(before);
    }

    /** Whether the patch holds the file. */
    public boolean ships() {
        return after != null && (kind.changesContent() || kind == Kind.CARRIED);
    }

    /** Whether the patch should hide the file's old path. */
    public boolean removes() {
        return kind == Kind.REMOVED || kind == Kind.RENAMED;
    }

    public Kind kind() {
        return kind;
    }

    public String path() {
        return item().path;
    }

    /** Only for a renamed file. */
    public Optional<String> oldPath() {
        return kind == Kind.RENAMED ? Optional.of(requireNonNull(before).path) : Optional.empty();
    }

    /** Empty if the file is no part of a package. Outside every Content folder the path stands in for the name. */
    public Optional<String> packageName() {
        return PackageNames.of(path()).or(() -> PackageFile.of(path()).map(PackageFile::stem));
    }

    public String container() {
        return item().part.name;
    }

    public long oldSize() {
        return before == null ? 0 : before.size;
    }

    public long size() {
        return after == null ? 0 : after.size;
    }

    /** What it takes in the new build. */
    public long storedSize() {
        return after == null ? 0 : after.storedSize();
    }

    /** Its data in the patch, and its share of the patch's indexes. */
    public long cost() {
        return cost;
    }

    /** Whether it has the same size, and differs in only a few bytes. */
    public boolean isBarelyChanged() {
        return differingBytes > 0;
    }

    /** Only if it is barely changed. */
    public long differingBytes() {
        return differingBytes;
    }

    /** For the header of a renamed package: the changed packages that import it by its new name. */
    public List<String> importers() {
        return importers;
    }

    /** Such as "barely changed". */
    public String status() {
        return isBarelyChanged() ? "barely changed" : kind.label();
    }

    /** What else there is to say of it, in a few words; or nothing. */
    public String remark() {
        BuildFile old = requireNonNullElse(before, item());
        return switch (kind) {
            case CHANGED -> isBarelyChanged() ? differingBytes + " of " + size() + " bytes differ" : "";
            case RENAMED -> "was " + old.path;
            case CARRIED -> "the same, but its package changed";
            case RECOMPRESSED ->
                old.codec() + " " + old.storedSize() + " bytes, now " + item().codec() + " " + storedSize();
            case MOVED -> "from " + old.part.name + " to " + container();
            case IDENTICAL -> "takes " + storedSize() + " bytes in " + container();
            case ADDED, REMOVED -> "";
        };
    }
}
