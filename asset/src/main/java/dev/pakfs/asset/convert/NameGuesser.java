package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the names of imports whose targets are absent, by trying likely names against their hashes. A match is proof. */
final class NameGuesser {
    // The search is quadratic, so a huge package gets markers for what it has not found by then.
    private static final int MAX_TRIES = 2_000_000;
    private static final String DEFAULT_OBJECT = "Default__";
    private static final String BLUEPRINT_CLASS = "_C";

    private final ZenHeader header;
    private final Map<ObjectRef, ObjectName> names;
    private final Set<String> words = new LinkedHashSet<>();
    private int tries;

    /** It adds what it finds to {@code names}. */
    NameGuesser(ZenHeader header, Map<ObjectRef, ObjectName> names) {
        this.header = header;
        this.names = names;
    }

    void guess(Collection<ObjectRef> refs, List<String> packages) {
        List<ObjectRef> unknown =
                refs.stream().filter(ref -> !names.containsKey(ref)).toList();
        if (unknown.isEmpty()) {
            return;
        }
        words.addAll(header.names());
        header.exports().forEach(export -> words.add(export.name()));
        if (header.layout() == ZenLayout.UE4_26) {
            // UE4 hashes whole paths, and keeps the name of every imported package in the name map.
            Stream<String> roots = Stream.concat(packages.stream(), header.names().stream());
            search(roots.filter(name -> name.startsWith("/")).distinct().toList(), unknown, NameGuesser::ue4Hash);
            return;
        }
        unknown.stream()
                .filter(ref -> ref.kind() == ObjectRef.Kind.PACKAGE_EXPORT && ref.index() < packages.size())
                .collect(Collectors.groupingBy(ObjectRef::index, TreeMap::new, Collectors.toList()))
                .forEach((row, inPackage) -> search(
                        List.of(packages.get(row)),
                        inPackage,
                        chain -> ObjectRef.hashOf(chain.subList(1, chain.size()))));
    }

    /** The engine imports the outer of every import, so only objects that were found can have imports inside them. */
    private void search(List<String> packages, List<ObjectRef> unknown, ToLongFunction<List<String>> hash) {
        Map<Long, List<ObjectRef>> open = unknown.stream().collect(Collectors.groupingBy(ObjectRef::hash));
        Deque<List<String>> outers = new ArrayDeque<>();
        Predicate<List<String>> matches = chain -> {
            tries++;
            List<ObjectRef> found = Objects.requireNonNullElse(open.remove(hash.applyAsLong(chain)), List.of());
            found.forEach(ref -> names.put(ref, withClass(chain)));
            return !found.isEmpty();
        };
        for (String name : packages) {
            outers.add(List.of(name));
            String asset = name.substring(name.lastIndexOf('/') + 1);
            Stream<List<String>> usual = ScriptObjects.isScript(name)
                    ? Stream.of(List.of(name))
                    : Stream.of(asset, asset + BLUEPRINT_CLASS, DEFAULT_OBJECT + asset + BLUEPRINT_CLASS)
                            .map(top -> List.of(name, top));
            usual.filter(matches).forEach(outers::add);
        }
        while (!outers.isEmpty() && !open.isEmpty() && tries < MAX_TRIES) {
            List<String> outer = outers.remove();
            words.stream()
                    .map(word -> ObjectName.join(outer, List.of(word)))
                    .filter(matches)
                    .forEach(outers::add);
        }
    }

    private ObjectName withClass(List<String> chain) {
        String name = ObjectName.last(chain);
        List<String> defaultObjectOf = chain.size() == 2 && name.startsWith(DEFAULT_OBJECT)
                ? List.of(chain.get(0), name.substring(DEFAULT_OBJECT.length()))
                : List.of();
        if (ScriptObjects.isScript(chain.get(0))) {
            boolean isClass = chain.size() == 2 && words.contains(DEFAULT_OBJECT + name);
            boolean isInClass = chain.size() == 3 && !chain.get(1).startsWith(DEFAULT_OBJECT);
            return ObjectName.ofScript(chain, isClass, isInClass, defaultObjectOf);
        }
        boolean isBlueprint = chain.size() == 2 && name.endsWith(BLUEPRINT_CLASS) && defaultObjectOf.isEmpty();
        return new ObjectName(
                chain, isBlueprint ? List.of("/Script/Engine", "BlueprintGeneratedClass") : defaultObjectOf);
    }

    private static long ue4Hash(List<String> chain) {
        return (ScriptObjects.isScript(chain.get(0)) ? ObjectRef.script(chain) : ObjectRef.anyExport(chain)).hash();
    }
}
