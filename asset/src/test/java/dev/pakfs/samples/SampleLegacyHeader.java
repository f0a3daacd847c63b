package dev.pakfs.samples;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.asset.header.DataResources;
import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.LegacyImport;
import dev.pakfs.asset.header.LegacyRowSizes;
import dev.pakfs.asset.header.LegacySummary;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ObjectVersion;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.PackageVersion;
import dev.pakfs.asset.header.ZenVersions;
import dev.pakfs.iostore.NameBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the header of a sample package in each of the layouts that paks have had. */
public enum SampleLegacyHeader {
    UE4_10(new PackageVersion(-6, 482, 0), 28, 68),
    UE4_11(new PackageVersion(-6, 498, 0), 28, 72),
    UE4_13(new PackageVersion(-6, 505, 0), 28, 72),
    UE4_14(new PackageVersion(-7, 508, 0), 28, 96),
    UE4_27(EngineVersion.UE4_27.packageVersion(), 28, 104),
    UE5_0(EngineVersion.UE5_0.packageVersion(), 32, 108),
    UE5_1(EngineVersion.UE5_1.packageVersion(), 32, 96),
    UE5_3(EngineVersion.UE5_3.packageVersion(), 32, 96),
    UE5_5(EngineVersion.UE5_5.packageVersion(), 32, 112),
    UE5_6(EngineVersion.UE5_6.packageVersion(), 32, 96),
    UE5_8(EngineVersion.UE5_8.packageVersion(), 40, 96);

    @SuppressWarnings("ImmutableEnumChecker")
    private final PackageVersion version;

    @SuppressWarnings("ImmutableEnumChecker")
    private final LegacyRowSizes rows;

    SampleLegacyHeader(PackageVersion version, int importRow, int exportRow) {
        this.version = version;
        this.rows = new LegacyRowSizes(version.isUe5(), importRow, exportRow);
    }

    /** The package with its exports, in one file. A shipped package is not {@code versioned}. */
    public byte[] write(SamplePackage sample, boolean versioned) {
        return sample.withExports(header(sample, versioned));
    }

    /** The header alone, for a caller that adds at least as many bytes as the exports have. */
    public byte[] header(SamplePackage sample, boolean versioned) {
        var names = new NameMapBuilder(new NameBatch(List.of()));
        List<LegacyImport> imports = new ArrayList<>();
        ObjectRef script = addImport(imports, names, "Package", ObjectRef.NULL, SamplePackage.SCRIPT_PACKAGE);
        ObjectRef type = addImport(imports, names, "Class", script, SamplePackage.CLASS);
        for (String object : sample.imports()) {
            ObjectRef outer = addImport(imports, names, "Package", ObjectRef.NULL, SamplePackage.packageOf(object));
            addImport(imports, names, SamplePackage.CLASS, outer, SamplePackage.nameOf(object));
        }
        List<LegacyExport> exports = new ArrayList<>();
        for (int i = 0; i < sample.exports().size(); i++) {
            exports.add(new LegacyExport(
                    type,
                    ObjectRef.NULL,
                    ObjectRef.NULL,
                    SamplePackage.outerOf(i),
                    names.add(sample.exports().get(i)),
                    PackageHeader.Export.PUBLIC,
                    SamplePackage.sizeOf(i),
                    SamplePackage.offsetOf(i),
                    LegacyExport.Traits.of(false, false, i == 0, false),
                    DependencyRange.NONE,
                    0,
                    0));
        }
        LegacySummary summary = LegacySummary.of(
                version,
                versioned ? new ZenVersions(0, version.ue4(), version.ue5(), 0, new byte[4]) : null,
                version.has(ObjectVersion.SOFT_OBJECT_PATH_LIST) ? sample.name() : "None",
                PackageHeader.EDITOR_DATA_FILTERED);
        byte[] bytes = LegacyHeader.cooked(
                        summary, sample.name(), rows, names.build(), imports, exports, List.of(), DataResources.NONE)
                .write();
        if (this == UE4_14) {
            // Its cooks give no offset for the depends map, which is the field at byte 73 here.
            Arrays.fill(bytes, 73, 77, (byte) 0);
        }
        return bytes;
    }

    @CanIgnoreReturnValue
    private static ObjectRef addImport(
            List<LegacyImport> imports, NameMapBuilder names, String type, ObjectRef outer, String name) {
        imports.add(new LegacyImport(
                imports.size(),
                names.add("/Script/CoreUObject"),
                names.add(type),
                outer,
                names.add(name),
                names.add(name),
                false));
        return ObjectRef.legacyImport(imports.size() - 1);
    }
}
