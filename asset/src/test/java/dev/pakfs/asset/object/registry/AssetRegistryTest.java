package dev.pakfs.asset.object.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssetRegistryTest {
    @Test
    void theEnginesRegistryHoldsTheExpectedAssetsTagsAndDependencies() throws IOException {
        AssetRegistry registry;
        try (FixtureBuild build = ObjectFixtures.build("UE5_8/Pak")) {
            registry = AssetRegistry.read(
                    ObjectFixtures.file(build, "CUE4ParseFixtures/AssetRegistry.bin"), "AssetRegistry.bin");
        }

        Set<String> whole = new HashSet<>();
        Set<String> sampled = new HashSet<>();
        for (AssetRegistry.Asset asset : registry.assets()) {
            whole.add(row(asset.packageName(), "asset", asset.name(), asset.className()));
            asset.tags()
                    .forEach(tag -> sampled.add(
                            row(asset.packageName(), "tag", asset.name() + ":" + tag.getKey(), tag.getValue())));
            asset.bundles()
                    .forEach((bundle, paths) -> paths.forEach(path ->
                            sampled.add(row(asset.packageName(), "bundle", asset.name() + ":" + bundle, path))));
        }
        registry.dependencies()
                .forEach((owner, targets) -> targets.forEach(
                        target -> whole.add(owner + "\tdepends\t" + target.packageName() + "\t" + target.flags())));

        Map<Boolean, Set<String>> expected = ObjectFixtures.table("registry.tsv").stream()
                .collect(Collectors.partitioningBy(
                        row -> row[1].equals("asset") || row[1].equals("depends"),
                        Collectors.mapping(row -> String.join("\t", row), Collectors.toSet())));
        assertThat(whole).containsExactlyInAnyOrderElementsOf(expected.get(true));
        assertThat(sampled).containsAll(expected.get(false));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 8, 13, 14, 15, 16, 17, 21, 22, 24})
    void everyVersionIsRead(int version) throws PakfsException {
        AssetRegistry registry = AssetRegistry.read(SampleDataFiles.registry(version), "AssetRegistry.bin");

        AssetRegistry.Asset asset = registry.assets().get(0);
        assertThat(asset.packageName() + " " + asset.name()).isEqualTo("/Game/Map Map_1");
        assertThat(asset.className()).isEqualTo(version < 14 ? "World" : "/Script/Engine.World");
        assertThat(asset.tag("size")).contains("large");
        assertThat(registry.dependencies())
                .isEqualTo(Map.of("/Game/Map", List.of(new AssetRegistry.Dependency("/Game/Rock", 2))));
    }

    @ParameterizedTest
    @CsvSource({"2, false, true", "3, true, false", "4, false, false", "8, true, true", "13, true, false"})
    void aDependencysFlagsMayStandForSeveralReferences(int flags, boolean hard, boolean softInGame) {
        var dependency = new AssetRegistry.Dependency("/Game/A", flags);

        assertThat(List.of(dependency.isHard(), dependency.isSoftInGame())).containsExactly(hard, softInGame);
    }

    @Test
    void anUnknownVersionIsRefused() {
        assertThatThrownBy(() -> AssetRegistry.read(SampleDataFiles.registry(25), "AssetRegistry.bin"))
                .hasMessageContaining("version 25");
    }

    /** Every zero is a reference to the one long name, so each row of 12 or 16 bytes stands for thousands of characters. */
    @ParameterizedTest
    @CsvSource({"5000, 0", "0, 5000"})
    void pathsThatStandForTooMuchTextAreRefused(int tagPaths, int bundlePaths) throws PakfsException {
        assertThat(AssetRegistry.read(registryOfLongPaths(2, 2), "AssetRegistry.bin")
                        .assets())
                .hasSize(1);

        assertThatThrownBy(() -> AssetRegistry.read(registryOfLongPaths(tagPaths, bundlePaths), "AssetRegistry.bin"))
                .hasMessageContaining("more text than the limit");
    }

    private static byte[] registryOfLongPaths(int tagPaths, int bundlePaths) {
        var out = new ByteWriter().bytes(Arrays.copyOf(SampleDataFiles.registry(16), 24));
        new NameBatch(List.of("n".repeat(1000))).write(out);
        // The tag store, whose third array holds paths.
        out.i32(0x12345679)
                .zeros(2 * 4)
                .i32(tagPaths)
                .zeros(9 * 4)
                .zeros(16 * tagPaths)
                .i32(0x87654321);
        // One asset with five names, no tags and one bundle.
        out.i32(1).zeros(5 * 4).i64(0).i32(1).i32(0).i32(bundlePaths).zeros(12 * bundlePaths);
        // No chunks, flags or dependencies.
        return out.zeros(20).toArray();
    }

    private static String row(String packageName, String kind, String name, String value) {
        return String.join("\t", packageName, kind, name, JsonOutput.compact(new Value.Str(value)));
    }
}
