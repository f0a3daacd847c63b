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
        String base = NameBatch.baseOf(text);
        if (rows.putIfAbsent(base, names.size()) == null) {
            names.add(base);
        }
        return new NameRef(requireNonNull(rows.get(base)), NameBatch.numberOf(text), text);
    }

    public NameBatch build() {
        return new NameBatch(List.copyOf(names), storedHashes);
    }
}
