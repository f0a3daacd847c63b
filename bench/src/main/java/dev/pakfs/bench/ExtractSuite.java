package dev.pakfs.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code pakfs extract} beside {@code unsquashfs}, from start to exit. */
record ExtractSuite(BenchFolder work, BenchSettings settings) {
    void run() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path outputs = work.path("extracted");
        ChildProcesses.run("rm", "-rf", outputs);
        Path out = Files.createDirectory(outputs).resolve("new");
        Map<String, List<?>> commands = new LinkedHashMap<>();
        commands.put("unsquashfs", List.of("unsquashfs", "-q", "-n", "-d", out, corpus.squashfs("zstd", 3)));
        for (SampleFormat format : SampleFormat.values()) {
            commands.put(
                    "pakfs, " + format.label(),
                    List.of(work.launcher(), "extract", corpus.packed(format, Corpus.ZSTD, 1), "-o", out));
        }
        Map<String, Measurements> seconds = new HashMap<>();
        for (int round = 0; round < settings.roundsOr(5); round++) {
            List<String> order = new ArrayList<>(commands.keySet());
            Collections.rotate(order, round);
            for (String name : order) {
                ChildProcesses.run("sync");
                touchMemory();
                seconds.computeIfAbsent(name, key -> new Measurements())
                        .add(ChildProcesses.time(requireNonNull(commands.get(name))));
                ChildProcesses.run("diff", "-r", corpus.files(), out);
                // Kept until the end, because ext4 is slow to make files where some have just been deleted.
                Files.move(out, outputs.resolve(name + round));
            }
        }
        ChildProcesses.run("rm", "-rf", outputs);
        var table = new MarkdownTable(List.of("command", "seconds", "over unsquashfs"));
        Measurements peer = requireNonNull(seconds.get("unsquashfs"));
        for (String name : commands.keySet()) {
            Measurements own = requireNonNull(seconds.get(name));
            table.add(name, List.of(own.withSpread(2), own.over(peer).withSpread(2)));
        }
        table.print("extracting 1 GB of zstd: median (least-most)");
    }

    /** A virtual machine's first use of a page can cost more than the write that needs it, and varies widely. */
    private static void touchMemory() throws IOException {
        ChildProcesses.run("dd", "if=/dev/zero", "of=/dev/null", "bs=1500M", "count=1", "status=none");
    }
}
