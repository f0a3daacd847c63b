package dev.pakfs.asset.object.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.object.schema.Mappings.MappedEnum;
import dev.pakfs.asset.object.schema.Mappings.MappedStruct;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.CorruptDataException;
import dev.pakfs.codec.Decompressors;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.brotli.dec.BrotliInputStream;

/** Parses a {@code .usmap} file: the dump of a running game's types that community tools write. */
final class UsmapReader {
    /** The most that a file may hold, stored or plain. */
    static final int MAX_BYTES = 64 << 20;

    private static final int MAGIC = 0x30C4;

    // The first version with each feature.
    private static final int ENGINE_VERSIONS = 1;
    private static final int LONG_NAMES = 2;
    private static final int LARGE_ENUMS = 3;
    private static final int ENUM_VALUES = 4;

    private static final int UNCOMPRESSED = 0;
    private static final int OODLE = 1;
    private static final int BROTLI = 2;
    private static final int ZSTANDARD = 3;

    /** Property classes by their code in the file. */
    private static final List<PropertyKind> KINDS = Stream.of("""
                    Byte Bool Int Float Object Name Delegate Double Array Struct Str Text Interface MulticastDelegate
                    WeakObject LazyObject AssetObject SoftObject UInt64 UInt32 UInt16 Int64 Int16 Int8 Map Set Enum
                    FieldPath Optional Utf8Str AnsiStr Class MulticastInlineDelegate SoftClass VerseString""".split("\\s", -1))
            .map(label -> PropertyKind.ofClass(label + "Property"))
            .toList();

    private final int version;
    private final ByteReader in;
    private final List<String> names = new ArrayList<>();
    private final List<MappedEnum> enums = new ArrayList<>();
    private final List<MappedStruct> structs = new ArrayList<>();

    private UsmapReader(int version, ByteReader body) {
        this.version = version;
        this.in = body;
    }

    static Mappings read(byte[] file, String subject) throws PakfsException {
        Function<String, PakfsException> failure = problem -> new PakfsException(
                PakfsException.Kind.DAMAGED,
                subject,
                "cannot be read as mappings: " + problem,
                "Give a .usmap file that was dumped from this build of the game");
        var in = new ByteReader(file, failure);
        if (file.length < 2 || u16(in) != MAGIC) {
            throw in.fail("it does not begin as a .usmap file does");
        } else if (file.length > MAX_BYTES) {
            throw in.fail("it has over " + MAX_BYTES + " bytes");
        }
        int version = in.u8();
        if (version > ENUM_VALUES) {
            throw PakfsException.unsupported(
                    subject, "it is a .usmap of version " + version + ", and 4 is the last known");
        }
        int ue5Version = 0;
        if (version >= ENGINE_VERSIONS && in.bool32()) {
            in.skip(4);
            ue5Version = in.i32();
            in.skip(20L * in.count(20) + 4);
        }
        byte[] body = body(in);
        var reader = new UsmapReader(version, new ByteReader(body, failure));
        reader.readTables();
        var checksum = new CRC32C();
        checksum.update(body);
        return new Mappings(reader.structs, reader.enums, ue5Version, body.length + "-" + checksum.getValue());
    }

    private static byte[] body(ByteReader in) throws PakfsException {
        int method = in.u8();
        int storedSize = in.i32();
        long size = in.u32();
        if (method == UNCOMPRESSED) {
            // Some dumpers overstate both sizes.
            return in.bytes(in.remaining());
        } else if (method > ZSTANDARD) {
            throw in.fail("its compression method " + method + " is unknown");
        } else if (size > MAX_BYTES) {
            throw in.fail("it claims " + size + " bytes, and the limit is " + MAX_BYTES);
        }
        byte[] stored = in.bytes(storedSize);
        try {
            byte[] body = method == BROTLI
                    ? new BrotliInputStream(new ByteArrayInputStream(stored)).readNBytes((int) size)
                    : decompress(method == OODLE ? Codec.OODLE : Codec.ZSTD, stored, (int) size);
            if (body.length == size) {
                return body;
            }
        } catch (IOException | CorruptDataException e) {
            throw in.fail("its compressed data is damaged (" + e.getMessage() + ")");
        }
        throw in.fail("its compressed data ends early");
    }

    private static byte[] decompress(Codec codec, byte[] stored, int size) {
        ByteBuffer plain = ByteBuffer.allocateDirect(size);
        try (var decompressors = new Decompressors(OodleDecompressor::new)) {
            decompressors
                    .of(codec)
                    .decompress(
                            ByteBuffer.allocateDirect(stored.length).put(stored).flip(), plain);
        }
        byte[] body = new byte[size];
        plain.clear().get(body);
        return body;
    }

