package dev.pakfs.asset.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenDependencies;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The cases of conversion that no engine-written pair has. */
class SampleConversionTest {
    private static final SamplePackage MAP =
            new SamplePackage("/Game/Map", List.of("/Game/Rock.Secret"), List.of("Map", "Part"));

    private final List<String> warnings = new ArrayList<>();

    @Test
    void anImportThatNothingNamesGetsAMarkerAndComesBack() throws PakfsException {
        CookedPackage zen = read(SampleZenHeader.UE5_0.write(MAP, false));
        long[] ids = MAP.importedIds();

        CookedPackage legacy = ZenToLegacy.convert(zen, EngineVersion.UE5_1, build(null, ids), warnings::add);
        LegacyToZen.Converted back = toZen(legacy, EngineVersion.UE5_1, PackageLookup.NONE);

        assertThat(legacy.header().imports())
                .extracting(PackageHeader.Import::name)
                .containsExactly(
                        "/Script/Unresolved_h5b93bca796d1fa6f",
                        "/Unresolved/h" + HexFormat.of().toHexDigits(ids[0]),
                        "Unresolved_h" + HexFormat.of().toHexDigits(CityHash.id("Secret")));
        assertThat(warnings)
                .anyMatch(warning -> warning.contains("Keep those names"))
                .anyMatch(warning -> warning.contains("header grew"));
        assertThat(back.zen().header().imports()).isEqualTo(zen.header().imports());
        assertThat(back.importedIds()).isEqualTo(ids);
    }

    @Test
    void theBasesBundlesAreKeptUntilTheObjectsChange() throws PakfsException {
        var single = (ZenHeader)
                toZen(read(SampleLegacyHeader.UE5_1.write(MAP, false)), EngineVersion.UE5_1, PackageLookup.NONE)
                        .zen()
                        .header();
        List<ExportCommand> commands = List.of(
                new ExportCommand(1, false),
                new ExportCommand(1, true),
                new ExportCommand(0, false),
                new ExportCommand(0, true));
        var graph = new ZenDependencies.Ue5Graph(
                List.of(new ZenDependencies.Bundle(0, 0, 2), new ZenDependencies.Bundle(101, 2, 2)),
                List.of(new ZenDependencies.Arc(0, 1)),
                List.of(List.of()));
        var cut = new ZenHeader(
                single.layout(),
                single.packageName(),
                single.sourceName(),
                single.flags(),
                single.cookedHeaderSize(),
                null,
                single.nameMap(),
                List.of(),
                single.importedHashes(),
                single.imports(),
                single.exports(),
                ZenHeader.Cells.NONE,
                commands,
                graph);
        PackageLookup base = build(CookedPackage.of("base", cut, List.of()), MAP.importedIds());
        CookedPackage legacy = read(SampleLegacyHeader.UE5_1.write(MAP, false));

        CookedPackage same = toZen(legacy, EngineVersion.UE5_1, base).zen();

        assertThat(same.header().write()).isEqualTo(cut.write());
        assertThat(same.exportData().bytes(0, 101)).isEqualTo(legacy.export(1).bytes(0, 101));
        assertThat(warnings).noneMatch(warning -> warning.contains("cycle"));

        var changed = new SamplePackage(MAP.name(), MAP.imports(), List.of("Map", "Other"));
        var header = (ZenHeader) toZen(read(SampleLegacyHeader.UE5_1.write(changed, false)), EngineVersion.UE5_1, base)
                .zen()
                .header();

        assertThat(header.dependencies().bundles()).hasSize(1);
        assertThat(warnings).anyMatch(warning -> warning.contains("cycle of imports"));
    }

    @Test
    void aLocalizedPackageOfUe4HashesItsExportsUnderItsSource() throws PakfsException {
        CookedPackage legacy = read(SampleLegacyHeader.UE4_27.write(SamplePackage.of("/Game/L10N/de/Map"), false));

        CookedPackage zen = LegacyToZen.convert(
                        legacy, "/Game/L10N/de/Map", EngineVersion.UE4_27, PackageLookup.NONE, false, warnings::add)
                .zen();

        assertThat(((ZenHeader) zen.header()).sourceName().text()).isEqualTo("/Game/Map");
        assertThat(zen.header().exportHash(0))
                .isEqualTo(ObjectRef.anyExport(List.of("/Game/Map", "Map")).hash());
        assertThat(ZenToLegacy.convert(zen, EngineVersion.UE4_27, PackageLookup.NONE, warnings::add)
                        .header()
                        .names())
                .doesNotContain("/Game/Map");
    }

    @Test
    void aNameThatAnEditorAppendedWithoutCountingItIsKept() throws PakfsException {
        CookedPackage plain = read(SampleLegacyHeader.UE5_6.write(MAP, false));
        var old = (LegacyHeader) plain.header();
        var names = new NameMapBuilder(old.nameMap());
        int row = names.add("Appended").index();
        LegacyHeader edited = LegacyHeader.cooked(
                old.summary(),
                MAP.name(),
                EngineVersion.UE5_6.rowSizes(old.flags()),
                names.build(),
                old.imports(),
                old.exports(),
                List.of(),
                DataResources.NONE);

        PackageHeader zen = toZen(
                        CookedPackage.of("edited", edited, List.of(plain.exportData())),
                        EngineVersion.UE5_6,
                        PackageLookup.NONE)
                .zen()
                .header();

        assertThat(zen.names().get(row)).isEqualTo("Appended");
    }

    private LegacyToZen.Converted toZen(CookedPackage legacy, EngineVersion engine, PackageLookup base)
            throws PakfsException {
        return LegacyToZen.convert(legacy, MAP.name(), engine, base, false, warnings::add);
    }

    private static CookedPackage read(byte[] file) throws PakfsException {
        return CookedPackage.read(Content.of(file), null, "sample");
    }

    /** A build that lists the map's imports, and whose one native object is none that the map uses. */
    private static PackageLookup build(CookedPackage map, long[] imports) {
        return new PackageLookup() {
            @Override
            public ScriptObjects scriptObjects() throws PakfsException {
                byte[] row = new ByteWriter()
                        .i32(1)
                        .i64(0)
                        .i64(1L << 62)
                        .i64(-1)
                        .i64(-1)
                        .toArray();
                return ScriptObjects.read(
                        new ByteReader(row, problem -> PakfsException.damaged("table", problem)),
                        new NameBatch(List.of("/Script/Other")));
            }

            @Override
            public Optional<CookedPackage> open(long id) {
                return Optional.ofNullable(id == CityHash.id(MAP.name()) ? map : null);
            }

            @Override
            public Optional<long[]> listedImports(long id) {
                return Optional.of(imports).filter(listed -> id == CityHash.id(MAP.name()));
            }
        };
    }
}
