package dev.pakfs.asset.object;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.property.MemberList;
import dev.pakfs.asset.object.property.PropertyList;
import dev.pakfs.asset.object.property.TableLayouts;
import dev.pakfs.asset.object.property.ValueReader;
import dev.pakfs.asset.object.property.ValueSerializer;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt to decode one export, as of one engine version: its properties, and the native data that pakfs knows. */
final class ExportReader {
    private static final int FUNCTION_IS_REPLICATED = 0x40;

    private final LinkedPackage linked;
    private final int index;
    private final PackageHeader.Export row;
    private final TypeName type;
    private final boolean definitionOnly;
    private final ValueReader in;

    private final MemberList properties = new MemberList();
    private final List<Member> described = new ArrayList<>();
    private Value.Struct allProperties = Value.Struct.EMPTY;
    private Value.Struct tail = Value.Struct.EMPTY;
    private @Nullable StructDefinition definition;
    private @Nullable ValueSerializer tailSerializer;
    private @Nullable PakfsException failure;
    private int propertiesStart;
    private int propertiesEnd;
    private int tailStart;

    /**
     * Reads at once.
     *
     * @param bytes the export, or a first part of it
     * @param definitionOnly whether it is read for the schema that it defines. That needs no schema of any package.
     */
    ExportReader(LinkedPackage linked, int index, byte[] bytes, EngineVersion engine, boolean definitionOnly) {
        this.linked = linked;
        this.index = index;
        this.row = linked.cooked().header().exports().get(index);
        this.type = TypeName.ofPath(linked.path(row.type()));
        this.definitionOnly = definitionOnly;
        this.in =
                new ValueReader(bytes, linked, definitionOnly ? linked.schemas().mappings() : linked.schemas(), engine);
        try {
            read();
        } catch (PakfsException e) {
            failure = e;
        }
    }

    @Nullable
    PakfsException failure() {
        return failure;
    }

    ValueReader values() {
        return in;
    }

    /** Whether all that it read was decoded with nothing guessed. */
    boolean isClean() {
        return failure == null && in.warnings().isEmpty();
    }

    long bytesLeft() {
        return row.size() - in.bytes().position();
    }

    /** The values that it read, as text to compare with another attempt's. */
    String fingerprint() {
        return JsonOutput.compact(allProperties) + JsonOutput.compact(tail) + definition;
    }

    DecodedExport result(List<EngineVersion> engines, @Nullable String error, List<String> doubts) {
        List<String> warnings = new ArrayList<>(in.warnings());
        warnings.addAll(doubts);
        long undecoded = failure != null ? 0 : bytesLeft() + (definition == null ? 0 : definition.bytecodeSize());
        if (failure == null && tailSerializer != null && bytesLeft() > 0 && linked.hasUnversionedProperties()) {
            warnings.add("Its data should have ended " + bytesLeft()
                    + " bytes later. Check that the mappings are of this build.");
        }
        List<Member> shownTail = new ArrayList<>(described);
        shownTail.addAll(tail.members());
        var layout = new DecodedExport.Layout(
                propertiesStart,
                propertiesEnd,
                tailStart,
                in.bytes().position(),
                tailSerializer,
                tail,
                definition,
                engines);
        return new DecodedExport(
                index,
                row.name(),
                linked.path(ObjectRef.export(index)),
                type.path(),
                linked.path(row.outer()),
                propertiesEnd > 0 ? allProperties : new Value.Struct(type.name(), properties.members()),
                new Value.Struct("", shownTail),
                undecoded,
                error,
                warnings,
                layout);
    }

    private void read() throws PakfsException {
        boolean isDefaultObject = (row.flags() & PackageHeader.Export.CLASS_DEFAULT_OBJECT) != 0;
        ExportKind kind = isDefaultObject
                ? ExportKind.OTHER
                : ExportKind.of(type, linked.schemas().mappings());
        if (kind == ExportKind.WITHOUT_PROPERTIES) {
            throw in.fail(
                    type.name() + " stores its data in its own way, with no property list", "pakfs cannot show it");
        }
        PropertyList.skipControlBytes(in);
        propertiesStart = in.bytes().position();
        allProperties = new PropertyList(type).readInto(in, properties);
        propertiesEnd = in.bytes().position();
        if (isDefaultObject) {
            tailSerializer = hasSparseData() ? TableLayouts.SPARSE_DATA : null;
        } else {
            if (in.bytes().bool32()) {
                described.add(new Member("guid", TableLayouts.GUID.read(in)));
            }
            tailSerializer = readUpToEditableData(kind);
        }
        tailStart = in.bytes().position();
        if (tailSerializer != null) {
            tail = (Value.Struct) tailSerializer.read(in);
        }
    }

    /** Passes over a null reference to the sparse data's struct, and stays before any other. */
    private boolean hasSparseData() throws PakfsException {
        if (bytesLeft() < 4 || !in.since(EngineVersion.UE5_0) || in.bytes().i32() == 0) {
            return false;
        }
        in.bytes().seek(propertiesEnd);
        return true;
    }

    /** Reads the native data that can only be shown, and returns the serializer of what follows it, if anything does. */
    private @Nullable ValueSerializer readUpToEditableData(ExportKind kind) throws PakfsException {
        switch (kind) {
            case DATA_TABLE -> {
                return TableLayouts.dataTable(
                        allProperties.get("RowStruct").orElse(null) instanceof Value.Reference struct
                                ? TypeName.ofPath(struct.path())
                                : TypeName.NONE);
            }
            case CURVE_TABLE -> {
                return TableLayouts.CURVE_TABLE;
            }
            case STRING_TABLE -> {
                return TableLayouts.STRING_TABLE;
            }
            case ENUM -> {
                return TableLayouts.ENUM;
            }
            case USER_STRUCT, SCRIPT_STRUCT -> {
                readDefinition();
                in.bytes().skip(4);
                return kind == ExportKind.SCRIPT_STRUCT || definitionOnly
                        ? null
                        : TableLayouts.structDefaults(TypeName.ofPath(linked.path(ObjectRef.export(index))));
            }
            case FUNCTION -> {
                readDefinition();
                in.bytes().skip(((in.bytes().i32() & FUNCTION_IS_REPLICATED) == 0 ? 0 : 2) + 4 + 4);
            }
            case CLASS -> {
                readDefinition();
                readClass();
            }
            default -> {}
        }
        return null;
    }

    private void readDefinition() throws PakfsException {
        definition = StructDefinition.read(in);
        described.addAll(definition.describe());
    }

    private void readClass() throws PakfsException {
        ByteReader bytes = in.bytes();
        // The functions by name, the class's flags, the class that it must be within, its config file and its
        // Blueprint.
        bytes.skip(12L * bytes.count(12) + 4 + 4 + 8 + 4);
        List<Value> interfaces = new ArrayList<>();
        for (int count = bytes.count(12); count > 0; count--) {
            interfaces.add(in.reference());
            bytes.skip(4 + 4);
        }
        if (!interfaces.isEmpty()) {
            described.add(new Member("interfaces", new Value.Elements(PropertyKind.ARRAY, interfaces)));
        }
        bytes.bool32();
        in.name();
        bytes.bool32();
        described.add(new Member("defaultObject", in.reference()));
        // UE5 ends with editor tags, which are empty in a cook.
        if (bytesLeft() >= 4 && in.since(EngineVersion.UE5_0) && bytes.i32() != 0) {
            bytes.seek(bytes.position() - 4);
        }
    }
}
