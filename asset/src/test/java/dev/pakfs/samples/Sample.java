package dev.pakfs.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.write.WriteOptions;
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
import org.jspecify.annotations.Nullable;

/** Builds a container for a test, through our own writers. The file's extension chooses the format. */
public final class Sample {
    public static final AesKey KEY = key(1);

    private final Path path;
    private final List<Item> items = new ArrayList<>();
    private WriteOptions options = WriteOptions.DEFAULT;
    private PakWriter.Layout pak = PakWriter.Layout.of(PakVersion.V11);
    private IoStoreWriter.Layout toc = IoStoreWriter.Layout.of(8);
    private long gap;

    /** An item without content is a delete record, and one without a path is a nameless chunk. */
    private record Item(
            @Nullable ChunkId id,
            @Nullable String path,
            @Nullable Content content) {}

    private final Map<String, long[]> imports = new HashMap<>();

    private Sample(Path path) {
        this.path = path;
    }

    public static Sample at(Path folder, String name) {
        return new Sample(folder.resolve(name));
    }

    public static AesKey key(int number) {
        return new AesKey(HexFormat.of().parseHex(hex(number)));
    }

    public static String hex(int keyNumber) {
        return HexFormat.of().formatHex(noise(32, keyNumber));
    }

    public static byte[] noise(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Bytes that compress, and differ from place to place. */
    public static byte[] prose(int size, long seed) {
        byte[] bytes = noise(size, seed);
        for (int i = 0; i < size; i++) {
            bytes[i] = i % 16 < 12 ? (byte) ('a' + i % 16) : bytes[i];
        }
        return bytes;
    }

    @CanIgnoreReturnValue
    public Sample with(UnaryOperator<WriteOptions> change) {
        options = change.apply(options);
        return this;
    }

    public Sample codec(Codec codec) {
        return with(old -> old.withCodec(codec));
    }

    public Sample encrypted(int keyNumber) {
        return with(old -> old.withKey(CipherMode.ECB, key(keyNumber), KeyGuid.DEFAULT));
    }

    public Sample mountPoint(String mountPoint) {
        return with(old -> old.withMountPoint(mountPoint));
    }

    public Sample version(PakVersion version) {
        return layout(PakWriter.Layout.of(version));
    }

    @CanIgnoreReturnValue
    public Sample layout(PakWriter.Layout layout) {
        pak = layout;
        return this;
    }

    @CanIgnoreReturnValue
    public Sample layout(IoStoreWriter.Layout layout) {
        toc = layout;
        return this;
    }

    /** Leaves a hole before the first entry. */
    public Sample after(long bytes) {
        gap = bytes;
        return this;
    }

    @CanIgnoreReturnValue
    public Sample file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public Sample file(String name, byte[] bytes) {
        return chunk(null, name, Content.of(bytes));
    }

    @CanIgnoreReturnValue
    public Sample chunk(@Nullable ChunkId id, @Nullable String name, @Nullable Content content) {
        items.add(new Item(id, name, content));
        return this;
    }

    public Sample chunk(ChunkId id, String name, String text) {
        return chunk(id, name, Content.of(text.getBytes(UTF_8)));
    }

    @CanIgnoreReturnValue
    public Sample add(SamplePackage cooked, SampleZenHeader layout) {
        return add(cooked, layout.write(cooked, false));
    }

    /** A package in IoStore, with its imports in the container header. */
    @CanIgnoreReturnValue
    public Sample add(SamplePackage cooked, byte[] bytes) {
        imports.put(SamplePackage.path(cooked.name()), cooked.importedIds());
        return file(SamplePackage.path(cooked.name()), bytes);
    }

    @CanIgnoreReturnValue
    public Sample delete(String name) {
        return chunk(null, name, (Content) null);
    }

    @CanIgnoreReturnValue
    public Path write() {
        try {
            Files.createDirectories(requireNonNull(path.getParent()));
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
                    writer.delete(requireNonNull(item.path));
                } else {
                    writer.add(requireNonNull(item.path), item.content);
                }
            }
            writer.commit();
        }
    }

    private void writeIoStore() throws IOException {
        try (var writer = new IoStoreWriter(path, toc, options)) {
            writer.skip(gap);
            for (Item item : items) {
                Content content = requireNonNull(item.content, "IoStore has no delete records");
                long[] imported = imports.get(item.path);
                if (imported != null) {
                    writer.addPackage(requireNonNull(item.path), content, imported);
                } else if (item.id == null) {
                    writer.add(requireNonNull(item.path), content);
                } else {
                    writer.add(item.id, item.path, content);
                }
            }
            writer.commit();
        }
    }
}
