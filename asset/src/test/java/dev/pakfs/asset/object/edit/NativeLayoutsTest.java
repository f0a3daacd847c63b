package dev.pakfs.asset.object.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.vfs.io.ByteWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each native layout that no real file at hand has: it takes exactly its bytes, and its JSON gives them back. */
class NativeLayoutsTest {
    @TempDir
    Path temp;

    /** In the bytes, a number is that many zeros. Name 0 is {@code None}, which also ends a tagged list. */
    @ParameterizedTest
    @CsvSource({
        "UE4_27, Plane, 16",
        "UE5_3, Plane, 32",
        "UE5_3, Sphere, 32",
        "UE5_3, TwoVectors, 48",
        "UE5_3, Matrix, 128",
        "UE5_3, Box2D, 33",
        "UE5_3, Box3f, 25",
        "UE5_3, Matrix44f, 64",
        "UE5_3, Rotator3f, 12",
        "UE5_3, Vector3d, 24",
        "UE4_27, Vector_NetQuantize10, 12",
        "UE5_3, Vector_NetQuantize10, 8",
        "UE5_3, IntVector2, 8",
        "UE5_3, Int64Vector4, 32",
        "UE5_3, UintPoint, 8",
        "UE5_3, NavAgentSelector, 4",
        "UE4_27, SmartName, 8",
        "UE4_27, KeyHandleMap, 0",
        "UE5_3, StringCurveKey, 8",
        "UE5_3, PerPlatformFrameRate, x01000000 8",
        "UE5_3, PerPlatformInt, 12",
        "UE5_3, PerQualityLevelFloat, 12",
        "UE5_2, InstancedStruct, xabababab 9",
        "UE5_3, InstancedStruct, 8",
        "UE5_3, InstancedPropertyBag, x01000000 x01000000 38",
        "UE5_8, InstancedPropertyBag, x01000000 x01000000 51",
        "UE5_3, FontData, x01000000 14",
        "UE5_0, ExpressionInput, 40",
        "UE5_1, ExpressionInput, 44",
        "UE5_2, ExpressionInput, 36",
        "UE5_5, ColorMaterialInput, 44",
        "UE5_6, ColorMaterialInput, 56",
        "UE5_3, Vector2MaterialInput, 48",
        "UE5_2, MaterialOverrideNanite, 28",
        "UE5_3, MaterialOverrideNanite, x01000000 12",
        "UE5_1, NiagaraDataInterfaceGPUParamInfo, 8 x01000000 16",
        "UE5_6, NiagaraDataInterfaceGPUParamInfo, 8 x01000000 26",
        "UE5_3, MovieSceneDoubleChannel, 2 x04000000 x01000000 4 x20000000 x01000000 32 24",
        "UE5_3, MovieSceneTrackFieldData, 38 x01000000 4",
        "UE4_26, MovieSceneSubSequenceTree, 38 x01000000 5",
        "UE5_3, MovieSceneSubSequenceTree, 38 x01000000 13",
        "UE5_5, UniversalObjectLocatorFragment, 8",
        "UE5_6, Spline, 1",
        "UE5_5, MidiEvent, 4 x10"
    })
    void aLayoutTakesItsBytesAndGivesThemBack(EngineVersion engine, String struct, String bytes) throws IOException {
        var value = new ByteWriter();
        Stream.of(bytes.split(" "))
                .forEach(part -> value.bytes(
                        part.startsWith("x")
                                ? SampleObjects.hex(part.substring(1))
                                : new byte[Integer.parseInt(part)]));
        var sample = new SampleObjects("/Game/A", engine, false);
        sample.export(
                "A",
                "/Script/Engine.Thing",
                sample.bytes(sample.tag("Value", "Struct " + struct, value.toArray()), "None"),
                new byte[0]);

        try (var build = new FixtureBuild(sample.addTo(Sample.at(temp, "a.pak")).write())) {
            var decoder = new ObjectDecoder(build.graph(), Mappings.NONE, engine, warning -> {});
            PackageNode node = build.graph().named("/Game/A");
            DecodedPackage decoded = decoder.decode(node);
            var base = new PackageEdit.Base(decoder, node, build.graph(), List.of(), note -> {});

            assertThat(decoded.hasAllProperties())
                    .as("%s", decoded.exports().get(0).warnings())
                    .isTrue();
            assertThat(PackageEdit.of(decoded.json(), "a.json", base, PackageEdit.Encoding.EVERY_EXPORT)
                            .orElseThrow()
                            .exportData())
                    .isEqualTo(sample.uexp());
        }
    }
}
