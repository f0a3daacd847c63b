package dev.pakfs.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.bench.cooked.Cooked;
import dev.pakfs.bench.cooked.ZenLayout;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.KeyGuid;
import dev.pakfs.vfs.WriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Builds a container for a test, through our own writers. The file's extension chooses the format. */
final class Sample {
    static final AesKey KEY = key(1);

    private final Path path;
    private final List<Item> items = new ArrayList<>();
    private WriteOptions options = WriteOptions.DEFAULT;
    private PakWriter.Layout pak = PakWriter.Layout.of(PakVersion.V11);
    private IoStoreWriter.Layout toc = IoStoreWriter.Layout.of(8);
    private long gap;

    /** No content makes a delete record. */
    private record Item(ChunkId id, String path, Content content) {}

    private final Map<String, long[]> imports = new HashMap<>();

    private Sample(Path path) {
        this.path = path;
    }

    static Sample at(Path folder, String name) {
        return new Sample(folder.resolve(name));
    }

    static AesKey key(int number) {
        return new AesKey(HexFormat.of().parseHex(hex(number)));
    }

    static String hex(int keyNumber) {
        return HexFormat.of().formatHex(noise(32, keyNumber));
    }

    static byte[] noise(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Bytes that compress, and differ from place to place. */
    static byte[] prose(int size, long seed) {
        byte[] bytes = noise(size, seed);
        for (int i = 0; i < size; i++) {
            bytes[i] = i % 16 < 12 ? (byte) ('a' + i % 16) : bytes[i];
        }
        return bytes;
    }

    @CanIgnoreReturnValue
    Sample with(UnaryOperator<WriteOptions> change) {
        options = change.apply(options);
        return this;
    }

    Sample codec(Codec codec) {
        return with(old -> old.withCodec(codec));
    }

    Sample encrypted(int keyNumber) {
        return with(old -> old.withKey(CipherMode.ECB, key(keyNumber), KeyGuid.DEFAULT));
    }

    Sample mountPoint(String mountPoint) {
        return with(old -> old.withMountPoint(mountPoint));
    }

    Sample version(PakVersion version) {
        return layout(PakWriter.Layout.of(version));
    }

    @CanIgnoreReturnValue
    Sample layout(PakWriter.Layout layout) {
        pak = layout;
        return this;
    }

    @CanIgnoreReturnValue
    Sample layout(IoStoreWriter.Layout layout) {
        toc = layout;
        return this;
    }

    /** Leaves a hole before the first entry. */
    Sample after(long bytes) {
        gap = bytes;
        return this;
    }

    @CanIgnoreReturnValue
    Sample file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    Sample file(String name, byte[] bytes) {
        return chunk(null, name, Content.of(bytes));
    }

    @CanIgnoreReturnValue
    Sample chunk(ChunkId id, String name, Content content) {
        items.add(new Item(id, name, content));
        return this;
    }

    Sample chunk(ChunkId id, String name, String text) {
        return chunk(id, name, Content.of(text.getBytes(UTF_8)));
    }

    @CanIgnoreReturnValue
    Sample add(Cooked cooked, ZenLayout layout) {
        return add(cooked, layout.write(cooked, false));
    }

    /** A package in IoStore, with its imports in the container header. */
    @CanIgnoreReturnValue
    Sample add(Cooked cooked, byte[] bytes) {
        imports.put(Cooked.path(cooked.name()), cooked.importedIds());
        return file(Cooked.path(cooked.name()), bytes);
    }

    @CanIgnoreReturnValue
    Sample delete(String name) {
        return chunk(null, name, (Content) null);
    }

    @CanIgnoreReturnValue
    Path write() {
        try {
            Files.createDirectories(path.getParent());
            if (path.toString().endsWith(".utoc")) {
                writeIoStore();
            } else {
                writePak();
            }
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writePak() throws IOException {
        try (var writer = new PakWriter(path, pak, options)) {
            writer.skip(gap);
            for (Item item : items) {
                if (item.content == null) {
                    writer.delete(item.path);
                } else {
                    writer.add(item.path, item.content);
                }
            }
            writer.commit();
        }
    }

    private void writeIoStore() throws IOException {
        try (var writer = new IoStoreWriter(path, toc, options)) {
            writer.skip(gap);
            for (Item item : items) {
                if (imports.containsKey(item.path)) {
                    writer.addPackage(item.path, item.content, imports.get(item.path));
                } else if (item.id == null) {
                    writer.add(item.path, item.content);
                } else {
                    writer.add(item.id, item.path, item.content);
                }
            }
            writer.commit();
        }
    }
}
