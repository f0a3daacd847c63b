package dev.pakfs.bench.demo;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.asset.header.BulkDataEntry;
import dev.pakfs.asset.header.DependencyRange;
import dev.pakfs.asset.header.EngineVersion;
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
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A Zen package of one export, which is built up property by property. */
final class DemoPackage {
    private static final int IN_UBULK = 0x10501;

    final String name;
    /** Keeps the names and imports. Export data is the same in a legacy package and a Zen one. */
    final SampleObjects objects;

    private final String classPath;
    private final ByteWriter properties = new ByteWriter();
    private final ByteWriter tail = new ByteWriter();
    private final ByteWriter bulkData = new ByteWriter();
    private final List<BulkDataEntry> bulkMap = new ArrayList<>();
    private final Set<String> importedPackages = new LinkedHashSet<>();
    private final Set<String> nativeObjects = new LinkedHashSet<>();

    DemoPackage(String name, String classPath) {
        this.name = name;
        this.classPath = classPath;
        objects = new SampleObjects(name, EngineVersion.UE5_6, false);
        nativeObjects.add(classPath);
    }

    /** {@code type} is as for {@link SampleObjects#tag}, and the value's parts as for {@link SampleObjects#bytes}. */
    @CanIgnoreReturnValue
    DemoPackage property(String property, String type, Object... value) {
        properties.bytes(objects.tag(property, type, objects.bytes(value)));
        return this;
    }

    /** An array of hard references to the assets of other packages. */
    @CanIgnoreReturnValue
    DemoPackage references(String property, List<String> packages) {
        var array = new ByteWriter().i32(packages.size());
        packages.forEach(other -> array.i32(asset(other)));
        return property(property, "Array Object", array.toArray());
    }

    /** Appends native data. */
    @CanIgnoreReturnValue
    DemoPackage tail(Object... parts) {
        tail.bytes(objects.bytes(parts));
        return this;
    }

    /** Puts a payload into the {@code .ubulk}, and gives its index in the bulk data map. */
    int payload(byte[] bytes) {
        bulkMap.add(new BulkDataEntry(bulkData.size(), -1, bytes.length, IN_UBULK, 0));
        bulkData.bytes(bytes);
        return bulkMap.size() - 1;
    }

    /** Imports the asset of another package, and gives its package index. */
    int asset(String otherPackage) {
        importedPackages.add(otherPackage);
        return objects.object(otherPackage + "." + leaf(otherPackage));
    }

    int nativeObject(String path) {
        nativeObjects.add(path);
        return objects.object(path);
    }

    byte[] softReference(String otherPackage) {
        return objects.bytes(otherPackage, leaf(otherPackage), 0);
    }

    Set<String> importedPackages() {
        return importedPackages;
    }

    /** The classes and structs that the global container must list. */
    Set<String> nativeObjects() {
        return nativeObjects;
    }

    boolean hasBulkData() {
        return !bulkMap.isEmpty();
    }

    String headerPath() {
        return stem() + (classPath.endsWith(".World") ? PackageFile.MAP : PackageFile.ASSET);
    }

    String bulkPath() {
        return stem() + ".ubulk";
    }

    /** Call it once, when the package is complete. */
    void addTo(IoStoreWriter store) throws PakfsException {
        objects.export(leaf(name), classPath, objects.bytes(properties.toArray(), "None"), tail.toArray());
        PackageHeader legacy = PackageHeader.read(Content.of(objects.uasset()), name);
        int size = (int) legacy.exports().get(0).size();
        byte[] chunk = new ByteWriter()
                .bytes(zenHeader(legacy).write())
                .bytes(objects.uexp(), 0, size)
                .toArray();
        store.addPackage(
                headerPath(),
                Content.of(chunk),
                importedPackages.stream().mapToLong(CityHash::id).toArray());
        if (hasBulkData()) {
            store.add(bulkPath(), Content.of(bulkData.toArray()));
        }
    }

    private ZenHeader zenHeader(PackageHeader legacy) {
        List<String> packages = List.copyOf(importedPackages);
        List<Long> hashes =
                packages.stream().map(other -> CityHash.id(leaf(other))).toList();
        List<ZenImport> imports = new ArrayList<>();
        for (int row = 0; row < legacy.imports().size(); row++) {
            List<String> chain = legacy.chain(ObjectRef.legacyImport(row));
            int home = packages.indexOf(chain.get(0));
            imports.add(new ZenImport(
                    home < 0
                            ? ObjectRef.script(chain)
                            : chain.size() == 1
                                    ? ObjectRef.NULL
                                    : new ObjectRef(ObjectRef.Kind.PACKAGE_EXPORT, home, hashes.get(home), home)));
        }
        var names = new NameMapBuilder(legacy.nameMap());
        var export = new ZenExport(
                0,
                legacy.exports().get(0).size(),
                names.add(leaf(name)),
                ObjectRef.NULL,
                ObjectRef.script(List.of(classPath.split("\\."))),
                ObjectRef.NULL,
                ObjectRef.NULL,
                CityHash.id(leaf(name)),
                PackageHeader.Export.PUBLIC,
                0);
        NameRef packageName = names.add(name);
        return new ZenHeader(
                ZenLayout.UE5_6,
                packageName,
                packageName,
                legacy.flags(),
                objects.uasset().length,
                null,
                names.build(),
                bulkMap,
                hashes,
                imports,
                List.of(export),
                ZenHeader.Cells.NONE,
                List.of(new ExportCommand(0, false), new ExportCommand(0, true)),
                ZenDependencies.Lists.of(List.of(DependencyRange.NONE), List.of(), packages));
    }

    private String stem() {
        return "Shooter/Content" + name.substring("/Game".length());
    }

    private static String leaf(String packageName) {
        return packageName.substring(packageName.lastIndexOf('/') + 1);
    }
}
