package dev.pakfs.asset.object.json;

import dev.pakfs.asset.object.value.Value;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One value on its own line.
 *
 * @param property the way to it, such as {@code Rows[0].Value.Damage}
 * @param value a JSON literal: for a container its count, and for bytes their SHA-256
 */
public record FlatValue(String property, String value) {
    /** Gives {@code value} and all within it, in stored order. A struct has no line of its own. */
    public static void flatten(String property, Value value, Consumer<FlatValue> lines) {
        if (value instanceof Value.Struct struct) {
            String prefix = property.isEmpty() ? "" : property + ".";
            struct.members().forEach(member -> flatten(prefix + member.key(), member.value(), lines));
        } else if (value instanceof Value.Elements elements) {
            lines.accept(
                    new FlatValue(property, Integer.toString(elements.items().size())));
            for (int i = 0; i < elements.items().size(); i++) {
                flatten(property + "[" + i + "]", elements.items().get(i), lines);
            }
        } else if (value instanceof Value.Entries entries) {
            lines.accept(new FlatValue(property, Integer.toString(entries.keys().size())));
            for (int i = 0; i < entries.keys().size(); i++) {
                flatten(property + "[" + i + "].Key", entries.keys().get(i), lines);
                flatten(property + "[" + i + "].Value", entries.values().get(i), lines);
            }
        } else if (value instanceof Value.Bytes bytes) {
            lines.accept(hashed(property, bytes.bytes()));
        } else if (value instanceof Value.Undecoded undecoded) {
            lines.accept(hashed(property + "." + JsonOutput.UNDECODED, undecoded.bytes()));
        } else {
            lines.accept(new FlatValue(property, JsonOutput.compact(value)));
        }
    }

    private static FlatValue hashed(String property, byte[] bytes) {
        return new FlatValue(property, '"' + DigestUtils.sha256Hex(bytes) + '"');
    }
}
