package dev.pakfs.mount.files;

import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Values by file name, under the rule for case of {@link Names}. */
final class NameMap<V> {
    private final Map<String, Map<String, V>> byAnyCase = new HashMap<>();

    @Nullable
    V get(String name) {
        return byAnyCase.getOrDefault(Names.foldAllLetters(name), Map.of()).get(Names.fold(name));
    }

    /** The names here that differ from this one only in the case of some letters, be they A to Z or not. */
    Set<String> spellingsOf(String name) {
        return byAnyCase.getOrDefault(Names.foldAllLetters(name), Map.of()).keySet();
    }

    void put(String name, V value) {
        byAnyCase
                .computeIfAbsent(Names.foldAllLetters(name), key -> new TreeMap<>())
                .put(Names.fold(name), value);
    }

    void remove(String name) {
        byAnyCase.computeIfPresent(Names.foldAllLetters(name), (key, same) -> {
            same.remove(Names.fold(name));
            return same.isEmpty() ? null : same;
        });
    }
}
