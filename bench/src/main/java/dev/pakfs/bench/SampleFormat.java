package dev.pakfs.bench;

import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The two kinds of container, in their newest versions, behind one way of writing. */
enum SampleFormat {
    PAK,
    IOSTORE;

    interface FileSink {
        void add(String path, Content content) throws PakfsException;
    }

    /** A pak gets a legacy header before the objects, and IoStore a Zen header. */
    interface PackageSink {
        void add(SamplePackage cooked, byte[] objects) throws PakfsException;
    }

    /** Adds all that a container is to hold. */
    interface Filler {
        void fill(FileSink files, PackageSink packages) throws IOException;
    }

    /** The name in tables and file names. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Writes one container into the folder. {@code name} has no extension. */
    void write(Path folder, String name, WriteOptions options, Filler filler) throws IOException {
        Path stem = Files.createDirectories(folder).resolve(name);
        if (this == PAK) {
            try (var pak = new PakWriter(Path.of(stem + ".pak"), PakWriter.Layout.of(PakVersion.V15), options)) {
                filler.fill(pak::add, (cooked, objects) -> {
                    String path = SamplePackage.path(cooked.name());
                    pak.add(path, Content.of(SampleLegacyHeader.UE5_8.write(cooked, false)));
                    pak.add(path.replace(PackageFile.ASSET, PackageFile.EXPORTS), Content.of(objects));
                });
                pak.commit();
            }
        } else {
            var layout = IoStoreWriter.Layout.of(TocVersion.NEWEST);
            try (var store = new IoStoreWriter(Path.of(stem + ".utoc"), layout, options)) {
                filler.fill(
                        store::add,
                        (cooked, objects) -> store.addPackage(
                                SamplePackage.path(cooked.name()),
                                Content.of(zenBytes(cooked, objects)),
                                cooked.importedIds()));
                store.commit();
            }
        }
    }

    static byte[] zenBytes(SamplePackage cooked, byte[] objects) {
        return new ByteWriter()
                .bytes(SampleZenHeader.UE5_6.write(cooked, false))
                .bytes(objects)
                .toArray();
    }
}
