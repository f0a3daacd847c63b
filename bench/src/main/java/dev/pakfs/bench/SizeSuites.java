package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Time to mounted and memory, for the smallest of builds and for a very large one. */
record SizeSuites(Workspace workspace, Settings settings) {
    private static final int CONTAINERS = 50;

    private static final int PATH_LENGTH = 100;
    private static final long BYTES_TO_DECODE = 20_000_000_000L;

    void small() throws IOException {
        Path game = workspace.once("sample", SampleGame::write);
        Table table = timesToMounted(Map.of("the demo's game", game));
        table.print("a small build: median (least-most)");
        try (Candidate.Mount mount = Candidate.mountPakfs(
                workspace, List.of(), List.of(game, "--fileopen-log", workspace.path("open.log")))) {
            Load.FIND.run(workspace, List.of(), mount.folder());
            Programs.run("sleep", 3);
            double before = mount.cpuSeconds();
            Programs.run("sleep", 20);
            System.out.println("\nCPU seconds in 20 idle seconds: " + Table.number(mount.cpuSeconds() - before, 2));
        }
    }

    void large() throws IOException {
        Map<String, Path> builds = new LinkedHashMap<>();
        for (Format format : Format.values()) {
            builds.put(Names.fold(format.name()), millions(1, format));
        }
        timesToMounted(builds).print("1,000,000 files in 50 containers, paths of 100 characters: median (least-most)");

        Path data = Corpus.generated(workspace).packed(Format.PAK, WriteOptions.DEFAULT.withCodec(Codec.ZSTD), 1);
        try (Candidate.Mount mount =
                Candidate.mountPakfs(workspace, List.of(), List.of(millions(1, Format.IOSTORE), data))) {
            JsonObject status;
            do {
                Programs.run(workspace.path("load"), "direct", mount.folder().resolve(Corpus.LARGE), 4, 4096, 200_000);
                status = JsonParser.parseString(Programs.run(workspace.launcher(), "status", mount.folder(), "--json"))
                        .getAsJsonObject();
            } while (status.get("bytesDecoded").getAsLong() < BYTES_TO_DECODE);
            System.out.println("\nWith " + status.get("files") + " files, after decoding "
                    + Table.number(status.get("bytesDecoded").getAsLong() / 1e9, 1)
                    + " GB through random 4 KiB reads: peak "
                    + Table.number(mount.peakMegabytes(), 0) + " MB resident, with a cache bound of "
                    + Table.number(status.get("cacheSize").getAsLong() / 1e6, 0) + " MB");
        }
    }

    /** A build of so many million files in 50 containers. */
    Path millions(int count, Format format) throws IOException {
        return workspace.once(
                count + "-million-" + Names.fold(format.name()),
                folder -> write(folder, format, count * 1_000_000 / CONTAINERS));
    }

    private Table timesToMounted(Map<String, Path> builds) throws IOException {
        var table = new Table(List.of("build", "seconds to mounted", "peak resident MB"));
        for (var build : builds.entrySet()) {
            var seconds = new Series();
            var megabytes = new Series();
            for (int round = 0; round < settings.roundsOr(7); round++) {
                long start = System.nanoTime();
                try (Candidate.Mount mount = Candidate.mountPakfs(workspace, List.of(), List.of(build.getValue()))) {
                    seconds.add((System.nanoTime() - start) / 1e9);
                    megabytes.add(mount.peakMegabytes());
                }
            }
            table.add(build.getKey(), List.of(seconds.withSpread(2), megabytes.withSpread(0)));
        }
        return table;
    }

    /** Folders hold 20 files each. Half of each path is the file's own name, which no two files share. */
    private static void write(Path folder, Format format, int filesEach) throws IOException {
        Files.createDirectories(folder);
        for (int container = 0; container < CONTAINERS; container++) {
            try (Format.Writer writer = format.open(folder.resolve("pakchunk" + container), WriteOptions.DEFAULT)) {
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
