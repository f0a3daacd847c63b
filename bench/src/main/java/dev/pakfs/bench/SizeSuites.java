package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Time to mounted and memory, for the smallest of builds and for a very large one. */
record SizeSuites(BenchFolder workspace, BenchSettings settings) {
    private static final int CONTAINERS = 50;

    private static final int PATH_LENGTH = 100;
    private static final long BYTES_TO_DECODE = 20_000_000_000L;

    void small() throws IOException {
        Path game = workspace.once("sample", SampleGame::write);
        MarkdownTable table = timesToMounted(Map.of("the demo's game", game));
        table.print("a small build: median (least-most)");
        try (Competitor.Mount mount = Competitor.mountPakfs(
                workspace, List.of(), List.of(game, "--fileopen-log", workspace.path("open.log")))) {
            ReadLoad.FIND.run(workspace, List.of(), mount.folder());
            ChildProcesses.run("sleep", 3);
            double before = mount.cpuSeconds();
            ChildProcesses.run("sleep", 20);
            System.out.println(
                    "\nCPU seconds in 20 idle seconds: " + MarkdownTable.number(mount.cpuSeconds() - before, 2));
        }
    }

    void large() throws IOException {
        Map<String, Path> builds = new LinkedHashMap<>();
        for (SampleFormat format : SampleFormat.values()) {
            builds.put(Names.fold(format.name()), millions(1, format));
        }
        timesToMounted(builds).print("1,000,000 files in 50 containers, paths of 100 characters: median (least-most)");

        Path data = Corpus.generated(workspace).packed(SampleFormat.PAK, WriteOptions.DEFAULT.withCodec(Codec.ZSTD), 1);
        try (Competitor.Mount mount =
                Competitor.mountPakfs(workspace, List.of(), List.of(millions(1, SampleFormat.IOSTORE), data))) {
            JsonObject status;
            do {
                ChildProcesses.run(
                        workspace.path("load"), "direct", mount.folder().resolve(Corpus.LARGE), 4, 4096, 200_000);
                status = JsonParser.parseString(
                                ChildProcesses.run(workspace.launcher(), "status", mount.folder(), "--json"))
                        .getAsJsonObject();
            } while (status.get("bytesDecoded").getAsLong() < BYTES_TO_DECODE);
            System.out.println("\nWith " + status.get("files") + " files, after decoding "
                    + MarkdownTable.number(status.get("bytesDecoded").getAsLong() / 1e9, 1)
                    + " GB through random 4 KiB reads: peak "
                    + MarkdownTable.number(mount.peakMegabytes(), 0) + " MB resident, with a cache bound of "
                    + MarkdownTable.number(status.get("cacheSize").getAsLong() / 1e6, 0) + " MB");
        }
    }

    /** A build of so many million files in 50 containers. */
    Path millions(int count, SampleFormat format) throws IOException {
        return workspace.once(
                count + "-million-" + Names.fold(format.name()),
                folder -> write(folder, format, count * 1_000_000 / CONTAINERS));
    }

    private MarkdownTable timesToMounted(Map<String, Path> builds) throws IOException {
        var table = new MarkdownTable(List.of("build", "seconds to mounted", "peak resident MB"));
        for (var build : builds.entrySet()) {
            var seconds = new Measurements();
            var megabytes = new Measurements();
            for (int round = 0; round < settings.roundsOr(7); round++) {
                long start = System.nanoTime();
                try (Competitor.Mount mount = Competitor.mountPakfs(workspace, List.of(), List.of(build.getValue()))) {
                    seconds.add((System.nanoTime() - start) / 1e9);
                    megabytes.add(mount.peakMegabytes());
                }
            }
            table.add(build.getKey(), List.of(seconds.withSpread(2), megabytes.withSpread(0)));
        }
        return table;
    }

    /** Folders hold 20 files each. Half of each path is the file's own name, which no two files share. */
    private static void write(Path folder, SampleFormat format, int filesEach) throws IOException {
        Files.createDirectories(folder);
        for (int container = 0; container < CONTAINERS; container++) {
            try (SampleFormat.Writer writer =
                    format.open(folder.resolve("pakchunk" + container), WriteOptions.DEFAULT)) {
                for (int number = container * filesEach; number < (container + 1) * filesEach; number++) {
                    String start = String.format(
                            Locale.ROOT,
                            "Game/Content/Environments/Region%03d/PropSet%06d/SM_%07d_",
                            number / 4000,
                            number / 20,
                            number);
                    String path = start + "x".repeat(PATH_LENGTH - start.length() - ".uasset".length()) + ".uasset";
                    writer.add(path, Content.of(start.getBytes(UTF_8)));
                }
                writer.commit();
            }
        }
    }
}
