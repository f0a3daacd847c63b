package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The fields of a legacy summary after its versions, in their order. Reading and writing both follow this table. */
public enum SummaryField {
    SAVED_HASH(20),
    /** Before the saved hash came, it followed the custom versions. */
    HEADER_SIZE(4),
    CUSTOM_VERSIONS(Shape.ARRAY, ZenVersions.CUSTOM_VERSION_BYTES),
    PACKAGE_NAME(Shape.STRING, 0),
    FLAGS(4),
    NAME_COUNT(4),
    NAME_OFFSET(4),
    SOFT_OBJECT_PATH_COUNT(4),
    SOFT_OBJECT_PATH_OFFSET(4),
    LOCALIZATION_ID(Shape.STRING, 0),
    GATHERABLE_TEXT_COUNT(4),
    GATHERABLE_TEXT_OFFSET(4),
    EXPORT_COUNT(4),
    EXPORT_OFFSET(4),
    IMPORT_COUNT(4),
    IMPORT_OFFSET(4),
    CELL_EXPORT_COUNT(4),
    CELL_EXPORT_OFFSET(4),
    CELL_IMPORT_COUNT(4),
    CELL_IMPORT_OFFSET(4),
    METADATA_OFFSET(4),
    DEPENDS_OFFSET(4),
    SOFT_PACKAGE_COUNT(4),
    SOFT_PACKAGE_OFFSET(4),
    SEARCHABLE_NAMES_OFFSET(4),
    THUMBNAILS_OFFSET(4),
    IMPORT_HIERARCHY_COUNT(4),
    IMPORT_HIERARCHY_OFFSET(4),
    GUID(16),
    PERSISTENT_GUID(16),
    OWNER_GUID(16),
    GENERATIONS(Shape.ARRAY, 8),
    SAVED_BY_ENGINE(10),
    SAVED_BY_BRANCH(Shape.STRING, 0),
    COMPATIBLE_ENGINE(10),
    COMPATIBLE_BRANCH(Shape.STRING, 0),
    COMPRESSION_FLAGS(4),
    COMPRESSED_CHUNK_COUNT(4),
    PACKAGE_SOURCE(4),
    PACKAGES_TO_COOK(Shape.STRINGS, 0),
    TEXTURE_ALLOCATIONS(4),
    ASSET_REGISTRY_OFFSET(4),
    BULK_DATA_START(8),
    WORLD_TILE_OFFSET(4),
    CHUNK_IDS(Shape.ARRAY, 4),
    PRELOAD_DEPENDENCY_COUNT(4),
    PRELOAD_DEPENDENCY_OFFSET(4),
    NAMES_USED_BY_EXPORT_DATA(4),
    PAYLOAD_TABLE_OFFSET(8),
    DATA_RESOURCE_OFFSET(4);

    private enum Shape {
        FIXED,
        ARRAY,
        STRING,
        STRINGS
    }

    private final Shape shape;
    // Of the field if it is fixed, and of an element if it is an array.
    private final int bytes;

    SummaryField(int bytes) {
        this(Shape.FIXED, bytes);
    }

    SummaryField(Shape shape, int bytes) {
        this.shape = shape;
        this.bytes = bytes;
    }

    /** The fields in the order that this version has them, with those that it lacks. */
    static List<SummaryField> inOrder(PackageVersion version) {
        List<SummaryField> fields = Arrays.asList(values());
        if (!version.has(ObjectVersion.SAVED_HASH)) {
            Collections.swap(fields, fields.indexOf(HEADER_SIZE), fields.indexOf(CUSTOM_VERSIONS));
        }
        return fields;
    }

    boolean isIn(PackageVersion version, boolean cooked) {
        return switch (this) {
            case SAVED_HASH -> version.has(ObjectVersion.SAVED_HASH);
            case SOFT_OBJECT_PATH_COUNT, SOFT_OBJECT_PATH_OFFSET -> version.has(ObjectVersion.SOFT_OBJECT_PATH_LIST);
            case LOCALIZATION_ID -> !cooked && version.has(ObjectVersion.LOCALIZATION_ID);
            case GATHERABLE_TEXT_COUNT, GATHERABLE_TEXT_OFFSET -> version.has(ObjectVersion.GATHERABLE_TEXT);
            case CELL_EXPORT_COUNT, CELL_EXPORT_OFFSET, CELL_IMPORT_COUNT, CELL_IMPORT_OFFSET ->
                version.has(ObjectVersion.VERSE_CELLS);
            case METADATA_OFFSET -> version.has(ObjectVersion.METADATA_OFFSET);
            case SOFT_PACKAGE_COUNT, SOFT_PACKAGE_OFFSET -> version.has(ObjectVersion.SOFT_PACKAGE_REFERENCES);
            case SEARCHABLE_NAMES_OFFSET -> version.has(ObjectVersion.SEARCHABLE_NAMES);
            case IMPORT_HIERARCHY_COUNT, IMPORT_HIERARCHY_OFFSET -> version.has(ObjectVersion.IMPORT_TYPE_HIERARCHIES);
            case GUID -> !version.has(ObjectVersion.SAVED_HASH);
            case PERSISTENT_GUID -> !cooked && version.has(ObjectVersion.PACKAGE_OWNER);
            case OWNER_GUID ->
                PERSISTENT_GUID.isIn(version, cooked) && !version.has(ObjectVersion.NON_OUTER_PACKAGE_IMPORT);
            case TEXTURE_ALLOCATIONS -> version.file() == PackageVersion.OLDEST_FILE;
            case PRELOAD_DEPENDENCY_COUNT, PRELOAD_DEPENDENCY_OFFSET -> version.has(ObjectVersion.PRELOAD_DEPENDENCIES);
            case NAMES_USED_BY_EXPORT_DATA -> version.has(ObjectVersion.NAMES_USED_BY_EXPORT_DATA);
            case PAYLOAD_TABLE_OFFSET -> version.has(ObjectVersion.PAYLOAD_TABLE);
            case DATA_RESOURCE_OFFSET -> version.has(ObjectVersion.DATA_RESOURCES);
            default -> true;
        };
    }

    /** Reads the field's bytes, with its count or length. */
    byte[] read(ByteReader in) throws PakfsException {
        int start = in.position();
        switch (shape) {
            case FIXED -> in.skip(bytes);
            case ARRAY -> in.skip((long) in.count(bytes) * bytes);
            case STRING -> in.string();
            case STRINGS -> Rows.read(in.count(Integer.BYTES), in::string);
        }
        return Arrays.copyOfRange(in.data(), start, in.position());
    }

    /** The bytes of the field when it is zero or empty. */
    byte[] blank() {
        return new byte[shape == Shape.FIXED ? bytes : Integer.BYTES];
    }
}
