package dev.pakfs.asset.object.json;

import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A whole edited file, beside the JSON that the original gives. */
public final class EditedDocument {
    private final JsonValue root;
    private final JsonValue original;
    private final JsonComparison comparison;

    /** Refuses a file that is no JSON of ours, and one that was edited starting from other values than {@code original}. */
    public EditedDocument(byte[] edited, String file, Value.Struct originalValues) throws PakfsException {
        root = JsonInput.parse(edited, file);
        original = JsonInput.parse(JsonOutput.editableDocument(originalValues), file);
        if (!root.member("v").integer(null).equals(BigInteger.valueOf(JsonOutput.VERSION))) {
            throw root.member("v")
                    .refuse("this pakfs reads JSON of version " + JsonOutput.VERSION, "Use the pakfs that wrote it");
        }
        Set<String> keys = new HashSet<>(original.members().keySet());
        keys.add("warnings");
        root.allowOnly(keys);
        comparison = new JsonComparison(keepsKeyOrder(root, original, 2));
        boolean isStale = root.has(JsonOutput.CHECKSUM)
                && !root.member(JsonOutput.CHECKSUM)
                        .string()
                        .equals(original.member(JsonOutput.CHECKSUM).string());
        JsonValue values = root.select(key -> !key.equals("v") && !key.equals(JsonOutput.CHECKSUM));
        if (isStale && comparison.firstDifference(values, originalValues).isPresent()) {
            if (original.has("warnings") && !root.has("warnings")) {
                String warning = original.member("warnings").items().get(0).string();
                throw PakfsException.usage(
                        file,
                        "the base's package does not decode as it did for this file",
                        warning.replaceFirst("\\.$", ""));
            }
            throw root.member(JsonOutput.CHECKSUM)
                    .refuse(
                            "the edit started from other values than the base has: from an older or modded build, or with other mappings",
                            "Make it again in this build's JSON, or remove \"checksum\" to write all of this file's values");
        }
    }

    public JsonValue root() {
        return root;
    }

    /** The JSON of the original, parsed. */
    public JsonValue original() {
        return original;
    }

    public JsonComparison comparison() {
        return comparison;
    }

    /**
     * Whether the keys that pakfs itself orders, down to those of each export, are still in that order. If they are not,
     * a tool has sorted or shuffled all keys, and the order of the rows says nothing about what the user wants.
     */
    private static boolean keepsKeyOrder(JsonValue edited, JsonValue original, int depth) throws PakfsException {
        if (edited.isArray() && original.isArray()) {
            for (int i = 0; i < Math.min(edited.items().size(), original.items().size()); i++) {
                if (!keepsKeyOrder(edited.items().get(i), original.items().get(i), depth)) {
                    return false;
                }
            }
            return true;
        } else if (!edited.isObject() || !original.isObject()) {
            return true;
        }
        List<String> shared =
                original.members().keySet().stream().filter(edited::has).toList();
        return shared.equals(
                        edited.members().keySet().stream().filter(original::has).toList())
                && (depth == 1
                        || !shared.contains("exports")
                        || keepsKeyOrder(edited.member("exports"), original.member("exports"), 1));
    }
}
