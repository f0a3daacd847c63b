package dev.pakfs.asset.object.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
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

    private static String row(String packageName, String kind, String name, String value) {
        return String.join("\t", packageName, kind, name, JsonOutput.compact(new Value.Str(value)));
    }
}
