package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What must be loaded before one export is: four lists, each of {@code FPackageIndex}, which the caller may change. */
public final class ExportDependencies {
    private final Map<Kind, List<Integer>> lists = new EnumMap<>(Kind.class);
    // An export may have a place in the table although its lists are empty.
    private boolean hasPlace;

    /** The lists, in the order of a Zen header. Each is named for the other object's step, and then the export's own. */
    public enum Kind {
        CREATE_BEFORE_CREATE,
        SERIALIZE_BEFORE_CREATE,
        CREATE_BEFORE_SERIALIZE,
        SERIALIZE_BEFORE_SERIALIZE;

        public static Kind of(boolean otherSerialized, boolean beforeSerialize) {
            if (beforeSerialize) {
                return otherSerialized ? SERIALIZE_BEFORE_SERIALIZE : CREATE_BEFORE_SERIALIZE;
            }
            return otherSerialized ? SERIALIZE_BEFORE_CREATE : CREATE_BEFORE_CREATE;
        }

        /** Whether the other object must be serialized, and not only created. */
        public boolean needsSerialized() {
            return this == SERIALIZE_BEFORE_CREATE || this == SERIALIZE_BEFORE_SERIALIZE;
        }

        /** Whether it is the export's serialize step that waits, and not its create step. */
        public boolean delaysSerialize() {
            return this == CREATE_BEFORE_SERIALIZE || this == SERIALIZE_BEFORE_SERIALIZE;
        }
    }

    /** The dependencies of each export. They are all empty in a Zen package before UE 5.3, which has no lists. */
    public static List<ExportDependencies> of(CookedPackage cooked) throws PakfsException {
        PackageHeader header = cooked.header();
        List<DependencyRange> ranges = Collections.nCopies(header.exports().size(), DependencyRange.NONE);
        List<Integer> table = List.of();
        if (header instanceof LegacyHeader legacy) {
            ranges = legacy.exports().stream().map(LegacyExport::dependencies).toList();
            table = legacy.preloadDependencies();
        } else if (((ZenHeader) header).dependencies() instanceof ZenDependencies.Lists zen) {
            ranges = zen.ranges();
            table = zen.entries();
        }
        boolean inRange = ranges.size() == header.exports().size()
                && table.stream()
                        .allMatch(index -> index >= -header.imports().size()
                                && index <= header.exports().size());
        List<ExportDependencies> all = new ArrayList<>();
        long total = 0;
        for (DependencyRange range : ranges) {
            var dependencies = new ExportDependencies();
            dependencies.hasPlace = range.first() >= 0;
            int next = Math.max(0, range.first());
            for (Kind kind : storedOrder(header instanceof LegacyHeader)) {
                int count = dependencies.hasPlace ? countIn(range, kind) : 0;
                total += count;
                inRange &= count == 0 || (count > 0 && count <= table.size() - next && total <= table.size());
                if (inRange && count > 0) {
                    dependencies.list(kind).addAll(table.subList(next, next + count));
                    next += count;
                }
            }
            all.add(dependencies);
        }
        if (!inRange) {
            throw PakfsException.damaged(cooked.subject(), "the dependencies of its exports lie outside their table");
        }
        return all;
    }

    public List<Integer> list(Kind kind) {
        return lists.computeIfAbsent(kind, key -> new ArrayList<>());
    }

    /** Adds a dependency unless it is there. */
    public void add(Kind kind, int packageIndex) {
        if (!list(kind).contains(packageIndex)) {
            list(kind).add(packageIndex);
        }
    }

    /** Whether the export's row points into the table, or will. */
    public boolean isListed() {
        return hasPlace || lists.values().stream().anyMatch(list -> !list.isEmpty());
    }

    /** Appends the lists to the table of a legacy or a Zen header, and says where they lie. */
    public DependencyRange appendTo(List<Integer> table, boolean legacy) {
        int first = isListed() ? table.size() : -1;
        storedOrder(legacy).forEach(kind -> table.addAll(list(kind)));
        return new DependencyRange(
                first,
                list(Kind.CREATE_BEFORE_CREATE).size(),
                list(Kind.SERIALIZE_BEFORE_CREATE).size(),
                list(Kind.CREATE_BEFORE_SERIALIZE).size(),
                list(Kind.SERIALIZE_BEFORE_SERIALIZE).size());
    }

    private static List<Kind> storedOrder(boolean legacy) {
        List<Kind> kinds = Arrays.asList(Kind.values());
        if (legacy) {
            Collections.reverse(kinds);
        }
        return kinds;
    }

    private static int countIn(DependencyRange range, Kind kind) {
        return switch (kind) {
            case CREATE_BEFORE_CREATE -> range.createBeforeCreate();
            case SERIALIZE_BEFORE_CREATE -> range.serializeBeforeCreate();
            case CREATE_BEFORE_SERIALIZE -> range.createBeforeSerialize();
            case SERIALIZE_BEFORE_SERIALIZE -> range.serializeBeforeSerialize();
        };
    }
}
