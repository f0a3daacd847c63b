package dev.pakfs.samples;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.NameRef;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.SummaryField;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes a legacy package of any engine version whose exports hold given bytes. It shares no code with the serializers. */
public final class SampleObjects {
    public final EngineVersion engine;
    public final boolean unversioned;

    private final String name;
    private final NameMapBuilder names = new NameMapBuilder(new NameBatch(List.of("None")));
    private final List<LegacyImport> imports = new ArrayList<>();
    private final Map<String, Integer> importsByPath = new HashMap<>();
    private final List<LegacyExport> exports = new ArrayList<>();
    private final ByteWriter exportData = new ByteWriter();

    public SampleObjects(String name, EngineVersion engine, boolean unversioned) {
        this.name = name;
        this.engine = engine;
        this.unversioned = unversioned;
    }

    /** Joins byte arrays, integers (as 32 bits) and strings (as names). */
    public byte[] bytes(Object... parts) {
        var out = new ByteWriter();
        for (Object part : parts) {
            if (part instanceof String text) {
                names.add(text).write(out);
            } else if (part instanceof Integer number) {
                out.i32(number);
            } else {
                out.bytes((byte[]) part);
            }
        }
        return out.toArray();
    }

    public static byte[] string(String text) {
        return new ByteWriter().string(text).toArray();
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    /** The package index of an import such as {@code /Game/A.A}, which is added if it is new. */
    public int object(String path) {
        if (!importsByPath.containsKey(path)) {
            int dot = path.indexOf('.');
            ObjectRef outer = ObjectRef.ofPackageIndex(dot < 0 ? 0 : object(path.substring(0, dot)));
            NameRef own = names.add(path.substring(dot + 1));
            NameRef type = names.add(dot < 0 ? "Package" : path.startsWith("/Script/") ? "Class" : "Object");
            importsByPath.put(path, ~imports.size());
            imports.add(
                    new LegacyImport(imports.size(), names.add("/Script/CoreUObject"), type, outer, own, own, false));
        }
        return importsByPath.get(path);
    }

    /** A tag and its value. {@code type} is such as {@code Int}, {@code Struct Vector} or {@code Map Name Int}. */
    public byte[] tag(String property, String type, byte[] value) {
        String[] words = type.split(" ", -1);
        boolean isBool = type.equals("Bool");
        boolean namesAType = List.of("Struct", "Enum", "Byte").contains(words[0]);
        boolean withTree = engine.isAtLeast(EngineVersion.UE5_4);
        var out = new ByteWriter().bytes(bytes(property, words[0] + "Property"));
        int size = isBool ? 0 : value.length;
        if (withTree) {
            out.i32(words.length - 1);
        } else {
            out.i32(size).i32(0);
        }
        for (int i = 1; i < words.length; i++) {
            out.bytes(bytes(namesAType ? words[i] : words[i] + "Property")).zeros(withTree ? 4 : 0);
        }
        if (withTree) {
            out.i32(size).u8(isBool ? value[0] << 4 : words[0].equals("Struct") ? 8 : 0);
        } else {
            out.zeros(words[0].equals("Struct") ? 16 : 0)
                    .bytes(value, 0, isBool ? 1 : 0)
                    .u8(0);
        }
        return out.bytes(value, 0, size).toArray();
    }

    /** Adds a public, top-level export. {@code properties} is a whole list, and {@code tail} the native data after it. */
    @CanIgnoreReturnValue
    public SampleObjects export(String objectName, String classPath, byte[] properties, byte[] tail) {
        int start = exportData.size();
        exportData
                .zeros(!unversioned && engine.isAtLeast(EngineVersion.UE5_4) ? 1 : 0)
                .bytes(properties);
        int propertiesEnd = exportData.size() - start;
        exportData.i32(0).bytes(tail);
        exports.add(new LegacyExport(
                ObjectRef.ofPackageIndex(object(classPath)),
                ObjectRef.NULL,
                ObjectRef.NULL,
                ObjectRef.NULL,
                names.add(objectName),
                PackageHeader.Export.PUBLIC,
                exportData.size() - start,
                start,
                LegacyExport.Traits.of(false, false, true, false),
                DependencyRange.NONE,
                0,
                propertiesEnd));
        return this;
    }

    public byte[] uasset() {
        int flags = PackageHeader.EDITOR_DATA_FILTERED | (unversioned ? PackageHeader.UNVERSIONED_PROPERTIES : 0);
        String stated = engine.isAtLeast(EngineVersion.UE5_1) ? name : "None";
        names.add(name);
        NameBatch nameMap = names.build();
        LegacySummary summary = LegacySummary.of(engine.packageVersion(), null, stated, flags)
                .with(Map.of(
                        SummaryField.NAMES_USED_BY_EXPORT_DATA, nameMap.names().size()));
        return LegacyHeader.cooked(
                        summary, name, engine.rowSizes(flags), nameMap, imports, exports, List.of(), DataResources.NONE)
                .write();
    }

    public byte[] uexp() {
        return bytes(exportData.toArray(), CookedPackage.TAG);
    }

    /** Adds both files to a pak, where a game in the folder G keeps them. */
    @CanIgnoreReturnValue
    public Sample addTo(Sample pak) {
        String path = SamplePackage.path(name);
        return pak.file(path, uasset()).file(path.replace(".uasset", ".uexp"), uexp());
    }
}
