package dev.pakfs.bench;

import dev.pakfs.codec.Codec;
import dev.pakfs.samples.AssetBytes;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The files that are measured, on the local disk and packed in every way: 20,000 of 1 to 60 KiB in 400 folders, and
 * one of 400 MiB.
 */
final class Corpus {
    static final String SMALL = "Game/Content/Small";
    static final String LARGE = "Game/Content/Large.ubulk";
    static final String KEY = "0123456789abcdef".repeat(4);
    static final WriteOptions ZSTD = WriteOptions.DEFAULT.withCodec(Codec.ZSTD);
    static final WriteOptions ZLIB = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);
    static final WriteOptions LZ4 = WriteOptions.DEFAULT.withCodec(Codec.LZ4);
    static final int BLOCK = 1 << 16;

    private static final int SMALL_FILES = 20_000;
    private static final int FOLDERS = 400;
    private static final int LARGE_BLOCKS = 6400;

    private final BenchFolder work;
    private final String name;
    private final Filler filler;

    /** Where the bytes come from. */
    interface Filler {
        byte[] smallFile() throws IOException;

        byte[] block() throws IOException;
    }

    Corpus(BenchFolder work, String name, Filler filler) {
        this.work = work;
        this.name = name;
        this.filler = filler;
    }

    static Corpus generated(BenchFolder work) {
        var bytes = new AssetBytes(1);
        var sizes = new Random(1);
        return new Corpus(work, "generated", new Filler() {
            @Override
            public byte[] smallFile() {
                return bytes.next(1024 + sizes.nextInt(59 << 10));
            }

            @Override
            public byte[] block() {
                return bytes.next(BLOCK);
            }
        });
    }

    static List<String> smallFiles() {
        return IntStream.range(0, SMALL_FILES)
                .mapToObj(i -> String.format(
                        Locale.ROOT, "%s/Folder%03d/Asset%05d.uasset", SMALL, i * FOLDERS / SMALL_FILES, i))
                .toList();
    }

    /** Some of the small files, in a random order that is the same every time. */
    static List<String> shuffledSmallFiles(int count) {
        List<String> names = new ArrayList<>(smallFiles());
        Collections.shuffle(names, new Random(1));
        return names.subList(0, count);
    }

    Path files() throws IOException {
        return work.once(name, folder -> {
            for (String path : smallFiles()) {
                Files.createDirectories(folder.resolve(path).getParent());
                Files.write(folder.resolve(path), filler.smallFile());
            }
            try (OutputStream large = Files.newOutputStream(folder.resolve(LARGE))) {
                for (int i = 0; i < LARGE_BLOCKS; i++) {
                    large.write(filler.block());
                }
            }
        });
    }

    /** Makes a squashfs image with the same blocks as our containers: 64 KiB, no fragments, and the same level. */
    Path squashfs(String codec, int level) throws IOException {
        Path files = files();
        List<?> blocks = List.of("-comp", codec, "-Xcompression-level", level, "-b", "64K", "-no-fragments");
        return work.once(
                name + "-" + codec + ".squashfs",
                image -> ChildProcesses.run(
                        "mksquashfs", files, image, blocks, "-no-duplicates", "-quiet", "-no-progress"));
    }

    /** Makes an EROFS image in LZ4. A cluster has up to that many stored bytes, and at most the plain bytes of a block. */
    Path erofs(int cluster) throws IOException {
        Path files = files();
        return work.once(
                name + "-" + cluster + ".erofs",
                image -> ChildProcesses.run(
                        "mkfs.erofs", "--quiet", "-zlz4", "-C" + cluster, "--max-extent-bytes=" + BLOCK, image, files));
    }

    /** A folder of containers. With several, each is a patch that holds its share and overrides a file of the next. */
    Path packed(SampleFormat format, WriteOptions options, int layers) throws IOException {
        Path files = files();
        String variant = String.join(
                "-",
                name,
                format.name(),
                options.compressor().codec().name(),
                options.cipher().name(),
                "x" + layers);
        List<String> paths = new ArrayList<>(smallFiles());
        paths.add(LARGE);
        return work.once(Names.fold(variant), folder -> {
            for (int layer : IntStream.range(0, layers).toArray()) {
                format.write(folder, "Game_" + layer + "_P", options, (container, packages) -> {
                    for (int i = 0; i < paths.size(); i++) {
                        if (i % layers == layer || (i / layers % 10 == 0 && (i + 1) % layers == layer)) {
                            try (HostFile file = HostFile.open(files.resolve(paths.get(i)), paths.get(i))) {
                                container.add(paths.get(i), file);
                            }
                        }
                    }
                });
            }
        });
    }
}
