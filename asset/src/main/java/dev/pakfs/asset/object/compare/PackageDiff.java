package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What differs inside two versions of a package. If all its lists are empty, the values are the same although the
 * bytes may not be: the sign of a cook that is not deterministic.
 *
 * @param changes the properties of the package's own asset go by their names, and those of any other object as {@code
 *     Object:Property}
 * @param undecodedChanges the objects whose native data, which pakfs does not decode, differs
 * @param errors why some objects that differ could not be compared
 * @param repointed the objects with undecoded data, if a row of the names or imports has changed. Such data refers to
 *     them by row, so the same bytes may then mean something else, such as another material.
 */
public record PackageDiff(
        List<ValueChange> changes, List<String> undecodedChanges, List<String> errors, List<String> repointed) {
    /** Each package must be present in its decoder's build. */
    public static PackageDiff between(
            ObjectDecoder oldBuild, PackageNode oldNode, ObjectDecoder newBuild, PackageNode newNode)
            throws PakfsException {
        try (CookedPackage oldFile = oldBuild.graph().open(oldNode);
                CookedPackage newFile = newBuild.graph().open(newNode)) {
            DecodedPackage before = oldBuild.decode(oldNode, oldFile);
            DecodedPackage after = newBuild.decode(newNode, newFile);
            var diff = new PackageDiff(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            Map<String, DecodedExport> added = byPath(after);
            for (Map.Entry<String, DecodedExport> entry : byPath(before).entrySet()) {
                DecodedExport old = entry.getValue();
                DecodedExport now = added.remove(entry.getKey());
                if (now == null) {
                    diff.changes.add(new ValueChange(old.pathInPackage(), new Value.Str(old.classPath()), null));
                } else {
                    diff.compare(prefix(after, now), old, oldFile, now, newFile);
                }
            }
            added.values()
                    .forEach(now -> diff.changes.add(
                            new ValueChange(now.pathInPackage(), null, new Value.Str(now.classPath()))));
            List<String> withUndecodedData = after.exports().stream()
                    .filter(export -> export.undecodedBytes() > 0)
                    .map(DecodedExport::pathInPackage)
                    .toList();
            if (!withUndecodedData.isEmpty()
                    && !haveSameRows(
                            new Linker(oldBuild.graph(), oldNode, oldFile.header(), warning -> {}),
                            new Linker(newBuild.graph(), newNode, newFile.header(), warning -> {}))) {
                diff.repointed.addAll(withUndecodedData);
            }
            return diff;
        }
    }

    public boolean isEmpty() {
        return changes.isEmpty() && undecodedChanges.isEmpty() && errors.isEmpty() && repointed.isEmpty();
    }

    /** What the paths of an export's properties begin with. */
    static String prefix(DecodedPackage owner, DecodedExport export) {
        boolean isTheAsset = export.outer().isEmpty()
                && (owner.exports().size() == 1 || Names.fold(owner.name()).endsWith("/" + Names.fold(export.name())));
        return isTheAsset ? "" : export.pathInPackage() + ":";
    }

    /** What the paths within a member of an export's tail begin with. Rows and strings go by their keys alone. */
    static String tailPath(String prefix, String key) {
        return key.equals("rows") || key.equals("entries") ? prefix : prefix + DecodedExport.flatKey(key);
    }

    static Map<String, DecodedExport> byPath(DecodedPackage decoded) {
        Map<String, DecodedExport> exports = new LinkedHashMap<>();
        for (DecodedExport export : decoded.exports()) {
            String path = Names.fold(export.pathInPackage());
            exports.put(exports.containsKey(path) ? path + "#" + export.index() : path, export);
        }
        return exports;
    }

    /** Whether the native data that two versions of an export leave undecoded is the same. Neither may have an error. */
    private static boolean sameUndecodedData(DecodedExport old, Content oldBytes, DecodedExport now, Content newBytes)
            throws PakfsException {
        return betweenParts(old, oldBytes).hasSameBytesAs(betweenParts(now, newBytes))
                && afterTail(old, oldBytes).hasSameBytesAs(afterTail(now, newBytes));
    }

    private void compare(
            String prefix, DecodedExport old, CookedPackage oldFile, DecodedExport now, CookedPackage newFile)
            throws PakfsException {
        changes.addAll(
                ValueDiff.between(prefix + "@Class", new Value.Str(old.classPath()), new Value.Str(now.classPath())));
        Content oldBytes = oldFile.export(old.index());
        Content newBytes = newFile.export(now.index());
        String error = old.error() != null ? old.error() : now.error();
        if (error == null || (old.layout().propertiesEnd() > 0 && now.layout().propertiesEnd() > 0)) {
            changes.addAll(ValueDiff.between(prefix, old.properties(), now.properties()));
        }
        if (error != null) {
            // The same bytes mean other values if the names or imports that they point at have changed.
            if (!oldBytes.hasSameBytesAs(newBytes) || !sameTables(oldFile.header(), newFile.header())) {
                errors.add(now.pathInPackage() + ": " + error);
            }
            return;
        }
        Set<String> keys = new LinkedHashSet<>();
        Stream.of(old, now).forEach(export -> export.tail().members().forEach(member -> keys.add(member.key())));
        for (String key : keys) {
            Value before = old.tail().get(key).orElse(null);
            Value after = now.tail().get(key).orElse(null);
            changes.addAll(
                    before != null && after != null
                            ? ValueDiff.between(tailPath(prefix, key), before, after)
                            : List.of(new ValueChange(prefix + DecodedExport.flatKey(key), before, after)));
        }
        if (!sameUndecodedData(old, oldBytes, now, newBytes)) {
            undecodedChanges.add(now.pathInPackage());
        }
    }

    private static boolean sameTables(PackageHeader one, PackageHeader other) {
        return one.names().equals(other.names()) && one.imports().equals(other.imports());
    }

    private static boolean haveSameRows(Linker old, Linker now) {
        return sameRows(old.header().names(), now.header().names()) && sameRows(importPaths(old), importPaths(now));
    }

    /** Rows that only one table has cannot be in use, since the data that would refer to them is the same. */
    private static boolean sameRows(List<String> one, List<String> other) {
        int shared = Math.min(one.size(), other.size());
        return one.subList(0, shared).equals(other.subList(0, shared));
    }

    private static List<String> importPaths(Linker linker) {
        return linker.header().imports().stream()
                .map(row -> String.valueOf(linker.path(row.target())))
                .toList();
    }

    private static Content betweenParts(DecodedExport export, Content bytes) {
        return bytes.range(
                export.layout().propertiesEnd(),
                export.layout().tailStart() - export.layout().propertiesEnd());
    }

    private static Content afterTail(DecodedExport export, Content bytes) {
        return bytes.range(
                export.layout().tailEnd(), bytes.size() - export.layout().tailEnd());
    }
}
