package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.schema.PropertyType;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What precedes each value of a tagged list. The value's size, and a bool's value, are not kept: they change with an edit.
 *
 * @param flags from UE 5.4
 * @param structGuid before UE 5.4, in the tag of a struct
 * @param trailer the bytes that end the tag: the property's GUID and the extensions
 */
@SuppressWarnings("ArrayRecordComponent")
record PropertyTag(String name, int index, TagType tagType, int flags, byte[] structGuid, byte[] trailer) {
    static final EngineVersion TYPE_TREES = EngineVersion.UE5_4;

    private static final int HAS_INDEX = 1;
    private static final int HAS_GUID = 2;
    private static final int HAS_EXTENSIONS = 4;
    private static final int NATIVE_SERIALIZER = 8;
    private static final int BOOL_TRUE = 0x10;
    private static final int NO_VALUE = 0x20;
    private static final int KNOWN_FLAGS = 0x3F;
    private static final int OVERRIDABLE_EXTENSION = 2;
    private static final byte[] NOTHING = {};

    /**
     * A tag as it was found.
     *
     * @param isOpaque whether the value is not there, or may be a list of edits to a container
     */
    record Parsed(PropertyTag tag, int size, boolean boolValue, boolean isOpaque) {}

    /** Reads the rest of a tag whose name has been read. */
    static Parsed read(ValueReader in, String name) throws PakfsException {
        return in.since(TYPE_TREES) ? readWithTree(in, name) : readWithFirstLevel(in, name);
    }

    private static Parsed readWithTree(ValueReader in, String name) throws PakfsException {
        ByteReader bytes = in.bytes;
        TagType type = TagType.read(in, 0);
        int size = bytes.i32();
        int flags = bytes.u8();
        int index = (flags & HAS_INDEX) == 0 ? 0 : bytes.i32();
        int trailer = bytes.skip((flags & HAS_GUID) == 0 ? 0 : GuidSerializer.BYTES);
        int extensions = (flags & HAS_EXTENSIONS) == 0 ? 0 : bytes.u8();
        if ((flags & ~KNOWN_FLAGS) != 0 || (extensions & ~OVERRIDABLE_EXTENSION) != 0) {
            throw in.fail("the tag of " + name + " has unknown flags");
        }
        boolean isOpaque = (flags & NO_VALUE) != 0;
        if (extensions != 0) {
            bytes.skip(1);
            PropertyKind kind = PropertyKind.ofClass(type.name());
            isOpaque |= bytes.bool32()
                    && (kind == PropertyKind.ARRAY || kind == PropertyKind.SET || kind == PropertyKind.MAP);
        }
        var tag = new PropertyTag(name, index, type, flags & ~BOOL_TRUE, NOTHING, bytesSince(bytes, trailer));
        return new Parsed(tag, size, (flags & BOOL_TRUE) != 0, isOpaque);
    }

    private static Parsed readWithFirstLevel(ValueReader in, String name) throws PakfsException {
        ByteReader bytes = in.bytes;
        String className = in.name();
        PropertyKind kind = PropertyKind.ofClass(className);
        int size = bytes.i32();
        int index = bytes.i32();
        List<TagType> parameters = new ArrayList<>(2);
        for (int count = TagType.firstLevelCount(kind); count > 0; count--) {
            parameters.add(TagType.of(in.name()));
        }
        byte[] structGuid = kind == PropertyKind.STRUCT ? bytes.bytes(GuidSerializer.BYTES) : NOTHING;
        boolean boolValue = kind == PropertyKind.BOOL && bytes.u8() != 0;
        int trailer = bytes.position();
        bytes.skip(bytes.u8() == 0 ? 0 : GuidSerializer.BYTES);
        var tag = new PropertyTag(
                name, index, new TagType(className, parameters), 0, structGuid, bytesSince(bytes, trailer));
        return new Parsed(tag, size, boolValue, false);
    }

    void write(ValueWriter out, boolean withTree, int size, boolean boolValue) {
        out.name(name);
        if (withTree) {
            tagType.write(out);
            out.bytes.i32(size).u8(flags | (boolValue ? BOOL_TRUE : 0));
            if ((flags & HAS_INDEX) != 0) {
                out.bytes.i32(index);
            }
        } else {
            out.name(tagType.name());
            out.bytes.i32(size).i32(index);
            tagType.parameters().forEach(parameter -> out.name(parameter.name()));
            out.bytes.bytes(structGuid);
            if (PropertyKind.ofClass(tagType.name()) == PropertyKind.BOOL) {
                out.bytes.u8(boolValue ? 1 : 0);
            }
        }
        out.bytes.bytes(trailer);
    }

    /** The tag that the engine would write for a property. */
    static PropertyTag of(String name, int index, PropertyType type, boolean withTree, TableEditor editor)
            throws PakfsException {
        if (withTree) {
            int flags = (index == 0 ? 0 : HAS_INDEX) | (hasNativeStruct(type) ? NATIVE_SERIALIZER : 0);
            return new PropertyTag(name, index, TagType.treeOf(type, editor), flags, NOTHING, NOTHING);
        }
        byte[] structGuid = type.kind() == PropertyKind.STRUCT ? new byte[GuidSerializer.BYTES] : NOTHING;
        return new PropertyTag(name, index, TagType.firstLevelOf(type), 0, structGuid, new byte[1]);
    }

    String key() {
        return Member.key(name, index);
    }

    /** From UE 5.4: whether the struct has a serializer of its own, rather than being a list. */
    boolean hasNativeSerializer() {
        return (flags & NATIVE_SERIALIZER) != 0;
    }

    static boolean hasNativeStruct(PropertyType type) {
        for (PropertyType parameter : type.parameters()) {
            if (hasNativeStruct(parameter)) {
                return true;
            }
        }
        return type.kind() == PropertyKind.STRUCT && NativeStructs.find(type.name()) != null;
    }

    private static byte[] bytesSince(ByteReader in, int start) {
        return in.position() == start ? NOTHING : Arrays.copyOfRange(in.data(), start, in.position());
    }
}
