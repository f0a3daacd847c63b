package dev.pakfs.asset.object.value;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The engine's property classes, such as {@code IntProperty}, without their parameters. */
public enum PropertyKind {
    BOOL("Bool"),
    BYTE("Byte"),
    INT8("Int8"),
    INT16("Int16"),
    INT("Int"),
    INT64("Int64"),
    UINT16("UInt16"),
    UINT32("UInt32"),
    UINT64("UInt64"),
    FLOAT("Float"),
    DOUBLE("Double"),
    NAME("Name"),
    STR("Str"),
    UTF8_STR("Utf8Str", "VerseString"),
    ANSI_STR("AnsiStr"),
    TEXT("Text"),
    ENUM("Enum"),
    OBJECT("Object", "Class", "ObjectPtr", "ClassPtr"),
    WEAK_OBJECT("WeakObject"),
    INTERFACE("Interface"),
    LAZY_OBJECT("LazyObject"),
    SOFT_OBJECT("SoftObject", "SoftClass", "AssetObject"),
    DELEGATE("Delegate"),
    MULTICAST_DELEGATE("MulticastDelegate", "MulticastInlineDelegate", "MulticastSparseDelegate"),
    FIELD_PATH("FieldPath"),
    STRUCT("Struct"),
    ARRAY("Array"),
    SET("Set"),
    MAP("Map"),
    OPTIONAL("Optional"),
    /** Not a property class: a struct that is stored as a property list, even if a native struct has its name. */
    STRUCT_AS_LIST("Struct"),
    /** Not a property class: the value of a {@code Guid} struct. */
    GUID("Guid"),
    /** Not a property class: the value of an empty {@code InstancedStruct}. */
    INSTANCED_STRUCT("InstancedStruct"),
    /** A property class that pakfs cannot read. */
    UNKNOWN("Unknown");

    private static final String SUFFIX = "Property";
    private static final Map<String, PropertyKind> BY_CLASS_NAME = byClassName();

    private final String label;
    private final String otherLabels;

    PropertyKind(String label, String... otherLabels) {
        this.label = label;
        this.otherLabels = String.join(" ", otherLabels);
    }

    /** The kind of a property class, by its name as a tag or a Blueprint's field gives it. */
    public static PropertyKind ofClass(String className) {
        PropertyKind kind = BY_CLASS_NAME.get(className);
        return kind != null ? kind : BY_CLASS_NAME.getOrDefault(className.toLowerCase(Locale.ROOT), UNKNOWN);
    }

    /** Such as {@code Int}. */
    public String label() {
        return label;
    }

    /** Such as {@code IntProperty}. */
    public String className() {
        return label + SUFFIX;
    }

    private static Map<String, PropertyKind> byClassName() {
        Map<String, PropertyKind> kinds = new HashMap<>();
        for (PropertyKind kind : EnumSet.range(BOOL, OPTIONAL)) {
            for (String label : (kind.label + " " + kind.otherLabels).strip().split(" ", -1)) {
                kinds.put(label + SUFFIX, kind);
                kinds.put((label + SUFFIX).toLowerCase(Locale.ROOT), kind);
            }
        }
        return kinds;
    }
}
