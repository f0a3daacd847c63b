package dev.pakfs.asset.object.compare;

import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.compare.ValueClash.Version;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of one package with the changes of several mods. They are to be written into one mod's copy, the carrier.
 * Only one mod may change what is not decoded as values, and its copy is then the carrier.
 *
 * @param carrier its position among the mods
 * @param json the carrier's JSON, edited
 * @param copies each mod's copy
 */
@SuppressWarnings("ArrayRecordComponent")
public record PackageMerge(int carrier, byte[] json, List<ValueClash> clashes, List<DecodedPackage> copies) {
    /**
     * A package in one build.
     *
     * @param hasOwnBulkData whether the mod also changes a file such as its {@code .ubulk}
     */
    public record Copy(String mod, ObjectDecoder decoder, PackageNode node, boolean hasOwnBulkData) {}

    /** {@code mods} has the lowest first. */
    public static PackageMerge of(Copy base, List<Copy> mods) throws PakfsException {
        DecodedPackage original = base.decoder.decode(base.node);
        List<DecodedPackage> copies = new ArrayList<>();
        List<Version> beyondValues = new ArrayList<>();
        int carrier = mods.size() - 1;
        for (Copy mod : mods) {
            copies.add(mod.decoder.decode(mod.node));
            Optional<String> other = changeBeyondValues(base, original, mod, copies.get(copies.size() - 1));
            if (other.isPresent()) {
                beyondValues.add(new Version(mod.mod, new Value.Str(other.get())));
                carrier = copies.size() - 1;
            }
        }
        var merge = new ValueMerge();
        if (beyondValues.size() > 1) {
            merge.clashes().add(new ValueClash("", null, beyondValues));
        }
        Map<String, DecodedExport> before = PackageDiff.byPath(original);
        List<Map<String, DecodedExport>> after =
                copies.stream().map(PackageDiff::byPath).toList();
        Map<String, DecodedExport> merged = new LinkedHashMap<>(after.get(carrier));
        before.forEach((path, export) -> {
            List<@Nullable DecodedExport> versions = after.stream()
                    .<@Nullable DecodedExport>map(exports -> exports.get(path))
                    .toList();
            String prefix = PackageDiff.prefix(original, export);
            DecodedExport carried = merged.get(path);
            if (export.error() == null && carried != null && carried.error() == null) {
                merged.put(path, mergeExport(merge, prefix, export, carried, mods, versions));
            } else if (export.error() == null) {
                // The carrier has dropped the export, which clashes with any change to it.
                merge.merge(
                        export.pathInPackage(),
                        export.toValue(),
                        versions(mods, versions, null, DecodedExport::toValue));
            }
        });
        DecodedPackage copy = copies.get(carrier);
        var edited = new DecodedPackage(copy.name(), List.copyOf(merged.values()), copy.warnings(), copy.tables());
        return new PackageMerge(carrier, JsonOutput.document(edited.toValue()), merge.clashes(), copies);
    }

    private static DecodedExport mergeExport(
            ValueMerge merge,
            String prefix,
            DecodedExport base,
            DecodedExport carried,
            List<Copy> mods,
            List<@Nullable DecodedExport> versions) {
        Value properties =
                merge.merge(prefix, base.properties(), versions(mods, versions, base, DecodedExport::properties));
        List<Member> tail = new ArrayList<>();
        for (Member member : carried.tail().members()) {
            Function<DecodedExport, @Nullable Value> part =
                    export -> export.tail().get(member.key()).orElse(null);
            Value value = carried.layout().editableTail().get(member.key()).isEmpty()
                    ? member.value()
                    : merge.merge(
                            PackageDiff.tailPath(prefix, member.key()),
                            part.apply(base),
                            versions(mods, versions, base, part));
            tail.add(new Member(member.key(), Objects.requireNonNullElse(value, member.value())));
        }
        return carried.withValues((Value.Struct) Objects.requireNonNull(properties), new Value.Struct("", tail));
    }

    /** One part of each mod's export. {@code fallback} stands in where a mod lacks the export or cannot be decoded. */
    private static List<Version> versions(
            List<Copy> mods,
            List<@Nullable DecodedExport> exports,
            @Nullable DecodedExport fallback,
            Function<DecodedExport, @Nullable Value> part) {
        List<Version> versions = new ArrayList<>();
        for (DecodedExport export : exports) {
            DecodedExport used = export == null || export.error() != null ? fallback : export;
            versions.add(new Version(mods.get(versions.size()).mod, used == null ? null : part.apply(used)));
        }
        return versions;
    }

    /** What a mod changes that an edit of JSON could not, in words. */
    private static Optional<String> changeBeyondValues(
            Copy base, DecodedPackage original, Copy mod, DecodedPackage copy) throws PakfsException {
        PackageDiff diff = PackageDiff.between(base.decoder, base.node, mod.decoder, mod.node);
        if (mod.hasOwnBulkData) {
            return Optional.of("changes its bulk data");
        } else if (!classes(original).equals(classes(copy))) {
            return Optional.of("adds or removes objects");
        } else if (!diff.undecodedChanges().isEmpty()) {
            return Optional.of(
                    "changes the native data of " + diff.undecodedChanges().get(0));
        } else if (!diff.repointed().isEmpty()) {
            return Optional.of(
                    "may change what the native data of " + diff.repointed().get(0) + " refers to");
        }
        return diff.errors().stream().findFirst().map(error -> "may change what cannot be decoded (" + error + ")");
    }

    private static Map<String, String> classes(DecodedPackage decoded) {
        return PackageDiff.byPath(decoded).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().classPath()));
    }
}
