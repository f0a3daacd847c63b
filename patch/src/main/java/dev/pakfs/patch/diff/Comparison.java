package dev.pakfs.patch.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.patch.inventory.InOrder;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.InventoryLayer;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.patch.inventory.PathIndex;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Sorts the files of two builds into changes, by their decoded content. */
public final class Comparison {
    private static final int PIECE = 1 << 18;
    private static final int SIEVE_SHIFT = 12;

    private final Inventory before;
    private final Inventory after;
    private final boolean partial;
    private final PackContext shop;
    private final FileHashes hashing;
    private final List<Change> changes = new ArrayList<>();
    // The files whose content is the same, the old one and then the new. Most are, so they get no object of their own.
    private List<BuildFile> same = new ArrayList<>();

    /** With {@code partial} the new build holds only what was edited, and nothing is removed. */
    public Comparison(Inventory before, Inventory after, boolean partial, PackContext shop) throws PakfsException {
        this.before = before;
        this.after = after;
        this.partial = partial;
        this.shop = shop;
        this.hashing = new FileHashes(shop);
        InOrder.map(List.of(before, after), shop.threads(), this::readIndexes);
        sort();
        carryWholePackages();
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

    public FileHashes hashing() {
        return hashing;
    }

    public List<Change> changes() {
        return changes;
    }

    /** Whether both have the chunks that describe the game's own code, and those differ. */
    public boolean hasOtherCode() throws PakfsException {
        if (before.globals().isEmpty() || after.globals().isEmpty()) {
            return false;
        }
        hashing.fill(before.globals());
        hashing.fill(after.globals());
        return after.globals().stream()
                .anyMatch(item -> before.globals().stream().noneMatch(item::hasContentOf));
    }

    /** Adds what a patch does not need to know: how few bytes differ, and what differs only in its packing. */
    void explain() throws PakfsException {
        List<Change> sameSize = changes.stream()
                .filter(change -> change.kind == Change.Kind.CHANGED && change.size() == change.oldSize())
                .filter(change ->
                        requireNonNull(change.before).hasData() && change.item().hasData())
                .toList();
        List<Long> counts = InOrder.map(sameSize, shop.threads(), Comparison::fewDifferingBytes);
        for (int i = 0; i < counts.size(); i++) {
            sameSize.get(i).differingBytes = counts.get(i);
        }
        Set<BuildFile> needless = needlessInPatches();
        Set<String> oldNames = before.parts().stream().map(InventoryLayer::role).collect(Collectors.toSet());
        Set<String> newNames = after.parts().stream().map(InventoryLayer::role).collect(Collectors.toSet());
        for (int i = 0; i < same.size(); i += 2) {
            BuildFile old = same.get(i);
            BuildFile item = same.get(i + 1);
            boolean packed = !old.part.isLoose() && !item.part.isLoose();
            if (partial || (!needless.isEmpty() && needless.contains(item))) {
                changes.add(new Change(Change.Kind.IDENTICAL, old, item));
            } else if (packed
                    && (old.storedSize() != item.storedSize()
                            || !old.codec().name().equals(item.codec().name()))) {
                changes.add(new Change(Change.Kind.RECOMPRESSED, old, item));
            } else if (packed
                    && !old.part.role().equals(item.part.role())
                    // A container that has only been given another name moves nothing.
                    && (oldNames.contains(item.part.role()) || newNames.contains(old.part.role()))) {
                changes.add(new Change(Change.Kind.MOVED, old, item));
            }
        }
    }

    /** All that the two builds' tables can say, which two threads can look up side by side. */
    private int readIndexes(Inventory build) throws PakfsException {
        for (BuildFile item : build.items()) {
            hashing.takeStored(item);
            item.learnPacking();
        }
        return build.fileCount();
    }

    private void sort() throws PakfsException {
        List<BuildFile> olds = before.items();
        List<BuildFile> added = new ArrayList<>();
        List<BuildFile> pairs = new ArrayList<>();
        var matched = new BitSet();
        int next = 0;
        for (BuildFile item : after.items()) {
            // Two builds mostly list their files in one order.
            int place = next < olds.size() && olds.get(next).path.equals(item.path) ? next : before.placeOf(item.path);
            if (place < 0) {
                added.add(item);
                continue;
            }
            matched.set(place);
            next = place + 1;
            BuildFile old = olds.get(place);
            if (old.size != item.size || (old.hash != null && item.hash != null)) {
                compare(old, item);
            } else {
                Collections.addAll(pairs, old, item);
            }
        }
        hashing.fill(pairs);
        for (int i = 0; i < pairs.size(); i += 2) {
            compare(pairs.get(i), pairs.get(i + 1));
        }
        // A folder of extracted files has no shaders, which does not mean that they are gone.
        boolean showsNameless = after.hasIoStore() || after.items().stream().anyMatch(BuildFile::isNameless);
        List<BuildFile> removed = new ArrayList<>();
        for (int place = matched.nextClearBit(0);
                !partial && place < olds.size();
                place = matched.nextClearBit(place + 1)) {
            if (showsNameless || !olds.get(place).isNameless()) {
                removed.add(olds.get(place));
            }
        }
        changes.addAll(new RenameDetector(removed, added, changes, hashing, shop.threads()).changes());
    }

    private void compare(BuildFile old, BuildFile item) {
        if (old.hasContentOf(item)) {
            same.add(old);
            same.add(item);
        } else {
            changes.add(new Change(Change.Kind.CHANGED, old, item));
        }
    }

    /** A pak's files win one by one, and a header with another cook's exports crashes the game. */
    private void carryWholePackages() {
        Set<String> units = new HashSet<>();
        var sieve = new BitSet();
        for (Change change : changes) {
            if (change.ships() || change.kind == Change.Kind.REMOVED) {
                units.add(change.item().unit());
                sieve.set(PathIndex.stemHash(change.path()) >>> SIEVE_SHIFT);
            }
        }
        Predicate<BuildFile> isCarried =
                item -> sieve.get(PathIndex.stemHash(item.path) >>> SIEVE_SHIFT) && units.contains(item.unit());
        List<BuildFile> rest = new ArrayList<>(same.size());
        for (int i = 0; i < same.size(); i += 2) {
            if (isCarried.test(same.get(i + 1))) {
                changes.add(new Change(Change.Kind.CARRIED, same.get(i), same.get(i + 1)));
            } else {
                rest.add(same.get(i));
                rest.add(same.get(i + 1));
            }
        }
        same = rest;
        for (BuildFile old : partial ? before.items() : List.<BuildFile>of()) {
            if (isCarried.test(old) && after.find(old.path) == null) {
                changes.add(new Change(Change.Kind.CARRIED, old, old));
            }
        }
    }

    /** The files of the new build's patches that equal what they override, but for those whose package does not. */
    private Set<BuildFile> needlessInPatches() throws PakfsException {
        Map<BuildFile, BuildFile> overridden = new LinkedHashMap<>();
        Set<String> needed = new HashSet<>();
        for (BuildFile item : after.items()) {
            if (item.part.isPatch) {
                BuildFile below = requireNonNullElse(after.below(item), item);
                if (!below.equals(item) && below.size == item.size) {
                    overridden.put(item, below);
                } else {
                    needed.add(item.unit());
                }
            }
        }
        hashing.fill(overridden.keySet());
        hashing.fill(overridden.values());
        overridden.forEach((item, below) -> {
            if (!item.hasContentOf(below)) {
                needed.add(item.unit());
            }
        });
        return overridden.keySet().stream()
                .filter(item -> !needed.contains(item.unit()))
                .collect(Collectors.toSet());
    }

    /** -1 if they are more than a few: 64 or a thousandth of the file, and never more than an eighth of it. */
    private static long fewDifferingBytes(Change change) throws PakfsException {
        long size = change.size();
        long limit = Math.min(size / 8, Math.max(64, size / 1000));
        long count = 0;
        try (Content old = requireNonNull(change.before).open();
                Content now = change.item().open()) {
            for (long at = 0; at < size && count <= limit; at += PIECE) {
                int length = (int) Math.min(PIECE, size - at);
                byte[] first = old.bytes(at, length);
                byte[] second = now.bytes(at, length);
                for (int i = 0, skip;
                        count <= limit && (skip = Arrays.mismatch(first, i, length, second, i, length)) >= 0;
                        i += skip + 1) {
                    count++;
                }
            }
        } catch (PakfsException e) {
            throw change.item().failed(e);
        }
        return count <= limit ? count : -1;
    }
}
