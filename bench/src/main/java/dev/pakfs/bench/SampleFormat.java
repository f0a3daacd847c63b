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
import java.io.Closeable;
import java.nio.file.Path;
import java.util.Locale;

/** The two kinds of container, in their newest versions, behind one way of writing. */
enum SampleFormat {
    PAK,
    IOSTORE;

    interface Writer extends Closeable {
        void add(String path, Content content) throws PakfsException;

        /** Adds a package with a legacy header to a pak, and with a Zen header to IoStore. */
        void addPackage(SamplePackage cooked, byte[] objects) throws PakfsException;

        void commit() throws PakfsException;
    }

    /** The name in tables and file names. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@code stem} is the path without its extension. */
    Writer open(Path stem, WriteOptions options) throws PakfsException {
        if (this == PAK) {
            var pak = new PakWriter(Path.of(stem + ".pak"), PakWriter.Layout.of(PakVersion.V15), options);
            return new Writer() {
                @Override
                public void add(String path, Content content) throws PakfsException {
                    pak.add(path, content);
                }

                @Override
                public void addPackage(SamplePackage cooked, byte[] objects) throws PakfsException {
                    String path = SamplePackage.path(cooked.name());
                    pak.add(path, Content.of(SampleLegacyHeader.UE5_8.write(cooked, false)));
                    pak.add(path.replace(PackageFile.ASSET, PackageFile.EXPORTS), Content.of(objects));
                }

                @Override
                public void commit() throws PakfsException {
                    pak.commit();
                }

                @Override
                public void close() {
                    pak.close();
                }
            };
        }
        var store = new IoStoreWriter(Path.of(stem + ".utoc"), IoStoreWriter.Layout.of(TocVersion.NEWEST), options);
        return new Writer() {
            @Override
            public void add(String path, Content content) throws PakfsException {
                store.add(path, content);
            }

            @Override
            public void addPackage(SamplePackage cooked, byte[] objects) throws PakfsException {
                byte[] bytes = new ByteWriter()
                        .bytes(SampleZenHeader.UE5_6.write(cooked, false))
                        .bytes(objects)
                        .toArray();
                store.addPackage(SamplePackage.path(cooked.name()), Content.of(bytes), cooked.importedIds());
            }

            @Override
            public void commit() throws PakfsException {
                store.commit();
            }

            @Override
            public void close() {
                store.close();
            }
        };
    }
}
