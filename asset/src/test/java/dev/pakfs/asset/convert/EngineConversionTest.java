package dev.pakfs.asset.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conversion against packages that the engine wrote. */
class EngineConversionTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void eachHalfOfEveryPairGivesTheOther() throws IOException {
        Path fixtures = FixtureBuild.fixtures();
        List<String> lines = Files.readAllLines(fixtures.resolve("conversion/pairs.tsv"));
        List<String> columns = List.of(lines.get(0).split("\t", -1));
        for (String line : lines.subList(1, lines.size())) {
            Function<String, String> pair = column -> line.split("\t", -1)[columns.indexOf(column)];
            EngineVersion engine = EngineVersion.named(pair.apply("engine")).orElseThrow();
            String name = pair.apply("package");
            try (var zenBuild = new FixtureBuild(
                            fixtures.resolve(pair.apply("scripts")), fixtures.resolve(pair.apply("zen")));
                    var legacyBuild = new FixtureBuild(fixtures.resolve(pair.apply("legacy")));
                    CookedPackage zen = zenBuild.graph().open(zenBuild.graph().named(name));
                    CookedPackage legacy =
                            legacyBuild.graph().open(legacyBuild.graph().named(name))) {
                LegacyToZen.Converted packed = toZen(legacy, name, engine, PackageLookup.NONE);
                CookedPackage unpacked =
                        ZenToLegacy.convert(zen, engine, PackageLookup.of(zenBuild.graph()), warnings::add);

                assertThat(bytes(packed.zen().whole())).as(name).isEqualTo(bytes(zen.whole()));
                assertThat(Arrays.stream(packed.importedIds())
                                .mapToObj(HexFormat.of()::toHexDigits)
                                .collect(Collectors.joining(",")))
                        .isEqualTo(pair.apply("imported_ids").replace("-", ""));
                assertThat(bytes(unpacked.exportData())).as(name).isEqualTo(bytes(legacy.exportData()));
                assertSameTables(reread(unpacked), legacy, pair);
                assertThat(bytes(toZen(reread(unpacked), name, engine, PackageLookup.NONE)
                                .zen()
                                .whole()))
                        .as(name)
                        .isEqualTo(bytes(zen.whole()));
            }
        }
        assertThat(lines).hasSizeGreaterThan(18);
    }

    @ParameterizedTest
    @CsvSource({"UE5_8, Tagged, 5.8", "UE5_8, Unversioned, 5.8", "UE5_8, Tagged, 5.7", "UE6_0, Tagged, 6.0"})
    void everyPackageOfABuildGoesToLegacyAndBackUnchanged(String folder, String mode, String writeAs)
            throws IOException {
        Path store = FixtureBuild.fixtures().resolve(folder + "/IoStore/" + mode);
        try (var build = new FixtureBuild(
                store.resolve("global.utoc"),
                FixtureBuild.filesIn(store.resolve("Uncompressed"), ".*utoc").get(0))) {
            PackageGraph graph = build.graph();
            for (PackageNode node : graph.all()) {
                try (CookedPackage zen = graph.open(node)) {
                    EngineVersion engine = EngineGuess.of(graph, node, (ZenHeader) zen.header())
                            .engine();
                    CookedPackage legacy = ZenToLegacy.convert(
                            zen, EngineVersion.named(writeAs).orElseThrow(), PackageLookup.of(graph), warnings::add);
                    LegacyToZen.Converted back = toZen(reread(legacy), "", engine, PackageLookup.of(graph));

                    assertThat(engine.name()).isEqualTo(folder);
                    byte[] chunk = bytes(back.zen().whole());
                    if (!writeAs.equals(engine.toString())) {
                        // Another release's header may outgrow the cooked header's size, which the summary has at byte
                        // 20.
                        System.arraycopy(bytes(zen.headerData()), 20, chunk, 20, 4);
                    }
                    assertThat(chunk).as(graph.name(node)).isEqualTo(bytes(zen.whole()));
                    assertThat(back.importedIds())
                            .isEqualTo(graph.listedImports(node.id()).orElseThrow());
                }
            }
            assertThat(graph.all()).hasSizeGreaterThan(90);
            assertThat(warnings).allMatch(warning -> warning.contains("lacks the names"));
        }
    }

    @Test
    void everyLooseLegacyFixtureGoesToZenAndBackWithItsExportsAndImports() throws IOException {
        Path folder = FixtureBuild.fixtures().resolve("objects/legacy");
        try (var scripts = new FixtureBuild(FixtureBuild.fixtures().resolve("UE5_8/IoStore/Tagged/global.utoc"))) {
            for (Path file : FixtureBuild.filesIn(folder, ".*\\.(uasset|umap)")) {
                Path uexp = Path.of(file.toString().replaceFirst("\\.\\w+$", ".uexp"));
                CookedPackage legacy = CookedPackage.read(
                        Content.of(Files.readAllBytes(file)), Content.of(Files.readAllBytes(uexp)), file.toString());
                EngineVersion engine = legacy.header().possibleEngines().get(0);
                LegacyToZen.Converted zen = toZen(legacy, "/Game/A", engine, PackageLookup.NONE);
                PackageLookup listing = new PackageLookup() {
                    @Override
                    public ScriptObjects scriptObjects() throws PakfsException {
                        return scripts.graph().scriptObjects();
                    }

                    @Override
                    public Optional<long[]> listedImports(long id) {
                        return Optional.of(zen.importedIds());
                    }
                };

                CookedPackage back = reread(ZenToLegacy.convert(
                        CookedPackage.read(zen.zen().whole(), null, ""), engine, listing, warnings::add));

                LegacyToZen.Converted again = toZen(back, "/Game/A", engine, PackageLookup.NONE);
                var first = (ZenHeader) zen.zen().header();
                var second = (ZenHeader) again.zen().header();
                assertThat(bytes(back.exportData())).as(file.toString()).isEqualTo(bytes(legacy.exportData()));
                assertThat(second.imports()).as(file.toString()).isEqualTo(first.imports());
                assertThat(second.commands()).as(file.toString()).isEqualTo(first.commands());
                assertThat(second.dependencies())
                        .as(file.toString())
                        .usingRecursiveComparison()
                        .isEqualTo(first.dependencies());
                assertThat(again.importedIds()).as(file.toString()).containsExactlyInAnyOrder(zen.importedIds());
            }
        }
    }

    private static void assertSameTables(CookedPackage ours, CookedPackage engines, Function<String, String> pair)
            throws PakfsException {
        var actual = (LegacyHeader) ours.header();
        var expected = (LegacyHeader) engines.header();
        String name = pair.apply("package");
        assertThat(ours.headerSize()).as(name).isEqualTo(engines.headerSize());
        assertThat(actual.trailer()).as(name).hasSize(Integer.parseInt(pair.apply("padding")));
        assertThat(actual.bulkData()).as(name).isEqualTo(expected.bulkData());
        assertThat(actual.imports().stream()
                        .map(row -> actual.chain(row.target()))
                        .toList())
                .as(name)
                .isEqualTo(expected.imports().stream()
                        .map(row -> expected.chain(row.target()))
                        .toList());
        Function<LegacyExport, List<Object>> row = export -> List.of(
                export.name(),
                export.type(),
                export.parent(),
                export.template(),
                export.outer(),
                export.flags(),
                export.size(),
                export.offset());
        assertThat(actual.exports().stream().map(row).toList())
                .as(name)
                .isEqualTo(expected.exports().stream().map(row).toList());
        assertThat(IntStream.range(0, actual.imports().size())
                        .filter(i -> !actual.imports()
                                .get(i)
                                .classPath()
                                .equals(expected.imports().get(i).classPath())))
                .as(name)
                .hasSizeLessThanOrEqualTo(Integer.parseInt(pair.apply("other_classes")));
        List<ExportDependencies> lists = ExportDependencies.of(ours);
        List<ExportDependencies> trueLists = ExportDependencies.of(engines);
        assertThat(IntStream.range(0, lists.size())
                        .filter(i -> Stream.of(ExportDependencies.Kind.values())
                                .anyMatch(kind -> !lists.get(i)
                                        .list(kind)
                                        .equals(trueLists.get(i).list(kind)))))
                .as(name)
                .hasSizeLessThanOrEqualTo(Integer.parseInt(pair.apply("other_lists")));
    }

    private LegacyToZen.Converted toZen(CookedPackage legacy, String name, EngineVersion engine, PackageLookup base)
            throws PakfsException {
        return LegacyToZen.convert(legacy, name, engine, base, false, warnings::add);
    }

    private static CookedPackage reread(CookedPackage legacy) throws PakfsException {
        return CookedPackage.read(legacy.headerData(), legacy.exportData(), legacy.subject());
    }

    private static byte[] bytes(Content content) throws PakfsException {
        return content.bytes(0, (int) content.size());
    }
}
