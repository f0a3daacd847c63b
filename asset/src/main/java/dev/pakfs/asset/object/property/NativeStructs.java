package dev.pakfs.asset.object.property;

import static dev.pakfs.asset.object.property.BoolSerializer.FOUR_BYTES;
import static dev.pakfs.asset.object.property.FloatSerializer.F32;
import static dev.pakfs.asset.object.property.FloatSerializer.F64;
import static dev.pakfs.asset.object.property.FloatSerializer.REAL;
import static dev.pakfs.asset.object.property.IntegerSerializer.I32;
import static dev.pakfs.asset.object.property.IntegerSerializer.I64;
import static dev.pakfs.asset.object.property.IntegerSerializer.U16;
import static dev.pakfs.asset.object.property.IntegerSerializer.U32;
import static dev.pakfs.asset.object.property.IntegerSerializer.U64;
import static dev.pakfs.asset.object.property.IntegerSerializer.U8;
import static dev.pakfs.asset.object.property.ReferenceSerializer.OBJECT;
import static dev.pakfs.asset.object.property.StringSerializer.FSTRING;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.property.LayoutSerializer.Layout;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The engine's structs that serialize themselves, in both kinds of property list. Mappings do not mark them, so they are
 * known by name.
 */
final class NativeStructs {
    private static final ValueSerializer NAME = NameSerializer.INSTANCE;
    private static final ValueSerializer GUID = GuidSerializer.INSTANCE;
    private static final ValueSerializer SOFT_PATH = SoftPathSerializer.INSTANCE;
    private static final ValueSerializer BYTES = ArraySerializer.of(U8);
    private static final Map<String, String> LOCATOR_PAYLOADS = Map.of(
            "actor",
            "DirectPathObjectLocator",
            "subobj",
            "SubObjectLocator",
            "animinst",
            "AnimInstanceLocatorFragment");
    private static final NativeStructs ALL = new NativeStructs();

    private final Map<String, ValueSerializer> byName = new LinkedHashMap<>();
    private final Map<String, ValueSerializer> byFoldedName = new HashMap<>();

    private NativeStructs() {
        addGeometry(REAL, "Vector2D Vector Vector4 Quat Rotator Plane Sphere Box2D Box Matrix");
        addGeometry(F32, "Vector2f Vector3f Vector4f Quat4f Rotator3f Plane4f Sphere3f Box2f Box3f Matrix44f");
        addGeometry(F64, "Vector2d Vector3d Vector4d Quat4d Rotator3d Plane4d Sphere3d Box2d Box3d Matrix44d");
        addIntegerVectors();
        addCore();
        addCurves();
        addPerPlatform();
        addMaterials();
        addNiagara();
        addSequencer();
        addOthers();
        // Mappings may spell a name in any case. Vector2D comes before Vector2d, and is the same where both exist.
        byName.forEach((name, serializer) -> byFoldedName.putIfAbsent(Names.fold(name), serializer));
    }

    /** Null for a struct that is a property list. A user-defined struct is one, whatever it is called. */
    static @Nullable ValueSerializer find(TypeName type) {
        return type.isInPackage() ? null : ALL.byFoldedName.get(Names.fold(type.name()));
    }

    /** {@code names} are those of the ten shapes with this kind of number. */
    private void addGeometry(ValueSerializer number, String names) {
        Iterator<String> name = List.of(names.split(" ", -1)).iterator();
        ValueSerializer vector2 = add(name.next(), f -> f.fields(number, "X", "Y"));
        ValueSerializer vector = add(name.next(), f -> f.fields(number, "X", "Y", "Z"));
        ValueSerializer vector4 = add(name.next(), f -> f.fields(number, "X", "Y", "Z", "W"));
        byName.put(name.next(), vector4);
        add(name.next(), f -> f.fields(number, "Pitch", "Yaw", "Roll"));
        byName.put(name.next(), vector4);
        add(name.next(), f -> {
            f.field("Center", vector);
            f.field("W", number);
        });
        for (ValueSerializer corner : List.of(vector2, vector)) {
            add(name.next(), f -> {
                f.fields(corner, "Min", "Max");
                f.field("IsValid", U8);
            });
        }
        add(name.next(), f -> f.fields(vector4, "XPlane", "YPlane", "ZPlane", "WPlane"));
    }

