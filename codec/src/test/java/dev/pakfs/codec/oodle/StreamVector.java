package dev.pakfs.codec.oodle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A named stream, as the fixtures beside the project list them. The hash is that of the first {@code hashed} decoded bytes. */
final class StreamVector {
    final String name;
    final byte[] stream;
    final int size;
    final int hashed;
    final String sha256;

    StreamVector(String name, byte[] stream, int size, int hashed, String sha256) {
        this.name = name;
        this.stream = stream;
        this.size = size;
        this.hashed = hashed;
        this.sha256 = sha256;
    }

    /** Reads one folder. Without the fixtures the test is skipped, except in CI, where it fails. */
    static List<StreamVector> readAll(String kind) throws IOException {
        Path shared = Path.of(System.getProperty("pakfs.root")).resolveSibling("shared");
        if ("true".equals(System.getenv("CI"))) {
            assertThat(shared).as("the fixtures, which CI must have").isDirectory();
        }
        assumeTrue(Files.isDirectory(shared), "the Oodle vectors are skipped: there is no " + shared);

        Path folder = shared.resolve("fixtures/oodle").resolve(kind);
        List<String> lines = Files.readAllLines(folder.resolve("index.tsv"));
        List<String> columns = List.of(lines.get(0).split("\t", -1));
        List<StreamVector> vectors = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] row = line.split("\t", -1);
            int size = Integer.parseInt(row[columns.indexOf("decoded_size")]);
            String sha256 = row[columns.indexOf("sha256")];
            byte[] file = Files.readAllBytes(folder.resolve(kind.equals("large") ? row[0] : row[0] + ".bin"));
            if (kind.equals("arrays")) {
                SampleStream wrapped = StreamWriter.holding(file, new byte[size]);
                vectors.add(new StreamVector(row[0], wrapped.stream, wrapped.plain.length, size, sha256));
            } else {
                int prefix = kind.equals("large") ? Integer.parseInt(row[columns.indexOf("prefix_length")]) : 0;
                vectors.add(
                        new StreamVector(row[0], Arrays.copyOfRange(file, prefix, file.length), size, size, sha256));
            }
        }
        assertThat(vectors).isNotEmpty();
        return vectors;
    }
}
