package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a game client pays for being watched: its reads of a container, beside the same reads from the page cache. */
record TracedSuite(BenchFolder work, BenchSettings settings) {
    private static final int WINDOW = 256 << 10;
    private static final String DATA = "Game_0_P.ucas";

    private record Pass(double gigabytesASecond, String checksum) {}

    void run() throws IOException {
        Path build = Corpus.generated(work).packed(SampleFormat.IOSTORE, Corpus.ZSTD, 1);
        List<Object> log = List.of("--fileopen-log", work.path("open.log"));
        List<Object> both = List.of(log, "--trace", work.path("trace.jsonl"));
        Map<String, List<Object>> mounts = new LinkedHashMap<>();
        mounts.put("fileopen log", log);
        mounts.put("both logs", both);
        mounts.put("both logs, --exact", List.of(both, "--exact"));
        mounts.put("both logs, jnr", List.of(both, "--backend", "jnr"));
        mounts.keySet().removeIf(name -> !settings.wants(name));

        String checksum = read(build).checksum;
        var direct = new Measurements();
        Map<String, Measurements> speeds = new LinkedHashMap<>();
        for (int round = 0; round < settings.roundsOr(5); round++) {
            direct.add(read(build).gigabytesASecond);
            for (var options : mounts.entrySet()) {
                try (Competitor.Mount mount =
                        Competitor.mountPakfs(work, List.of(), List.of("--view", "build", build, options.getValue()))) {
                    Pass pass = read(mount.folder());
                    if (options.getValue().contains("--exact")) {
                        ChildProcesses.run(work.launcher(), "verify", mount.folder());
                    } else if (!pass.checksum.equals(checksum)) {
                        throw new IOException(options.getKey() + " gave the wrong bytes");
                    }
                    speeds.computeIfAbsent(options.getKey(), name -> new Measurements())
                            .add(pass.gigabytesASecond);
                }
            }
        }
        var table = new MarkdownTable(List.of("reads of 256 KiB", "GB/s", "of the page cache's speed"));
        table.add("the page cache", List.of(direct.withSpread(2), "1"));
        speeds.forEach((name, speed) ->
                table.add(name, List.of(speed.withSpread(2), speed.over(direct).withSpread(2))));
        table.print("traced reads, from a fresh mount: median (least-most)");
    }

    private Pass read(Path folder) throws IOException {
        Path file = folder.resolve(DATA);
        String[] answer = ChildProcesses.run(work.path("load"), "windows", file, WINDOW)
                .strip()
                .split(" ", -1);
        return new Pass(
                (double) (Files.size(file) - Files.size(file) % WINDOW) / Double.parseDouble(answer[0]) / 1e9,
                answer[2]);
    }
}
