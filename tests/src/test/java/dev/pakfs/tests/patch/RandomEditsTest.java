package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.media.MediaFile;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Random edits of the packages that the engine cooked become a mod, which gives exactly those values and the same pictures. */
class RandomEditsTest extends PackTestBase {
    private static final String TEXTURE = "/Game/Fixtures/Textures/T_BC6H.T_BC6H";

    @ParameterizedTest
    @CsvSource({"IoStore/Tagged, 1", "IoStore/Unversioned, 2", "LegacyPak/Tagged, 3", "LegacyPak/Unversioned, 4"})
    void editsOfTheEnginesBuildsReadBack(String build, int seed) throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        Path base = Files.createDirectory(at("base"));
        for (Path folder :
                List.of(fixtures.resolve("UE5_8/" + build), fixtures.resolve("UE5_8/" + build + "/Uncompressed"))) {
            for (String name : names(folder).stream()
                    .filter(name -> name.matches(".*\\.(utoc|ucas|pak)"))
                    .toList()) {
                Files.copy(folder.resolve(name), base.resolve(name));
            }
        }

        editAndReadBack(
                base, fixtures.resolve("objects/UE5_8/Mappings/CUE4ParseFixtures-Uncompressed.usmap"), TEXTURE, seed);
    }

    @ParameterizedTest
    @MethodSource("olderEngines")
    void editsOfOlderPackagesReadBack(String engine) throws IOException {
        Path folder = Needs.shared().resolve("fixtures/objects/legacy/" + engine);
        Sample pak = SampleWeapons.mesh(
                        EngineVersion.named(engine.substring(0, engine.startsWith("4") ? 4 : 3))
                                .orElseThrow(),
                        false,
                        "Rifle")
                .addTo(Sample.at(Files.createDirectory(at("base")), "Game.pak"));
        for (String name : names(folder).stream()
                .filter(name -> name.matches(".*\\.(uasset|umap|uexp)"))
                .toList()) {
            pak.file(pathOf(folder, name), Files.readAllBytes(folder.resolve(name)));
        }
        Path mappings = Files.exists(folder.resolve("mappings.usmap"))
                ? folder.resolve("mappings.usmap")
                : Files.write(at("other.usmap"), SampleWeapons.mappings(4));

        editAndReadBack(pak.write().getParent(), mappings, "/Game/Weapons/SM_Rifle.SM_Rifle", engine.hashCode());
    }

    static List<String> olderEngines() {
        return Needs.all()
                ? List.of("4.26", "4.27", "5.1", "5.1-enums", "5.3", "5.4", "5.4-blueprint", "5.5")
                : List.of("4.26", "5.1", "5.4");
    }

    private void editAndReadBack(Path base, Path usmap, String target, int firstSeed) throws IOException {
        Mappings mappings = Mappings.read(usmap);
        for (int round = 0; round < (Needs.all() ? 6 : 1); round++) {
            var editor = new RandomValueEdits(firstSeed + 1000L * round, target);
            Map<String, byte[]> edits = new TreeMap<>();
            Map<String, String> wanted = contents(List.of(base), mappings, (path, decoded) -> {
                DecodedPackage edited = editor.edit(decoded);
                edits.put(path + ".json", JsonOutput.document(edited.toValue()));
                return edited;
            });
            Path mod = at("mod" + round);

            run("patch", base, folder("edits" + round, edits), "--partial", "--mappings", usmap, "-o", mod)
                    .succeeded();

            assertThat(editor.count()).isPositive();
            Map<String, String> found = contents(List.of(base, mod), mappings, (path, decoded) -> decoded);
            assertThat(found.keySet()).isEqualTo(wanted.keySet());
            wanted.forEach((name, value) -> assertThat(found.get(name)).as(name).isEqualTo(value));
            if (round == 0) {
                judge(mod, "00".repeat(32), 0);
            }
        }
    }

    /** Every value of a build, and the hash of each picture and sound. */
    private static Map<String, String> contents(
            List<Path> sources, Mappings mappings, BiFunction<String, DecodedPackage, DecodedPackage> change)
            throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Build build = Build.openReadable(
                sources.stream().map(Source::of).toList(), BuildOptions.of(KeyRing.EMPTY, warning -> {}))) {
            PackageGraph graph = build.packages();
            var decoder = new ObjectDecoder(graph, mappings, null, warning -> {});
            for (PackageNode node : graph.all().stream()
                    .sorted(Comparator.comparing(graph::name))
                    .toList()) {
                String path = graph.tree().path(graph.headerFile(node));
                for (DecodedExport export :
                        change.apply(path, decoder.decode(node)).exports()) {
                    contents.put(
                            path + " " + export.index(),
                            JsonOutput.compact(
                                            export.toValue().get("properties").orElseThrow())
                                    + JsonOutput.compact(export.tail()));
                }
                try (CookedPackage cooked = graph.open(node)) {
                    for (MediaFile file : PackageMedia.find(graph, node, cooked).stream()
                            .flatMap(media -> media.files().stream())
                            .toList()) {
                        contents.put(
                                path + file.suffix(),
                                HexFormat.of()
                                        .formatHex(Sha1.of(file.generator().bytes())));
                    }
                }
            }
        }
        return contents;
    }

    /** Where a game keeps a file, by the name in its package's header. */
    private static String pathOf(Path folder, String file) throws IOException {
        String stem = file.substring(0, file.indexOf('.'));
        Path header = folder.resolve(stem + (Files.exists(folder.resolve(stem + ".umap")) ? ".umap" : ".uasset"));
        String name =
                PackageHeader.read(Content.of(Files.readAllBytes(header)), file).name();
        return (name.isEmpty()
                        ? "G/Content/" + stem
                        : name.replaceFirst("^/Game/", "G/Content/").replaceFirst("^/Engine/", "Engine/Content/"))
                + file.substring(stem.length());
    }
}