    private void addIntegerVectors() {
        Map.of("Int", I32, "Int32", I32, "Uint", U32, "Uint32", U32, "Int64", I64, "UInt64", U64)
                .forEach((prefix, number) -> {
                    add(prefix + "Point " + prefix + "Vector2", f -> f.fields(number, "X", "Y"));
                    add(prefix + "Vector", f -> f.fields(number, "X", "Y", "Z"));
                    add(prefix + "Vector4", f -> f.fields(number, "X", "Y", "Z", "W"));
                });
    }

    private void addCore() {
        add("TwoVectors", f -> f.fields(known("Vector"), "v1", "v2"));
        add("DeprecateSlateVector2D", f -> f.fields(F32, "X", "Y"));
        for (String suffix : List.of("", "10", "100", "Normal")) {
            String name = "Vector_NetQuantize" + suffix;
            byName.put(name, new VersionedSerializer(known("Vector"), EngineVersion.UE5_0, list(name)));
        }
        add("Color", f -> f.fields(U8, "B", "G", "R", "A"));
        add("LinearColor", f -> f.fields(F32, "R", "G", "B", "A"));
        add("DateTime Timespan", f -> f.field("Ticks", I64));
        add("FrameNumber", f -> f.field("Value", I32));
        byName.put("Guid", GUID);
        byName.put("SoftObjectPath", SOFT_PATH);
        byName.put("SoftClassPath", SOFT_PATH);
        byName.put("GameplayTagContainer", ArraySerializer.of(NAME));
        byName.put("InstancedStruct", InstancedStructSerializer.INSTANCE);
        add("InstancedPropertyBag RigVMPropertyBag", f -> {
            if (f.isPresent("Properties")) {
                f.field("Properties", array(NativeStructs::bagProperty));
                f.field("Data", BytesSerializer.items(1));
            }
        });
    }

    private static void bagProperty(Fields f) throws PakfsException {
        f.field("ValueTypeObject", OBJECT);
        f.field("ID", GUID);
        f.field("Name", NAME);
        f.field("ValueType", U8);
        f.field("ContainerTypes", new BytesSerializer(U8, 1));
        if (f.isPresent("MetaData")) {
            f.field("MetaData", new MapSerializer(NAME, FSTRING));
            f.field("MetaClass", OBJECT);
        }
        if (f.since(EngineVersion.UE5_8)) {
            f.field("Rest", BytesSerializer.fixed(13));
        }
    }

    private void addCurves() {
        add("SmartName", f -> f.field("DisplayName", NAME));
        add("KeyHandleMap", f -> {});
        add("RichCurveKey", f -> {
            f.fields(U8, "InterpMode", "TangentMode", "TangentWeightMode");
            f.fields(
                    F32, "Time", "Value", "ArriveTangent", "ArriveTangentWeight", "LeaveTangent", "LeaveTangentWeight");
        });
        Map.of("SimpleCurveKey", F32, "NameCurveKey", NAME, "StringCurveKey", FSTRING)
                .forEach((name, value) -> add(name, f -> {
                    f.field("Time", F32);
                    f.field("Value", value);
                }));
    }

    private void addPerPlatform() {
        ValueSerializer frameRate = new LayoutSerializer("FrameRate", f -> f.fields(I32, "Numerator", "Denominator"));
        Map.of("Int", I32, "Float", F32, "Bool", FOUR_BYTES, "FrameRate", frameRate)
                .forEach((suffix, value) -> add("PerPlatform" + suffix, f -> {
                    boolean cooked = f.flag("bCooked");
                    f.field("Default", value);
                    if (!cooked) {
                        f.field("PerPlatform", new MapSerializer(NAME, value));
                    }
                }));
        Map.<String, ValueSerializer>of("Int", I32, "Float", F32)
                .forEach((suffix, value) -> add("PerQualityLevel" + suffix, f -> {
                    f.flag("bCooked");
                    f.field("Default", value);
                    f.field("PerQuality", new MapSerializer(I32, value));
                }));
    }

