package dev.pakfs.asset.reference;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the packages that a package's name table may refer to. Every soft path stores its package there. */
final class NameCandidates {
    private static final int MAX_SEARCHED_BYTES = 4 << 20;
    private static final int NAME_REF_BYTES = 8;

    private final PackageGraph graph;
    private @Nullable Map<String, List<PackageNode>> numberedByStem;

    NameCandidates(PackageGraph graph) {
        this.graph = graph;
    }

    /** The package in an object's path. */
    static String packageOf(String path) {
        int dot = path.indexOf('.');
        return dot < 0 ? path : path.substring(0, dot);
    }

    static boolean isContentPackage(String name) {
        return name.startsWith("/") && name.indexOf('/', 1) > 1 && !ScriptObjects.isScript(name);
    }

    /**
     * The packages that it may name, present or not, but for itself and its imports. The table lacks the number at a
     * name's end, so {@code /Game/Face} also stands for {@code /Game/Face_12}.
     */
    Set<PackageNode> in(CookedPackage cooked, PackageNode node) throws PakfsException {
        Set<PackageNode> known = new HashSet<>(graph.imports(node));
        known.add(node);
        Set<String> knownStems = new HashSet<>();
        known.stream()
                .map(graph::name)
                .map(Names::fold)
                .forEach(name -> Collections.addAll(knownStems, name, NameBatch.baseOf(name)));
        Set<PackageNode> found = new LinkedHashSet<>();
        Set<Integer> explainedStems = new HashSet<>();
        List<String> names = cooked.header().names();
        for (int row = 0; row < names.size(); row++) {
            String name = packageOf(names.get(row));
            if (isContentPackage(name)) {
                List<PackageNode> numbered = name.equals(names.get(row)) ? numbered(name) : List.of();
                if (!knownStems.contains(Names.fold(name))) {
                    found.add(graph.named(name));
                    found.addAll(numbered);
                } else if (!known.containsAll(numbered)
                        || (!known.contains(graph.named(name)) && graph.isPresent(graph.named(name)))) {
                    // The name is there for the package itself or an import, and need not stand for their namesakes.
                    explainedStems.add(row);
                }
            }
        }
        if (!explainedStems.isEmpty()) {
            searchExports(cooked, explainedStems, found);
        }
        found.removeAll(known);
        return found;
    }

    /** Looks in the exports' bytes for soft paths to namesakes: a package's name, and then an asset's of the same stem. */
    private void searchExports(CookedPackage cooked, Set<Integer> stems, Set<PackageNode> found) throws PakfsException {
        List<String> names = cooked.header().names();
        var rows = new BitSet();
        stems.forEach(rows::set);
        byte[] data =
                cooked.exportData().bytes(0, (int) Math.min(cooked.exportData().size(), MAX_SEARCHED_BYTES));
        for (int at = 0; at + 2 * NAME_REF_BYTES <= data.length; at++) {
            int row = ByteReader.i32(data, at);
            int assetRow = row >= 0 && rows.get(row) ? ByteReader.i32(data, at + NAME_REF_BYTES) : -1;
            if (assetRow >= 0 && assetRow < names.size()) {
                String name = NameBatch.numbered(names.get(row), ByteReader.i32(data, at + Integer.BYTES));
                String asset = NameBatch.numbered(
                        names.get(assetRow), ByteReader.i32(data, at + NAME_REF_BYTES + Integer.BYTES));
                if (Names.fold(name).endsWith(Names.fold("/" + asset.replaceFirst("_C$", "")))) {
                    found.add(graph.named(name));
                }
            }
        }
    }

    private synchronized List<PackageNode> numbered(String stem) {
        if (numberedByStem == null) {
            numberedByStem = graph.all().stream()
                    .filter(node -> NameBatch.numberOf(graph.name(node)) != 0)
                    .collect(Collectors.groupingBy(node -> Names.fold(NameBatch.baseOf(graph.name(node)))));
        }
        return numberedByStem.getOrDefault(Names.fold(stem), List.of());
    }
}
