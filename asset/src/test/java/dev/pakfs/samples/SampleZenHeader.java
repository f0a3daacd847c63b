package dev.pakfs.samples;

import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.NameRef;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenDependencies;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenImport;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.asset.header.ZenVersions;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Makes the header of a sample package in the {@link ZenLayout} of the same name. */
public enum SampleZenHeader {
    UE4_26,
    UE5_0,
    UE5_2,
    UE5_3,
    UE5_4,
    UE5_6;

    private static final ObjectRef CLASS = ObjectRef.script(List.of(SamplePackage.SCRIPT_PACKAGE, SamplePackage.CLASS));

    /** The object index of a native object, whose path is given with slashes only. */
    public static long script(String path) {
        return ObjectRef.script(List.of(path)).objectIndex();
    }

    /** The package with its exports. {@code versioned} adds the block of versions, which UE4 does not have. */
    public byte[] write(SamplePackage sample, boolean versioned) {
        return sample.withExports(header(sample, versioned));
    }

    /** The header alone, for a caller that appends at least as many bytes as the exports have. */
    public byte[] header(SamplePackage sample, boolean versioned) {
        var names = new NameMapBuilder(new NameBatch(List.of()));
        NameRef name = names.add(sample.name());
        List<ZenExport> exports = new ArrayList<>();
        List<ExportCommand> commands = new ArrayList<>();
        for (int i = 0; i < sample.exports().size(); i++) {
            exports.add(export(sample, i, names));
            Collections.addAll(commands, new ExportCommand(i, false), new ExportCommand(i, true));
        }
        if (this == UE4_26) {
            sample.importedPackages().forEach(names::add);
        }
        List<ZenImport> imports = imports(sample);
        byte[] oneCustomVersion = new ByteWriter().i32(1).zeros(20).toArray();
        return new ZenHeader(
                        ZenLayout.valueOf(name()),
                        name,
                        name,
                        PackageHeader.EDITOR_DATA_FILTERED,
                        0,
                        versioned ? new ZenVersions(3, 522, 1012, 0, oneCustomVersion) : null,
                        names.build(),
                        List.of(),
                        sample.imports().stream()
                                .map(SamplePackage::nameOf)
                                .map(CityHash::id)
                                .toList(),
                        imports,
                        exports,
                        // With one cell import, the exports do not end where the commands begin.
                        this == UE5_6 && versioned
                                ? new ZenHeader.Cells(new byte[8], new byte[0])
                                : ZenHeader.Cells.NONE,
                        commands,
                        dependencies(sample))
                .write();
    }

    /** The class, then for each object a null row, where its package was, and the object. */
    private List<ZenImport> imports(SamplePackage sample) {
        List<ObjectRef> targets = new ArrayList<>(List.of(CLASS));
        List<String> packages = sample.importedPackages();
        for (int i = 0; i < sample.imports().size(); i++) {
            String home = SamplePackage.packageOf(sample.imports().get(i));
            String name = SamplePackage.nameOf(sample.imports().get(i));
            targets.add(ObjectRef.NULL);
            targets.add(
                    this == UE4_26
                            ? ObjectRef.anyExport(List.of(home, name))
                            : new ObjectRef(
                                    ObjectRef.Kind.PACKAGE_EXPORT, packages.indexOf(home), CityHash.id(name), i));
        }
        return targets.stream().map(ZenImport::new).toList();
    }

    private ZenExport export(SamplePackage sample, int row, NameMapBuilder names) {
        String name = sample.exports().get(row);
        String inside = (row == 0 ? "" : sample.exports().get(0) + "/") + name;
        long hash = this == UE4_26
                ? ObjectRef.anyExport(List.of(sample.name(), inside)).hash()
                : CityHash.id(inside);
        return new ZenExport(
                SamplePackage.offsetOf(row),
                SamplePackage.sizeOf(row),
                names.add(name),
                SamplePackage.outerOf(row),
                CLASS,
                ObjectRef.NULL,
                ObjectRef.NULL,
                hash,
                PackageHeader.Export.PUBLIC,
                0);
    }

    /** No export waits for another. Before UE 5.3 they are all in one bundle. */
    private ZenDependencies dependencies(SamplePackage sample) {
        List<String> packages = sample.importedPackages();
        List<ZenDependencies.Bundle> bundles =
                List.of(new ZenDependencies.Bundle(0, 0, 2 * sample.exports().size()));
        return switch (this) {
            case UE4_26 ->
                new ZenDependencies.Ue4Graph(
                        bundles,
                        Arrays.stream(sample.importedIds())
                                .mapToObj(id ->
                                        new ZenDependencies.PackageArcs(id, List.of(new ZenDependencies.Arc(0, 0))))
                                .toList());
            case UE5_0, UE5_2 ->
                new ZenDependencies.Ue5Graph(bundles, List.of(), Collections.nCopies(packages.size(), List.of()));
            default ->
                ZenDependencies.Lists.of(
                        Collections.nCopies(sample.exports().size(), DependencyRange.NONE), List.of(), packages);
        };
    }
}
