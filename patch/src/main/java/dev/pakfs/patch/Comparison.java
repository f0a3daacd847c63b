package dev.pakfs.patch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sorts the files of two builds into changes, by their decoded content. */
final class Comparison {
    private static final int PIECE = 1 << 18;

    private final Inventory before;
    private final Inventory after;
    private final boolean partial;
    private final Workshop shop;
    private final Hashing hashing;
    private final List<Change> changes = new ArrayList<>();
    private final List<Change> same = new ArrayList<>();

    /** With {@code partial} the new build holds only what was edited, and nothing is removed. */
    Comparison(Inventory before, Inventory after, boolean partial, Workshop shop) throws PakfsException {
        this.before = before;
        this.after = after;
        this.partial = partial;
        this.shop = shop;
        this.hashing = new Hashing(shop);
        sort();
        carryWholePackages();
    }

    Inventory before() {
        return before;
    }

    Inventory after() {
        return after;
    }

    boolean isPartial() {
        return partial;
    }

    Hashing hashing() {
        return hashing;
    }

    List<Change> changes() {
        return changes;
    }

    /** Whether both have the chunks that describe the game's own code, and those differ. */
    boolean hasOtherCode() throws PakfsException {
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
                .filter(change -> requireNonNull(change.before).entry != null && change.item().entry != null)
                .toList();
        List<Long> counts = InOrder.map(sameSize, shop.threads(), Comparison::fewDifferingBytes);
        for (int i = 0; i < counts.size(); i++) {
            sameSize.get(i).differingBytes = counts.get(i);
        }
        Set<Item> needless = needlessInPatches();
        Set<String> oldNames =
                before.parts().stream().map(Comparison::shownName).collect(Collectors.toSet());
        Set<String> newNames = after.parts().stream().map(Comparison::shownName).collect(Collectors.toSet());
        for (Change pair : same) {
            Item old = requireNonNull(pair.before);
            Item item = pair.item();
            if (partial || (!needless.isEmpty() && needless.contains(item))) {
                changes.add(pair);
            } else if (old.part.isLoose() || item.part.isLoose()) {
                continue;
            } else if (old.storedSize() != item.storedSize()
                    || !old.codec().name().equals(item.codec().name())) {
                changes.add(new Change(Change.Kind.RECOMPRESSED, old, item));
            } else if (!old.part.name.equals(item.part.name)
                    && !shownName(old.part).equals(shownName(item.part))
                    // A container that has only been given another name moves nothing.
                    && (oldNames.contains(shownName(item.part)) || newNames.contains(shownName(old.part)))) {
                changes.add(new Change(Change.Kind.MOVED, old, item));
            }
        }
    }

    private static String shownName(Part part) {
        return Names.fold(part.stem()) + " " + part.addressing;
    }

    private void sort() throws PakfsException {
        List<Item> added = new ArrayList<>();
        List<Item> pairs = new ArrayList<>();
        Set<Item> matched = new HashSet<>(2 * before.items().size());
        for (Item item : after.items()) {
            Item old = before.find(item.path);
            if (old == null) {
                added.add(item);
            } else if (matched.add(old) && old.size != item.size) {
                changes.add(new Change(Change.Kind.CHANGED, old, item));
            } else {
                pairs.add(old);
                pairs.add(item);
            }
        }
        hashing.fill(pairs);
        for (int i = 0; i < pairs.size(); i += 2) {
            boolean equal = pairs.get(i).hasContentOf(pairs.get(i + 1));
            (equal ? same : changes)
                    .add(new Change(
                            equal ? Change.Kind.IDENTICAL : Change.Kind.CHANGED, pairs.get(i), pairs.get(i + 1)));
        }
        // A folder of extracted files has no shaders, which does not mean that they are gone.
        boolean showsNameless = after.hasIoStore() || after.items().stream().anyMatch(Item::isNameless);
        List<Item> removed = partial
                ? List.of()
                : before.items().stream()
                        .filter(old -> !matched.contains(old) && (showsNameless || !old.isNameless()))
                        .toList();
        changes.addAll(new Renames(removed, added, changes, hashing, shop.threads()).changes());
    }

    /** A pak's files win one by one, and a header with another cook's exports crashes the game. */
    private void carryWholePackages() throws PakfsException {
        Set<String> units = new HashSet<>();
        changes.stream()
                .filter(change -> change.ships() || change.kind == Change.Kind.REMOVED)
                .forEach(change -> units.add(change.item().unit()));
        if (units.isEmpty()) {
            return;
        }
        List<Change> rest = new ArrayList<>();
        for (Change pair : same) {
            if (units.contains(pair.item().unit())) {
                changes.add(new Change(Change.Kind.CARRIED, pair.before, pair.after));
            } else {
                rest.add(pair);
            }
        }
        same.clear();
        same.addAll(rest);
        for (Item old : partial ? before.items() : List.<Item>of()) {
            if (after.find(old.path) == null && units.contains(old.unit())) {
                changes.add(new Change(Change.Kind.CARRIED, old, old));
            }
        }
    }

    /** The files of the new build's patches that equal what they override, but for those whose package does not. */
    private Set<Item> needlessInPatches() throws PakfsException {
        Map<Item, Item> overridden = new LinkedHashMap<>();
        Set<String> needed = new HashSet<>();
        for (Item item : after.items()) {
            if (item.part.isPatch) {
                Item below = requireNonNullElse(after.below(item), item);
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
