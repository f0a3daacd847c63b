package dev.pakfs.bench;

import static java.util.Objects.requireNonNull;

import dev.pakfs.samples.AssetBytes;
import dev.pakfs.samples.SamplePackage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code pack} beside {@code mksquashfs}, and {@code diff} of large builds, from start to exit. */
record PatchSuites(BenchFolder work, BenchSettings settings) {
    private static final List<String> FORMATS = List.of("pak", "utoc");
    private static final int DIFF_FILES = 200_000;

    List<Suite> all() {
        return List.of(
                new Suite("pack", "pack beside mksquashfs, on one core, and again after a 1% change", this::pack),
                new Suite("diff", "diff and snapshot of IoStore builds of 200,000 files", this::diff));
    }

    private void pack() throws IOException {
        var table = new MarkdownTable(List.of("command", "seconds", "MB", "ratio", "of"));
        pack("zlib", 9, table);
        pack("zlib", 6, table);
        pack("zstd", 3, table);
        table.print("packing 1 GB in 20,001 files: median (least-most)");
    }

    /** {@code --only} picks among names such as "zlib 9 mksquashfs" and "zstd 3 utoc". */
    private void pack(String codec, int level, MarkdownTable table) throws IOException {
        String label = codec + " " + level;
        List<String> formats = FORMATS.stream()
                .filter(format -> settings.wants(label + " " + format))
                .toList();
        Path files = files();
        Path edited = edited();
        Path out = work.path("packed");
        Map<String, Measurements> seconds = new HashMap<>();
        Map<String, Long> sizes = new HashMap<>();
        for (int round = 0; round < settings.roundsOr(3); round++) {
            ChildProcesses.run("rm", "-rf", out);
            Path image = Files.createDirectories(out).resolve("image");
            if (settings.wants(label + " mksquashfs")) {
                List<?> same =
                        List.of("-comp", codec.replace("zlib", "gzip"), "-Xcompression-level", level, "-b", "64K");
                warm(files);
                time(
                        seconds,
                        "peer",
                        List.of("mksquashfs", files, image, same, "-no-fragments", "-quiet", "-no-progress"));
                sizes.put("peer", Files.size(image));
            }
            for (String format : formats) {
                List<?> pack = List.of(work.launcher(), "pack", "--codec", codec, "--level", level, "--engine", "5.6");
                Path store = out.resolve(format);
                Path second = out.resolve("second." + format);
                warm(files);
                time(seconds, format, List.of(pack, files, "-o", out.resolve("first." + format), "--store", store));
                sizes.put(format, Files.size(out.resolve("first." + format.replace("utoc", "ucas"))));
                warm(edited, store);
                time(seconds, format + " again", List.of(pack, edited, "-o", second, "--store", store));
                ChildProcesses.run(work.launcher(), "diff", second, edited, "--no-store");
                if (level == 9 && format.equals("utoc")) {
                    List<?> fresh = List.of("-o", out.resolve("third.utoc"), "--store", out.resolve("pinned"));
                    warm(files);
                    time(seconds, format + " pinned", List.of("taskset", "-c", "0", pack, files, fresh));
                }
            }
        }
        ChildProcesses.run("rm", "-rf", out);
        addRows(label, formats, seconds, sizes, table);
    }

    private static void addRows(
            String label,
            List<String> formats,
            Map<String, Measurements> seconds,
            Map<String, Long> sizes,
            MarkdownTable table) {
        Measurements peer = seconds.get("peer");
        if (peer != null) {
            table.add("mksquashfs, " + label, List.of(peer.withSpread(2), megabytes(sizes.get("peer")), "", ""));
        }
        for (String format : formats) {
            Measurements own = requireNonNull(seconds.get(format));
            Measurements again = requireNonNull(seconds.get(format + " again"));
            Measurements pinned = seconds.get(format + " pinned");
            String ratio = peer == null ? "" : peer.over(own).withSpread(2);
            table.add(
                    "pack ." + format + ", " + label,
                    List.of(own.withSpread(2), megabytes(sizes.get(format)), ratio, "the speed of mksquashfs"));
            table.add(
                    "  after a 1% change",
                    List.of(again.withSpread(2), "", own.over(again).withSpread(2), "the speed of the first"));
            if (pinned != null) {
                table.add(
                        "  on one core",
                        List.of(pinned.withSpread(2), "", pinned.over(own).withSpread(2), "the time on all"));
            }
        }
    }

