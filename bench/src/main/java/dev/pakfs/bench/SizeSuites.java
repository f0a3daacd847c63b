package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.bench.demo.SampleGame;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Time to mounted and memory, for the smallest of builds and for very large ones. */
record SizeSuites(BenchFolder work, BenchSettings settings) {
    private static final int CONTAINERS = 50;

    private static final int PATH_LENGTH = 100;
    private static final long BYTES_TO_DECODE = 20_000_000_000L;
    private static final List<String> HEADINGS = List.of("build", "seconds to mounted", "peak resident MB");
    private static final String COUNT_FILES = "test \"$(\"$0\" ls \"$1\" | wc -l)\" = \"$2\"";

    void small() throws IOException {
        Path game = work.once("sample", SampleGame::write);
        var table = new MarkdownTable(HEADINGS);
        addRows(table, "the demo's game", game);
        table.print("a small build: median (least-most)");
        try (Competitor.Mount mount =
                Competitor.mountPakfs(work, List.of(), List.of(game, "--fileopen-log", work.path("open.log")))) {
            ReadLoad.FIND.run(work, List.of(), mount.folder());
            ChildProcesses.run("sleep", 3);
            double before = mount.cpuSeconds();
            ChildProcesses.run("sleep", 20);
            System.out.println(
                    "\nCPU seconds in 20 idle seconds: " + MarkdownTable.number(mount.cpuSeconds() - before, 2));
        }
    }

    void large() throws IOException {
        var table = new MarkdownTable(HEADINGS);
        for (SampleFormat format : SampleFormat.values()) {
            addRows(table, format.label(), millions(1, format));
        }
        table.print("1,000,000 files in 50 containers, paths of 100 characters: median (least-most)");

        Path data = Corpus.generated(work).packed(SampleFormat.PAK, Corpus.ZSTD, 1);
        try (Competitor.Mount mount =
                Competitor.mountPakfs(work, List.of(), List.of(millions(1, SampleFormat.IOSTORE), data))) {
            JsonObject status;
            do {
                ChildProcesses.run(work.path("load"), "direct", mount.folder().resolve(Corpus.LARGE), 4, 4096, 200_000);
                status = JsonParser.parseString(ChildProcesses.run(work.launcher(), "status", mount.folder(), "--json"))
                        .getAsJsonObject();
            } while (status.get("bytesDecoded").getAsLong() < BYTES_TO_DECODE);
            System.out.println("\nWith " + status.get("files") + " files, after decoding "
                    + MarkdownTable.number(status.get("bytesDecoded").getAsLong() / 1e9, 1)
                    + " GB through random 4 KiB reads: peak "
                    + MarkdownTable.number(mount.peakMegabytes(), 0) + " MB resident, with a cache bound of "
                    + MarkdownTable.number(status.get("cacheSize").getAsLong() / 1e6, 0) + " MB");
        }
    }

    /** Writes a build of {@code count} million files in 50 containers. */
    private Path millions(int count, SampleFormat format) throws IOException {
        return work.once(
                count + "-million-" + format.label(), folder -> write(folder, format, count * 1_000_000 / CONTAINERS));
    }

    /** Shows whether time and memory grow in line with the number of files. */
    void scale() throws IOException {
        var table = new MarkdownTable(List.of("build", "seconds to mounted", "peak resident MB", "seconds for ls"));
        for (SampleFormat format : SampleFormat.values()) {
            for (int millions : settings.wants(format.label()) ? List.of(1, 10) : List.<Integer>of()) {
                Path build = millions(millions, format);
                List<String> cells = new ArrayList<>(
                        timeMounting(List.of(work), build, settings.roundsOr(3)).get(0));
                var listing = new Measurements();
                for (int round = 0; round < settings.roundsOr(3); round++) {
                    listing.add(ChildProcesses.time(
                            "bash", "-c", COUNT_FILES, work.launcher(), build, millions * 1_000_000));
                }
                cells.add(listing.withSpread(1));
                table.add(format.label() + ", " + millions + " million", cells);
            }
        }
        table.print("50 containers, paths of 100 characters: median (least-most)");
    }

    /** Adds the build's row, and the baseline's if there is one. */
    private void addRows(MarkdownTable table, String label, Path build) throws IOException {
        List<BenchFolder> programs = Stream.concat(
                        Stream.of(work), settings.baseline().map(work::withLauncher).stream())
                .toList();
        List<List<String>> rows = timeMounting(programs, build, settings.roundsOr(7));
        for (int row = 0; row < rows.size(); row++) {
            table.add(row == 0 ? label : label + ", baseline", rows.get(row));
        }
    }

    /** Gives each program's cells for the seconds until mounted and the peak memory. They take turns. */
    private static List<List<String>> timeMounting(List<BenchFolder> programs, Path build, int rounds)
            throws IOException {
        List<Measurements> seconds =
                programs.stream().map(program -> new Measurements()).toList();
        List<Measurements> megabytes =
                programs.stream().map(program -> new Measurements()).toList();
        for (int turn = 0; turn < rounds * programs.size(); turn++) {
            int program = turn % programs.size();
            long start = System.nanoTime();
            try (Competitor.Mount mount = Competitor.mountPakfs(programs.get(program), List.of(), List.of(build))) {
                seconds.get(program).add((System.nanoTime() - start) / 1e9);
                megabytes.get(program).add(mount.peakMegabytes());
            }
        }
        return IntStream.range(0, programs.size())
                .mapToObj(program -> List.of(
                        seconds.get(program).withSpread(2),
                        megabytes.get(program).withSpread(0)))
                .toList();
    }

    /** Folders hold 20 files each. Half of each path is the file's own name, which no two files share. */
    private static void write(Path folder, SampleFormat format, int filesEach) throws IOException {
        for (int container = 0; container < CONTAINERS; container++) {
            int first = container * filesEach;
            format.write(folder, "pakchunk" + container, WriteOptions.DEFAULT, (files, packages) -> {
                for (int number = first; number < first + filesEach; number++) {
                    String start = String.format(
                            Locale.ROOT,
                            "Game/Content/Environments/Region%03d/PropSet%06d/SM_%07d_",
                            number / 4000,
                            number / 20,
                            number);
                    String path = start + "x".repeat(PATH_LENGTH - start.length() - ".uasset".length()) + ".uasset";
                    files.add(path, Content.of(start.getBytes(UTF_8)));
                }
            });
        }
    }
}
