package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The patterns in which {@code load.c} reads a mounted corpus. */
enum ReadLoad {
    FIND("find -ls", "find", "", ""),
    WALK_1("small files, walk, 1 reader", "walk", Corpus.SMALL, "1"),
    WALK_4("small files, walk, 4 readers", "walk", Corpus.SMALL, "4"),
    NAMES("small files by shuffled name", "names", "", ""),
    SEQUENCE("large file in sequence", "sequence", Corpus.LARGE, ""),
    RANDOM_4K_1("random 4 KiB, 1 thread", "random", Corpus.LARGE, "1 4096 4000"),
    RANDOM_4K_4("random 4 KiB, 4 threads", "random", Corpus.LARGE, "4 4096 4000"),
    RANDOM_64K_1("random 64 KiB, 1 thread", "random", Corpus.LARGE, "1 65536 2500"),
    RANDOM_64K_4("random 64 KiB, 4 threads", "random", Corpus.LARGE, "4 65536 2500");

    private static final int NAMED_FILES = 10_000;

    private final String label;
    private final String mode;
    private final String target;
    private final String settings;

    /** One run, as the reader saw it. */
    record Result(double wall, double cpu, String checksum) {
        static Result parse(String line) {
            String[] fields = line.strip().split(" ", -1);
            return new Result(Double.parseDouble(fields[0]), Double.parseDouble(fields[1]), fields[2]);
        }
    }

    ReadLoad(String label, String mode, String target, String settings) {
        this.label = label;
        this.mode = mode;
        this.target = target;
        this.settings = settings;
    }

    String label() {
        return label;
    }

    /** Whether a second run on the same mount is worth a row. */
    boolean isRepeatedWarm() {
        return this == FIND || this == WALK_1 || this == SEQUENCE;
    }

    /** {@code prefix} is the start of the reader's command line, such as a {@code taskset}. */
    Result run(BenchFolder work, List<String> prefix, Path folder) throws IOException {
        List<?> more = this == NAMES
                ? List.of(shuffledNames(work))
                : settings.isEmpty() ? List.of() : List.of(settings.split(" "));
        return Result.parse(ChildProcesses.run(prefix, work.path("load"), mode, folder.resolve(target), more));
    }

    private static Path shuffledNames(BenchFolder work) throws IOException {
        return work.once("names", list -> Files.write(list, Corpus.shuffledSmallFiles(NAMED_FILES)));
    }
}
