package dev.pakfs.bench.oodle;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.codec.Decompressor;
import dev.pakfs.codec.Decompressors;
import dev.pakfs.codec.oodle.OodleDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Blocks of one codec, and a buffer to decode each of them into. */
record Workload(Codec codec, List<CompressedBlock> blocks, ByteBuffer plain) {
    static final String ENGINE = "engine";

    /** @param name {@link #ENGINE}, or the file name of a large stream */
    static Workload read(Path fixtures, String name) throws IOException {
        List<CompressedBlock> blocks =
                name.equals(ENGINE) ? EngineBlocks.read(fixtures) : List.of(large(fixtures, name));
        int largest = blocks.stream().mapToInt(CompressedBlock::size).max().orElseThrow();
        return new Workload(Codec.OODLE, blocks, ByteBuffer.allocateDirect(largest));
    }

    private static CompressedBlock large(Path fixtures, String name) throws IOException {
        Path folder = fixtures.resolve("oodle/large");
        for (String line : Files.readAllLines(folder.resolve("index.tsv"))) {
            String[] row = line.split("\t", -1);
            if (row[0].equals(name)) {
                byte[] file = Files.readAllBytes(folder.resolve(name));
                return CompressedBlock.of(
                        file, Integer.parseInt(row[1]), Integer.parseInt(row[2]), Integer.parseInt(row[3]));
            }
        }
        throw new IOException(folder + " lists no " + name);
    }

    /** The same plain data in the same blocks, compressed by Zstd at level 3. */
    Workload asZstd() {
        Decompressor decompressor = decompressor();
        List<CompressedBlock> twins = new ArrayList<>();
        for (CompressedBlock block : blocks) {
            decode(decompressor, block);
            byte[] bytes = new byte[block.size()];
            plain.get(0, bytes);
            byte[] stored = Compressor.of(Codec.ZSTD).compress(bytes);
            twins.add(CompressedBlock.of(stored, 0, stored.length, bytes.length));
        }
        return new Workload(Codec.ZSTD, twins, plain);
    }

    Decompressor decompressor() {
        return new Decompressors(OodleDecompressor::new).of(codec);
    }

    /** Gives the count of bytes decoded. */
    long decodeAll(Decompressor decompressor) {
        long bytes = 0;
        for (CompressedBlock block : blocks) {
            bytes += decode(decompressor, block);
        }
        return bytes;
    }

    int decode(Decompressor decompressor, CompressedBlock block) {
        decompressor.decompress(block.stored().clear(), plain.clear().limit(block.size()));
        return block.size();
    }
}
