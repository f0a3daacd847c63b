package dev.pakfs.asset.object.registry;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An {@code AssetRegistry.bin} of versions 7 to 24, which is UE 4.26 to 6.0. It needs no mappings.
 *
 * @param dependencies by the name of the package that has them; empty in most shipped games
 */
public record AssetRegistry(int version, List<Asset> assets, Map<String, List<Dependency>> dependencies) {
    /**
     * One asset.
     *
     * @param className a path from version 14, and a bare name before
     * @param bundles the soft paths in each of its bundles
     */
    public record Asset(
            String packageName,
            String name,
            String className,
            List<Map.Entry<String, String>> tags,
            Map<String, List<String>> bundles,
            List<Integer> chunks,
            int packageFlags) {
        /** Finds a tag whatever its letter case. */
        public Optional<String> tag(String key) {
            return tags.stream()
                    .filter(tag -> tag.getKey().equalsIgnoreCase(key))
                    .map(Map.Entry::getValue)
                    .findFirst();
        }
    }

    /**
     * What the editor knew a package to refer to. These are a superset of the cooked package's imports.
     *
     * @param flags as stored. Below 8 they are flags; from 8 they stand for several references to the same package.
     */
    public record Dependency(String packageName, int flags) {
        private static final int HARD = 1;
        private static final int GAME = 2;
        private static final int[][] COMBINED = {
            {1, 2}, {1, 4}, {1, 6}, {2, 4}, {2, 5}, {3, 4}, {3, 5}, {3, 6}, {5, 6}, {1, 2, 4}, {3, 5, 6}
        };

        public boolean isHard() {
            return references().anyMatch(reference -> (reference & HARD) != 0);
        }

        public boolean isUsedInGame() {
            return references().anyMatch(reference -> (reference & GAME) != 0);
        }

        /** Whether the game, and not only the editor, holds a soft reference. */
        public boolean isSoftInGame() {
            return references().anyMatch(reference -> (reference & (HARD | GAME)) == GAME);
        }

        private IntStream references() {
            return flags < 8
                    ? IntStream.of(flags)
                    : flags - 8 < COMBINED.length ? IntStream.of(COMBINED[flags - 8]) : IntStream.empty();
        }
    }

    /** {@code subject} names the bytes in a failure. */
    public static AssetRegistry read(byte[] bytes, String subject) throws PakfsException {
        return RegistryReader.read(bytes, subject);
    }

    public byte[] json() {
        return JsonOutput.document(json -> {
            json.writeNumberField("version", version);
            json.writeArrayFieldStart("assets");
            for (Asset asset : assets) {
                write(json, asset);
            }
            json.writeEndArray();
            json.writeObjectFieldStart("dependencies");
            for (Map.Entry<String, List<Dependency>> owner : dependencies.entrySet()) {
                json.writeArrayFieldStart(owner.getKey());
                for (Dependency dependency : owner.getValue()) {
                    write(json, dependency);
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        });
    }

    private static void write(JsonGenerator json, Asset asset) throws IOException {
        json.writeStartObject();
        json.writeStringField("package", asset.packageName);
        json.writeStringField("name", asset.name);
        json.writeStringField("class", asset.className);
        json.writeObjectFieldStart("tags");
        for (Map.Entry<String, String> tag : asset.tags) {
            json.writeStringField(tag.getKey(), tag.getValue());
        }
        json.writeEndObject();
        if (!asset.bundles.isEmpty()) {
            json.writeObjectFieldStart("bundles");
            for (Map.Entry<String, List<String>> bundle : asset.bundles.entrySet()) {
                json.writeFieldName(bundle.getKey());
                JsonOutput.write(json, Value.texts(bundle.getValue()));
            }
            json.writeEndObject();
        }
        json.writeFieldName("chunks");
        json.writeArray(asset.chunks.stream().mapToInt(Integer::intValue).toArray(), 0, asset.chunks.size());
        json.writeNumberField("packageFlags", Integer.toUnsignedLong(asset.packageFlags));
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Dependency dependency) throws IOException {
        json.writeStartObject();
        json.writeStringField("package", dependency.packageName);
        json.writeNumberField("flags", dependency.flags);
        json.writeBooleanField("hard", dependency.isHard());
        json.writeBooleanField("usedInGame", dependency.isUsedInGame());
        json.writeEndObject();
    }
}