    private void addMaterials() {
        add("ExpressionInput MaterialAttributesInput", NativeStructs::expressionInput);
        ValueSerializer color = new VersionedSerializer(known("Color"), EngineVersion.UE5_6, known("LinearColor"));
        Map.of("Color", color, "Scalar", F32, "Vector", known("Vector3f"), "Vector2", known("Vector2f"))
                .forEach((prefix, constant) -> add(prefix + "MaterialInput", f -> {
                    expressionInput(f);
                    f.flag("UseConstant");
                    f.field("Constant", constant);
                }));
        add("MaterialOverrideNanite", f -> {
            if (!f.since(EngineVersion.UE5_3)) {
                f.field("OverrideMaterialRef", SOFT_PATH);
                f.flag("bEnableOverride");
                f.field("OverrideMaterial", OBJECT);
                return;
            } else if (f.isPresent("OverrideMaterial")) {
                f.field("OverrideMaterial", OBJECT);
            }
            f.field("Properties", list("MaterialOverrideNanite"));
        });
    }

    private static void expressionInput(Fields f) throws PakfsException {
        if (f.since(EngineVersion.UE5_1)) {
            f.field("Expression", OBJECT);
        }
        f.field("OutputIndex", I32);
        f.field("InputName", NAME);
        f.fields(I32, "Mask", "MaskR", "MaskG", "MaskB", "MaskA");
        if (!f.since(EngineVersion.UE5_2)) {
            f.field("ExpressionName", NAME);
        }
    }

    private void addNiagara() {
        add("NiagaraVariableBase", NativeStructs::niagaraVariable);
        add("NiagaraVariable", f -> {
            niagaraVariable(f);
            f.field("VarData", BYTES);
        });
        add("NiagaraVariableWithOffset", f -> {
            niagaraVariable(f);
            f.field("Offset", I32);
        });
        add("NiagaraDataInterfaceGPUParamInfo", f -> {
            f.fields(FSTRING, "DataInterfaceHLSLSymbol", "DIClassName");
            f.field("GeneratedFunctions", array(NativeStructs::niagaraFunction));
        });
    }

    private static void niagaraVariable(Fields f) throws PakfsException {
        f.field("Name", NAME);
        f.field("TypeDef", list("NiagaraTypeDefinition"));
    }

    private static void niagaraFunction(Fields f) throws PakfsException {
        f.field("DefinitionName", NAME);
        f.field("InstanceName", FSTRING);
        f.field("Specifiers", new MapSerializer(NAME, NAME));
        if (f.since(EngineVersion.UE5_2)) {
            f.fields(new MapSerializer(NAME, OBJECT), "VariadicInputs", "VariadicOutputs");
        }
        if (f.since(EngineVersion.UE5_6)) {
            f.field("MiscUsageBitMask", U16);
        }
    }

