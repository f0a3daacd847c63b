package dev.pakfs.asset.object;

import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import java.util.Optional;

/** What an export's native data is, by its class. The data of any other class is left undecoded. */
enum ExportKind {
    DATA_TABLE,
    CURVE_TABLE,
    STRING_TABLE,
    ENUM,
    USER_STRUCT,
    SCRIPT_STRUCT,
    FUNCTION,
    CLASS,
    /** Its data does not even begin with a property list. */
    WITHOUT_PROPERTIES,
    OTHER;

    /** Goes by the class's own name or, where the mappings tell them, by those of its ancestors. */
    static ExportKind of(TypeName type, Mappings mappings) {
        if (type.isInPackage()) {
            return OTHER;
        }
        ExportKind kind = ofName(type.name());
        for (Optional<Schema> ancestor = mappings.hasMappings() ? mappings.struct(type) : Optional.empty();
                kind == OTHER && ancestor.isPresent();
                ancestor = ancestor.get().superSchema()) {
            kind = ofName(ancestor.get().name());
        }
        return kind;
    }

    private static ExportKind ofName(String className) {
        return switch (className) {
            case "DataTable", "CompositeDataTable", "MirrorDataTable" -> DATA_TABLE;
            case "CurveTable", "CompositeCurveTable" -> CURVE_TABLE;
            case "StringTable" -> STRING_TABLE;
            case "UserDefinedEnum" -> ENUM;
            case "UserDefinedStruct" -> USER_STRUCT;
            case "ScriptStruct" -> SCRIPT_STRUCT;
            case "Function", "DelegateFunction", "SparseDelegateFunction" -> FUNCTION;
            case "RigVM", "RigHierarchy", "NNEModelData" -> WITHOUT_PROPERTIES;
            default -> className.endsWith("GeneratedClass") ? CLASS : OTHER;
        };
    }
}
