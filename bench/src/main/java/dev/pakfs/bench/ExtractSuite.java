package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code pakfs extract} beside {@code unsquashfs}, from start to exit. */
record ExtractSuite(BenchFolder work, BenchSettings settings) {
    void run() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path outputs = work.path("extracted");
        ChildProcesses.run("rm", "-rf", outputs);
        Path out = Files.createDirectory(outputs).resolve("new");
        Path image = corpus.squashfs("zstd", 3);
        var turns = new Turns(settings)
                .add("unsquashfs", () -> time(corpus, out, List.of("unsquashfs", "-q", "-n", "-d", out, image)));
        for (SampleFormat format : SampleFormat.values()) {
            Path packed = corpus.packed(format, Corpus.ZSTD, 1);
            turns.add(
                    "pakfs, " + format.label(),
                    () -> time(corpus, out, List.of(work.launcher(), "extract", packed, "-o", out)));
        }
        turns.run("extracting 1 GB of zstd", 5);
        ChildProcesses.run("rm", "-rf", outputs);
    }

    private static double time(Corpus corpus, Path out, List<?> command) throws IOException {
        ChildProcesses.run("sync");
        touchMemory();
        double seconds = ChildProcesses.time(command);
        ChildProcesses.run("diff", "-r", corpus.files(), out);
        // Kept until the end, because ext4 is slow to make files where some have just been deleted.
        Files.move(out, out.resolveSibling("kept-" + System.nanoTime()));
        return seconds;
    }

    /** A virtual machine's first use of a page can cost more than the write that needs it, and varies widely. */
    private static void touchMemory() throws IOException {
        ChildProcesses.run("dd", "if=/dev/zero", "of=/dev/null", "bs=1500M", "count=1", "status=none");
    }
}