    private void addSequencer() {
        add("MovieSceneSequenceID MovieSceneTrackIdentifier", f -> f.field("Value", U32));
        add("MovieSceneSegmentIdentifier", f -> f.field("IdentifierIndex", I32));
        add("MovieSceneEvaluationKey", f -> f.fields(U32, "SequenceID", "TrackIdentifier", "SectionIndex"));
        add("MovieSceneFrameRange", f -> {
            for (String bound : List.of("Lower", "Upper")) {
                f.field(bound + "Type", U8);
                f.field(bound, I32);
            }
        });
        byName.put("MovieSceneFloatChannel", new ChannelSerializer(F32));
        byName.put("MovieSceneDoubleChannel", new ChannelSerializer(F64));
        add("MovieSceneEvalTemplatePtr MovieSceneTrackImplementationPtr MovieSceneSequenceInstanceDataPtr", f -> {
            String type = f.text("Type", FSTRING);
            if (!type.isEmpty()) {
                f.field("Value", new PropertyList(TypeName.ofPath(type)));
            }
        });
        add("MovieSceneEvaluationFieldEntityTree", f -> evaluationTree(f, BytesSerializer.items(8)));
        add("MovieSceneTrackFieldData", f -> evaluationTree(f, BytesSerializer.items(4)));
        add(
                "MovieSceneSubSequenceTree",
                f -> evaluationTree(f, array(entry -> {
                    entry.field("SequenceID", U32);
                    entry.field("Flags", U8);
                    if (entry.since(EngineVersion.UE4_27) && !entry.since(EngineVersion.UE5_5)) {
                        entry.field("RootToSequenceWarpCounter", list("MovieSceneWarpCounter"));
                    }
                })));
        add("MovieSceneEventParameters", f -> {
            f.field("StructType", SOFT_PATH);
            f.field("StructBytes", BytesSerializer.items(1));
        });
        add("MovieSceneTimeWarpVariant", f -> {
            f.expect(I32, 1);
            f.field("PlayRate", F64);
        });
        byName.put("LevelSequenceObjectReferenceMap", array(f -> {
            f.fields(GUID, "BindingId", "ObjectId");
            f.field("ObjectPath", FSTRING);
        }));
    }

    private static void evaluationTree(Fields f, ValueSerializer items) throws PakfsException {
        f.field("RootNode", BytesSerializer.fixed(26));
        f.field("ChildEntries", BytesSerializer.items(12));
        f.field("ChildNodes", BytesSerializer.items(26));
        f.field("DataEntries", BytesSerializer.items(12));
        f.field("Data", items);
    }

    private void addOthers() {
        add("NavAgentSelector", f -> f.field("PackedBits", U32));
        add("FontData", f -> {
            f.expect(I32, 1);
            if (f.text("LocalFontFaceAsset", OBJECT).isEmpty()) {
                f.field("FontFilename", FSTRING);
                f.fields(U8, "Hinting", "LoadingPolicy");
            }
            f.field("SubFaceIndex", I32);
        });
        add("FontCharacter", f -> {
            f.fields(I32, "StartU", "StartV", "USize", "VSize");
            f.field("TextureIndex", U8);
            f.field("VerticalOffset", I32);
        });
        add("SkeletalMeshSamplingLODBuiltData", f -> {
            f.field("Prob", ArraySerializer.of(F32));
            f.field("Alias", ArraySerializer.of(I32));
            f.field("TotalWeight", F32);
        });
        add("UniversalObjectLocatorFragment", f -> {
            String type = f.text("FragmentType", NAME);
            String payload = LOCATOR_PAYLOADS.get(Names.fold(type));
            if (payload != null) {
                f.field("Payload", list(payload));
            } else if (!type.equals(NameSerializer.NONE)) {
                throw f.fail("pakfs cannot read a locator of the type " + type);
            }
        });
        add("Spline", f -> f.expect(U8, 0));
        add("MidiEvent", f -> {
            f.field("Tick", I32);
            long type = f.integer("Type", U8);
            f.field("Message", BytesSerializer.fixed(type == 16 ? 0 : type == 4 ? 2 : 3));
        });
    }

    /** {@code names} are separated by spaces, and share the layout. */
    private ValueSerializer add(String names, Layout layout) {
        var serializer = new LayoutSerializer(names, layout);
        for (String name : names.split(" ", -1)) {
            byName.put(name, serializer);
        }
        return serializer;
    }

    private ValueSerializer known(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    private static ValueSerializer list(String struct) {
        return new PropertyList(TypeName.named(struct));
    }

    private static ValueSerializer array(Layout element) {
        return ArraySerializer.of(new LayoutSerializer("", element));
    }
}
