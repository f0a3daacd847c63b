package dev.pakfs.game.compare;

import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.compare.ValueDiff;
import dev.pakfs.asset.object.locale.Locmeta;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.registry.AssetRegistry;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Compares two versions of a file that is part of no package: localised strings, the asset registry, or text. */
public final class FileComparer {
    private FileComparer() {}

    /** A file of no kind that pakfs can compare, or a damaged one, gives a diff that says so. */
    public static ContentDiff compare(String path, Entry before, Entry after) {
        try (Content old = before.open();
                Content now = after.open()) {
            Optional<DataFile> kind = DataFile.of(path);
            return kind.isEmpty()
                    ? LineComparer.compare(path, old, now)
                    : ContentDiff.of(
                            ValueDiff.between("", values(kind.get(), old, path), values(kind.get(), now, path)));
        } catch (PakfsException e) {
            return ContentDiff.failed(e.getMessage());
        }
    }

    private static Value values(DataFile kind, Content file, String path) throws PakfsException {
        byte[] bytes = DataFile.bytesOf(file, path);
        return switch (kind) {
            case LOCRES -> Locres.read(bytes, path).texts();
            case LOCMETA -> values(Locmeta.read(bytes, path));
            case ASSET_REGISTRY -> values(AssetRegistry.read(bytes, path));
        };
    }

    private static Value values(Locmeta meta) {
        return struct(
                new Member("nativeCulture", new Value.Str(meta.nativeCulture())),
                new Member("nativeLocres", new Value.Str(meta.nativeLocres())),
                new Member("cultures", set(meta.cultures())));
    }

    /** Each asset goes by its path, and each package's dependencies by its name. */
    private static Value values(AssetRegistry registry) {
        List<Member> members = new ArrayList<>();
        for (AssetRegistry.Asset asset : registry.assets()) {
            Value fields = struct(
                    new Member("class", new Value.Str(asset.className())),
                    new Member("tags", struct(asset.tags(), Value.Str::new)),
                    new Member("bundles", struct(asset.bundles().entrySet(), FileComparer::set)),
                    new Member("chunks", set(asset.chunks())),
                    new Member("packageFlags", new Value.Int(PropertyKind.INT, asset.packageFlags())));
            members.add(new Member(asset.packageName() + "." + asset.name(), fields));
        }
        registry.dependencies()
                .forEach((name, dependencies) -> members.add(new Member(
                        name + ":dependencies",
                        struct(
                                dependencies.stream()
                                        .map(each -> Map.entry(each.packageName(), each.flags()))
                                        .toList(),
                                flags -> new Value.Int(PropertyKind.INT, flags)))));
        return new Value.Struct("", members);
    }

    private static Value struct(Member... members) {
        return new Value.Struct("", List.of(members));
    }

    private static <T> Value struct(Collection<Map.Entry<String, T>> entries, Function<T, Value> value) {
        return new Value.Struct(
                "",
                entries.stream()
                        .map(entry -> new Member(entry.getKey(), value.apply(entry.getValue())))
                        .toList());
    }

    private static Value set(List<?> items) {
        return new Value.Elements(
                PropertyKind.SET,
                items.stream()
                        .<Value>map(item -> new Value.Str(item.toString()))
                        .toList());
    }
}
