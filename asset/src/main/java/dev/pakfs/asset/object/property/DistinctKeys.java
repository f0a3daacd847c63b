package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the keys of one map or set, and refuses a key that an edit gives twice: the engine would drop one silently. */
final class DistinctKeys {
    private final ValueWriter out;
    private final ValueSerializer serializer;
    private final Set<Object> written = new HashSet<>();

    DistinctKeys(ValueWriter out, ValueSerializer serializer) {
        this.out = out;
        this.serializer = serializer;
    }

    void write(JsonValue key, @Nullable Value original) throws PakfsException {
        byte[] bytes = out.separately(part -> serializer.write(part, key, original));
        Object identity = serializer == NameSerializer.INSTANCE ? Names.fold(key.string()) : ByteBuffer.wrap(bytes);
        // A cook can itself repeat a key, as when two references to editor objects both become null.
        if (!written.add(identity)
                && (original == null
                        || out.context
                                .comparison()
                                .firstDifference(key, original)
                                .isPresent())) {
            throw key.refuse("this key is given twice (names are compared without case)", "Remove or rename one");
        }
        out.bytes.bytes(bytes);
    }
}
