package dev.pakfs.asset.header;

import static java.util.Objects.requireNonNull;

import dev.pakfs.iostore.NameBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A name map that grows at its end, so that the references in export data keep their meaning. */
public final class NameMapBuilder {
    private final List<String> names;
    private final long[] storedHashes;
    private final Map<String, Integer> rows = new HashMap<>();

    public NameMapBuilder(NameBatch start) {
        names = new ArrayList<>(start.names());
        storedHashes = start.storedHashes();
        for (int row = 0; row < names.size(); row++) {
            rows.putIfAbsent(names.get(row), row);
        }
    }

    /** Refers to a name, with its number split off as the engine does. A name that the map lacks is appended. */
    public NameRef add(String text) {
        return new NameRef(rowOf(NameBatch.baseOf(text)), NameBatch.numberOf(text), text);
    }

    /** Carries a reference over from a map that began as this one does. It keeps its row if that is still there. */
    public NameRef keep(NameRef ref) {
        String base = ref.number() == 0
                ? ref.text()
                : ref.text().substring(0, ref.text().lastIndexOf('_'));
        boolean stays = ref.index() >= 0
                && ref.index() < names.size()
                && names.get(ref.index()).equals(base);
        return stays ? ref : new NameRef(rowOf(base), ref.number(), ref.text());
    }

    private int rowOf(String base) {
        if (rows.putIfAbsent(base, names.size()) == null) {
            names.add(base);
        }
        return requireNonNull(rows.get(base));
    }

    public NameBatch build() {
        return new NameBatch(List.copyOf(names), storedHashes);
    }
}
