package dev.pakfs.game.compare;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.media.ExportMedia;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.compare.PackageDiff;
import dev.pakfs.asset.object.compare.ValueChange;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares the two versions of a package that two builds have. Threads may share it. */
public record PackageComparer(ObjectDecoder oldBuild, ObjectDecoder newBuild) {
    /** A package that cannot be read or parsed gives a diff that says why. Both nodes must be present in their builds. */
    public ContentDiff compare(PackageNode oldNode, PackageNode newNode) {
        try {
            PackageDiff objects = PackageDiff.between(oldBuild, oldNode, newBuild, newNode);
            var diff = new ContentDiff(
                    new ArrayList<>(objects.changes()),
                    new ArrayList<>(),
                    new ArrayList<>(objects.undecodedChanges()),
                    new ArrayList<>(objects.errors()));
            List<String> bulkFiles = differingBulkFiles(oldNode, newNode);
            Map<String, ExportMedia> oldMedia = media(oldBuild.graph(), oldNode);
            Map<String, ExportMedia> newMedia = media(newBuild.graph(), newNode);
            boolean textureExplainsBulk = false;
            for (var media : newMedia.entrySet()) {
                ExportMedia old = oldMedia.get(media.getKey());
                if (old != null && compareMedia(media.getKey(), old, media.getValue(), diff)) {
                    diff.undecoded().remove(media.getKey());
                    textureExplainsBulk = newMedia.size() == 1;
                }
            }
            diff.undecoded().addAll(textureExplainsBulk ? List.of() : bulkFiles);
            if (diff.hasSameValues()) {
                diff.undecoded().addAll(objects.repointed());
            }
            return diff;
        } catch (PakfsException e) {
            return ContentDiff.failed(e.getMessage());
        }
    }

    /** Adds what changed of a texture's or sound's format, and tells whether a texture looks different. */
    private static boolean compareMedia(String name, ExportMedia old, ExportMedia now, ContentDiff diff)
            throws PakfsException {
        Object error = old.facts().getOrDefault("error", now.facts().get("error"));
        if (error != null) {
            diff.errors().add(name + ": " + error);
            return false;
        }
        // PackageDiff has listed the facts already, unless the object's properties could not be decoded.
        boolean isListed = diff.errors().stream().noneMatch(line -> line.startsWith(name + ": "));
        for (String fact :
                isListed ? List.<String>of() : List.of("format", "width", "height", "slices", "mips", "size")) {
            Object before = old.facts().get(fact);
            Object after = now.facts().get(fact);
            if (before != null && after != null && !before.equals(after)) {
                diff.values().add(new ValueChange(name + ":@" + fact, valueOf(before), valueOf(after)));
            }
        }
        return old.texture() != null
                && now.texture() != null
                && diff.textures()
                        .addAll(TextureChange.between(name, old.texture(), now.texture()).stream()
                                .toList());
    }

    private static Value valueOf(Object fact) {
        return fact instanceof Number number
                ? new Value.Int(PropertyKind.INT64, number.longValue())
                : new Value.Str(fact.toString());
    }

    /** The package's textures and sounds, by the paths of their objects within it. */
    private static Map<String, ExportMedia> media(PackageGraph graph, PackageNode node) throws PakfsException {
        Map<String, ExportMedia> byPath = new LinkedHashMap<>();
        try (CookedPackage cooked = graph.open(node)) {
            for (ExportMedia media : PackageMedia.find(graph, node, cooked)) {
                byPath.put(Linker.pathInPackage(cooked.header(), media.export()), media);
            }
        }
        return byPath;
    }

    /** The suffixes of the files of bulk data that differ, or that only one version has. */
    private List<String> differingBulkFiles(PackageNode oldNode, PackageNode newNode) throws PakfsException {
        Map<String, Entry> onlyOld = bulkFiles(oldBuild.graph(), oldNode);
        List<String> differing = new ArrayList<>();
        for (var file : bulkFiles(newBuild.graph(), newNode).entrySet()) {
            Entry old = onlyOld.remove(file.getKey());
            if (old == null || !old.hasSameBytesAs(file.getValue())) {
                differing.add(file.getKey());
            }
        }
        differing.addAll(onlyOld.keySet());
        return differing;
    }

    private static Map<String, Entry> bulkFiles(PackageGraph graph, PackageNode node) {
        Map<String, Entry> bySuffix = new TreeMap<>();
        for (int file : graph.files(node)) {
            PackageFile.of(graph.tree().path(file))
                    .filter(part -> !part.isHeader() && !part.suffix().equals(PackageFile.EXPORTS))
                    .ifPresent(part -> bySuffix.put(part.suffix(), graph.tree().entry(file)));
        }
        return bySuffix;
    }
}
