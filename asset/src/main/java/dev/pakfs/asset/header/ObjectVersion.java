package dev.pakfs.asset.header;

/** The engine's object versions that changed a package's header. UE4's are below 1000, and UE5's from 1000 up. */
public enum ObjectVersion {
    SOFT_PACKAGE_REFERENCES(384),
    GATHERABLE_TEXT(459),
    NAME_HASHES(504),
    PRELOAD_DEPENDENCIES(507),
    SEARCHABLE_NAMES(510),
    LOCALIZATION_ID(516),
    PACKAGE_OWNER(518),
    NON_OUTER_PACKAGE_IMPORT(520),
    NAMES_USED_BY_EXPORT_DATA(1001),
    PAYLOAD_TABLE(1002),
    SOFT_OBJECT_PATH_LIST(1008),
    DATA_RESOURCES(1009),
    SCRIPT_SERIALIZATION_OFFSET(1010),
    METADATA_OFFSET(1014),
    VERSE_CELLS(1015),
    SAVED_HASH(1016),
    IMPORT_TYPE_HIERARCHIES(1018);

    final int number;

    ObjectVersion(int number) {
        this.number = number;
    }
}
