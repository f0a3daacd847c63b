package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.schema.TypeName;
import java.util.List;

/** The native data that follows the properties of tables, user-defined enums and structs, and default objects. */
public final class TableLayouts {
    private static final ValueSerializer NAME = NameSerializer.INSTANCE;
    private static final ValueSerializer STRING = StringSerializer.FSTRING;

    /** The struct of a curve table's rows, by its mode. An empty table has mode 0. */
    private static final List<String> CURVES = List.of("", "SimpleCurve", "RichCurve");

    /** The GUID that an object has if a lazy pointer refers to it. */
    public static final ValueSerializer GUID = GuidSerializer.INSTANCE;

    /** A {@code CurveTable}. */
    public static final ValueSerializer CURVE_TABLE = new LayoutSerializer("", fields -> {
        int count = fields.countOf("rows");
        int mode = (int) fields.integer("mode", IntegerSerializer.U8);
        if (mode >= CURVES.size() || (mode == 0 && count > 0)) {
            throw fields.fail("a curve table with " + count + " rows cannot have the mode " + mode);
        }
        fields.entries("rows", count, new MapSerializer(NAME, new PropertyList(TypeName.named(CURVES.get(mode)))));
    });

    /** A {@code StringTable}. */
    public static final ValueSerializer STRING_TABLE = new LayoutSerializer("", fields -> {
        fields.field("namespace", STRING);
        fields.field("entries", new MapSerializer(STRING, STRING));
        fields.field("metadata", new MapSerializer(STRING, new MapSerializer(NAME, STRING)));
    });

    /** A {@code UserDefinedEnum}. */
    public static final ValueSerializer ENUM = new LayoutSerializer("", fields -> {
        fields.field("names", new MapSerializer(NAME, IntegerSerializer.I64));
        fields.field("cppForm", IntegerSerializer.U8);
        if (fields.since(EngineVersion.UE5_8)) {
            fields.field("underlyingType", IntegerSerializer.U8);
        }
    });

    /** A class default object of UE5 that has sparse class data. */
    public static final ValueSerializer SPARSE_DATA = new LayoutSerializer("", fields -> {
        String struct = fields.text("sparseDataStruct", ReferenceSerializer.TYPE);
        if (!struct.isEmpty()) {
            fields.field("sparseData", new PropertyList(TypeName.ofPath(struct)));
        }
    });

    private TableLayouts() {}

    /** A {@code DataTable}. */
    public static ValueSerializer dataTable(TypeName rowStruct) {
        return new LayoutSerializer(
                "", fields -> fields.field("rows", new MapSerializer(NAME, new PropertyList(rowStruct))));
    }

    /** What follows the fields of a {@code UserDefinedStruct}. */
    public static ValueSerializer structDefaults(TypeName struct) {
        return new LayoutSerializer("", fields -> fields.field("defaults", new PropertyList(struct)));
    }
}