    private void readTables() throws PakfsException {
        for (int count = in.count(1); count > 0; count--) {
            int length = version >= LONG_NAMES ? u16(in) : in.u8();
            names.add(new String(in.data(), in.skip(length), length, UTF_8));
        }
        for (int count = in.count(5); count > 0; count--) {
            enums.add(readEnum());
        }
        for (int count = in.count(12); count > 0; count--) {
            structs.add(readStruct());
        }
        if (in.remaining() >= 9 && in.padded(4).equals("CEXT") && in.u8() == 0) {
            for (int count = in.count(8); count > 0; count--) {
                readExtension();
            }
        }
    }

    private MappedEnum readEnum() throws PakfsException {
        String name = name();
        long[] values = new long[version >= LARGE_ENUMS ? u16(in) : in.u8()];
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            values[i] = version >= ENUM_VALUES ? in.i64() : i;
            labels.add(name());
        }
        return new MappedEnum(name, "", labels, values);
    }

    private MappedStruct readStruct() throws PakfsException {
        String name = name();
        String superName = name();
        int slotCount = u16(in);
        List<Schema.Property> properties = new ArrayList<>();
        for (int count = u16(in); count > 0; count--) {
            int firstSlot = u16(in);
            int elements = in.u8();
            properties.add(new Schema.Property(name(), firstSlot, elements, readType(0)));
        }
        return new MappedStruct(name, "", superName, slotCount, properties);
    }

    /** An unknown code is accepted here. It fails only the exports that store such a value. */
    private PropertyType readType(int depth) throws PakfsException {
        if (depth > PropertyType.MAX_DEPTH) {
            throw in.fail("a type is nested over " + PropertyType.MAX_DEPTH + " deep");
        }
        int code = in.u8();
        PropertyKind kind = code < KINDS.size() ? KINDS.get(code) : PropertyKind.UNKNOWN;
        return switch (kind) {
            case ENUM -> {
                PropertyType underlying = readType(depth + 1);
                yield PropertyType.named(kind, TypeName.named(name()), underlying);
            }
            case STRUCT -> PropertyType.struct(name());
            case ARRAY, SET, OPTIONAL -> PropertyType.of(kind, readType(depth + 1));
            case MAP -> PropertyType.of(kind, readType(depth + 1), readType(depth + 1));
            case UNKNOWN -> PropertyType.named(kind, TypeName.named("number " + code + " of the mappings"));
            default -> PropertyType.of(kind);
        };
    }

    private void readExtension() throws PakfsException {
        String id = in.padded(4);
        int size = in.count(1);
        int end = in.position() + size;
        boolean knownVersion = size > 0 && in.u8() == 0;
        if (knownVersion && id.equals("ENVP")) {
            readEnumValues();
        } else if (knownVersion && id.equals("PPTH")) {
            readPackageNames();
        }
        in.seek(end);
    }

    private void readEnumValues() throws PakfsException {
        for (int i = 0, count = rowCount(enums); i < count; i++) {
            long[] values = new long[in.count(12)];
            List<String> labels = new ArrayList<>();
            for (int j = 0; j < values.length; j++) {
                labels.add(name());
                values[j] = in.i64();
            }
            enums.set(i, new MappedEnum(enums.get(i).name(), enums.get(i).packageName(), labels, values));
        }
    }

    private void readPackageNames() throws PakfsException {
        for (int i = 0, count = rowCount(enums); i < count; i++) {
            MappedEnum row = enums.get(i);
            enums.set(i, new MappedEnum(row.name(), name(), row.labels(), row.values()));
        }
        for (int i = 0, count = rowCount(structs); i < count; i++) {
            MappedStruct row = structs.get(i);
            structs.set(i, new MappedStruct(row.name(), name(), row.superName(), row.slotCount(), row.properties()));
        }
    }

    private int rowCount(List<?> table) throws PakfsException {
        int count = in.count(4);
        if (count > table.size()) {
            throw in.fail("an extension describes " + count + " of " + table.size() + " types");
        }
        return count;
    }

    /** Empty for "none". */
    private String name() throws PakfsException {
        int index = in.i32();
        if (index < -1 || index >= names.size()) {
            throw in.fail("it refers to name " + index + " of " + names.size());
        }
        return index < 0 ? "" : names.get(index);
    }

    private static int u16(ByteReader in) throws PakfsException {
        return in.u8() | in.u8() << 8;
    }
}