    /** Brings the inputs into the page cache, which some machines empty by themselves. */
    private static void warm(Path... folders) throws IOException {
        ChildProcesses.run("sh", "-c", "find \"$@\" -type f -exec cat {} + >/dev/null", "sh", List.of(folders));
    }

    private void diff() throws IOException {
        Path before = build("diff-old", false);
        Path after = build("diff-new", true);
        Path snapshot = work.path("diff.snapshot");
        List<?> diff = List.of(work.launcher(), "diff", "--max-size", "1G", "--no-store");
        Map<String, Measurements> seconds = new LinkedHashMap<>();
        for (int round = 0; round < settings.roundsOr(5); round++) {
            warm(before, after);
            time(seconds, "diff, 1% changed", List.of(diff, before, after));
            time(seconds, "snapshot", List.of(work.launcher(), "snapshot", before, "-o", snapshot));
            time(seconds, "diff from the snapshot", List.of(diff, snapshot, after));
        }
        if (!ChildProcesses.run(diff, snapshot, after).contains(" " + DIFF_FILES / 100 + " changed")) {
            throw new IOException("diff did not find the changed files");
        }
        var table = new MarkdownTable(List.of("command", "seconds"));
        seconds.forEach((name, series) -> table.add(name, List.of(series.withSpread(2))));
        table.print("IoStore builds of 200,000 files, with a snapshot of " + megabytes(Files.size(snapshot))
                + " MB: median (least-most)");
    }

    /** What an earlier run wrote is on disk first, so that no run pays for another. */
    private static void time(Map<String, Measurements> seconds, String name, List<?> command) throws IOException {
        ChildProcesses.run("sync");
        seconds.computeIfAbsent(name, key -> new Measurements()).add(ChildProcesses.time(command));
    }

    private static String megabytes(@Nullable Long bytes) {
        return MarkdownTable.number(requireNonNull(bytes) / 1e6, 0);
    }

    /** The usual corpus as bulk data, which both formats take. */
    private Path files() throws IOException {
        Path corpus = Corpus.generated(work).files();
        return work.once("bulk", folder -> link(corpus, folder));
    }

    /** One small file in a hundred is new, and so is one block in a hundred of the large one. */
    private Path edited() throws IOException {
        Path corpus = Corpus.generated(work).files();
        return work.once("bulk-edited", folder -> {
            link(corpus, folder);
            var bytes = new AssetBytes(2);
            List<String> small = Corpus.smallFiles();
            for (int i = 0; i < small.size(); i += 100) {
                Path file = folder.resolve(asBulk(small.get(i)));
                byte[] content = bytes.next((int) Files.size(file));
                Files.delete(file);
                Files.write(file, content);
            }
            Path large = Files.copy(
                    corpus.resolve(Corpus.LARGE), folder.resolve(Corpus.LARGE), StandardCopyOption.REPLACE_EXISTING);
            try (FileChannel file = FileChannel.open(large, StandardOpenOption.WRITE)) {
                for (long at = 0; at < file.size(); at += 100L * Corpus.BLOCK) {
                    file.write(ByteBuffer.wrap(bytes.next(Corpus.BLOCK)), at);
                }
            }
        });
    }

    private static void link(Path corpus, Path folder) throws IOException {
        for (String path : Corpus.smallFiles()) {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.createLink(folder.resolve(asBulk(path)), corpus.resolve(path));
        }
        Files.copy(corpus.resolve(Corpus.LARGE), folder.resolve(Corpus.LARGE));
    }

    private static String asBulk(String path) {
        return path.replace(".uasset", ".ubulk");
    }

    /** Packages of about 2 KiB, each of which imports the one before it. */
    private Path build(String name, boolean edited) throws IOException {
        var bytes = new AssetBytes(1);
        var other = new AssetBytes(2);
        SampleFormat.Filler filler = (files, packages) -> {
            for (int i = 0; i < DIFF_FILES; i++) {
                byte[] body = bytes.next(1500);
                SamplePackage cooked = SamplePackage.of(packageName(i), packageName(Math.max(0, i - 1)));
                packages.add(cooked, edited && i % 100 == 0 ? other.next(1500) : body);
            }
        };
        return work.once(name, folder -> SampleFormat.IOSTORE.write(folder, "Game", Corpus.ZLIB, filler));
    }

    private static String packageName(int number) {
        return "/Game/Zone" + number / 10_000 + "/Folder" + number / 100 + "/Asset" + number;
    }
}
