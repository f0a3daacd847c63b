package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a package held before an edit. Its tags tell the types of properties where there are no mappings to ask. */
public final class OriginalValues {
    private final Map<String, Map<String, TaggedProperty>> propertiesByStruct = new HashMap<>();
    private final Set<ByteBuffer> undecoded = new HashSet<>();
    private final Set<String> softPaths = new HashSet<>();

    public void add(Value root) {
        addTagsAndSoftPaths(root);
        root.forEach(value -> {
            if (value instanceof Value.Undecoded bytes) {
                undecoded.add(ByteBuffer.wrap(bytes.bytes()));
            }
        });
    }

    /** Takes from another package what does not point into that package's tables. */
    public void addTagsAndSoftPaths(Value root) {
        root.forEach(value -> {
            if (value instanceof Value.Struct struct) {
                struct.members().forEach(member -> addTag(struct.type(), member));
            } else if (value instanceof Value.Str path && path.kind() == PropertyKind.SOFT_OBJECT) {
                softPaths.add(path.text());
            }
        });
    }

    /** The tagged properties that any value of this struct or class has, by key, in the order first met. */
    Map<String, TaggedProperty> properties(TypeName struct) {
        return propertiesByStruct.getOrDefault(struct.name(), Map.of());
    }

    boolean hasUndecoded(byte[] bytes) {
        return undecoded.contains(ByteBuffer.wrap(bytes));
    }

    boolean hasSoftPath(String path) {
        return softPaths.contains(path);
    }

    private void addTag(String struct, Member member) {
        if (member.storage() instanceof TaggedProperty property) {
            propertiesByStruct
                    .computeIfAbsent(struct, name -> new LinkedHashMap<>())
                    .merge(member.key(), property, (first, later) -> first.isSettled() ? first : later);
        }
    }
}
