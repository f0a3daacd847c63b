package dev.pakfs.asset.object.registry;

import dev.pakfs.asset.object.property.EngineText;
import dev.pakfs.asset.object.property.StringSerializer;
import dev.pakfs.asset.object.registry.AssetRegistry.Asset;
import dev.pakfs.asset.object.registry.AssetRegistry.Dependency;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TextLimit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses an {@code AssetRegistry.bin}: its names, its tags, its assets and its dependencies. The package data is left out. */
final class RegistryReader {
    private static final byte[] MAGIC = HexFormat.of().parseHex("e79e7f713a49b0e93291b3880781381b");
    private static final int SMALLEST_ASSET = 24;
    private static final int SMALLEST_NODE = 17;
    private static final int DEPENDENCY_BITS = 5;
    private static final long MAX_TEXT = 1 << 30;
    private static final int MAX_TEXT_PER_BYTE = 128;

    private final ByteReader in;
    private final int version;
    private final boolean hasOuters;
    private final RegistryNames names;
    private final @Nullable TagStore tagStore;
    private final TextLimit limit;

    private RegistryReader(ByteReader in, int version) throws PakfsException {
        this.in = in;
        this.version = version;
        boolean filtered = RegistryFeature.FILTER_FLAG.isIn(version) && in.bool32();
        this.hasOuters = RegistryFeature.NO_OBJECT_PATH.isIn(version) && !filtered;
        this.limit = new TextLimit(in, "assets", MAX_TEXT, MAX_TEXT_PER_BYTE);
        this.names = new RegistryNames(in, version, limit);
        this.tagStore = RegistryFeature.TAG_STORE.isIn(version) ? new TagStore(in, names, version, limit) : null;
    }

    static AssetRegistry read(byte[] bytes, String subject) throws PakfsException {
        var in = new ByteReader(bytes, problem -> PakfsException.damaged(subject, "bad asset registry: " + problem));
        if (!Arrays.equals(in.bytes(MAGIC.length), MAGIC)) {
            throw in.fail("it does not begin as one does");
        }
        int version = in.i32();
        if (version < RegistryFeature.FIRST_VERSION || version > RegistryFeature.LAST_VERSION) {
            throw PakfsException.unsupported(
                    subject,
                    "it is an asset registry of version " + version + ", and pakfs reads "
                            + RegistryFeature.FIRST_VERSION + " to " + RegistryFeature.LAST_VERSION);
        }
        var reader = new RegistryReader(in, version);
        List<Asset> assets = new ArrayList<>();
        for (int count = in.count(SMALLEST_ASSET); count > 0; count--) {
            assets.add(reader.readAsset());
        }
        return new AssetRegistry(version, assets, reader.readDependencies());
    }

    private Asset readAsset() throws PakfsException {
        if (!RegistryFeature.NO_OBJECT_PATH.isIn(version)) {
            names.name();
        }
        // The folder follows from the package's name.
        names.name();
        String className = names.topLevelPath(false);
        String packageName = names.name();
        String name = names.name();
        if (hasOuters) {
            names.name();
        }
        List<Map.Entry<String, String>> tags = tagStore != null ? tagStore.readTags() : readInlineTags();
        for (Map.Entry<String, String> tag : tags) {
            limit.spend(tag.getKey().length() + tag.getValue().length() + 16);
        }
        Map<String, List<String>> bundles = tagStore != null ? readBundles() : Map.of();
        List<Integer> chunks = new ArrayList<>(1);
        for (int count = in.count(4); count > 0; count--) {
            chunks.add(in.i32());
        }
        return new Asset(packageName, name, className, tags, bundles, chunks, in.i32());
    }

    private List<Map.Entry<String, String>> readInlineTags() throws PakfsException {
        List<Map.Entry<String, String>> tags = new ArrayList<>();
        for (int count = in.count(12); count > 0; count--) {
            tags.add(Map.entry(names.name(), StringSerializer.FSTRING.read(in).text()));
        }
        return tags;
    }

    private Map<String, List<String>> readBundles() throws PakfsException {
        int count = in.count(8);
        Map<String, List<String>> bundles = count == 0 ? Map.of() : new LinkedHashMap<>();
        for (; count > 0; count--) {
            List<String> paths = bundles.computeIfAbsent(names.name(), bundle -> new ArrayList<>());
            for (int pathCount = in.count(8); pathCount > 0; pathCount--) {
                String asset = names.topLevelPath(false);
                String subPath = EngineText.subPath(in);
                paths.add(subPath.isEmpty() ? asset : limit.counted(asset + ":" + subPath));
            }
        }
        return bundles;
    }

    /** {@code packageName} is empty for a node that is no package, but a primary asset or a searchable name. */
    private record Node(String packageName, int targets, int targetCount, int flags) {}

    private Map<String, List<Dependency>> readDependencies() throws PakfsException {
        in.skip(8);
        List<Node> nodes = new ArrayList<>();
        for (int count = in.count(SMALLEST_NODE); count > 0; count--) {
            nodes.add(readNode());
        }
        Map<String, List<Dependency>> dependencies = new LinkedHashMap<>();
        for (Node node : nodes) {
            BitSet flags = BitSet.valueOf(
                    ByteBuffer.wrap(in.data(), node.flags, flagBytes(node.targetCount, DEPENDENCY_BITS)));
            for (int i = 0; i < node.targetCount && !node.packageName.isEmpty(); i++) {
                int target = ByteReader.i32(in.data(), node.targets + 4 * i);
                if (target < 0 || target >= nodes.size()) {
                    throw in.fail("it refers to node " + target + " of " + nodes.size());
                }
                byte[] bits = flags.get(DEPENDENCY_BITS * i, DEPENDENCY_BITS * (i + 1))
                        .toByteArray();
                limit.spend(nodes.get(target).packageName.length());
                dependencies
                        .computeIfAbsent(node.packageName, name -> new ArrayList<>())
                        .add(new Dependency(nodes.get(target).packageName, bits.length == 0 ? 0 : bits[0]));
            }
        }
        return dependencies;
    }

    private Node readNode() throws PakfsException {
        int parts = in.u8() & 0xF;
        String first = "";
        for (int part = 0; part < Integer.bitCount(parts); part++) {
            String name = names.name();
            first = part == 0 ? name : first;
        }
        int count = in.count(4);
        var node = new Node(
                parts == 1 ? first : "", in.skip(4L * count), count, in.skip(flagBytes(count, DEPENDENCY_BITS)));
        // The searchable names that it uses, the assets that it manages, and its referencers.
        in.skip(4L * in.count(4));
        int managed = in.count(4);
        in.skip(4L * managed + flagBytes(managed, RegistryFeature.WIDER_MANAGE_FLAGS.isIn(version) ? 3 : 1));
        in.skip(4L * in.count(4));
        return node;
    }

    private static int flagBytes(int count, int bitsEach) {
        return (int) (((long) count * bitsEach + 31) / 32 * 4);
    }
}
