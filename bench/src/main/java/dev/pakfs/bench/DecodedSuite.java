package dev.pakfs.bench;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The decoded view beside the asset view, on copies of the packages that the engine cooked. */
record DecodedSuite(BenchFolder work, BenchSettings settings) {
    private static final int PACKAGES = 200_000;
    private static final int PACKAGES_IN_FOLDER = 100;
    // The few larger packages would make the build tens of gigabytes of JSON.
    private static final int MAX_PACKAGE_BYTES = 16 << 10;
    private static final String TABLE = "CUE4ParseFixtures/Content/Fixtures/DataTables/DT_AllProperties.uasset.json";
    private static final List<String> DECODED = List.of("--view", "decoded");

    /** A package's bytes, and the ids that the container header lists as its imports. */
    private record Original(Content bytes, List<Long> imports) {}

    void run() throws IOException {
        Path engine = work.fixtures().resolve("UE5_8/IoStore/Tagged");
        List<Path> originals = List.of(engine.resolve("global.utoc"), engine.resolve("Uncompressed"));
        Path copies = work.once("engine-copies-" + PACKAGES, folder -> writeCopies(originals, folder));
        List<?> build = List.of(originals, copies);
        var table = new MarkdownTable(List.of("", "asset view", "decoded view", "ratio"));
        if (settings.wants("mount")) {
            compare(table, "seconds to mount", 7, view -> secondsToMount(List.of(build, view)));
        }
        if (settings.wants("extract")) {
            Measurements onAllCores =
                    compare(table, "seconds to extract", 3, view -> secondsToExtract(List.of(), List.of(build, view)));
            var onOneCore = new Measurements();
            for (int round = 0; round < settings.roundsOr(3); round++) {
                onOneCore.add(secondsToExtract(List.of("taskset", "-c", "0"), List.of(build, DECODED)));
            }
            table.add(
                    "the same on one core, and over all cores",
                    List.of(
                            "",
                            onOneCore.withSpread(2),
                            onOneCore.over(onAllCores).withSpread(2)));
        }
        if (settings.wants("grep")) {
            compare(table, "peak MB after grep -r", 1, view -> megabytesAfterGrep(List.of(build, view)));
        }
        table.print(String.format(Locale.ROOT, "%,d packages: median (least-most)", PACKAGES));
        if (settings.wants("mod")) {
            timeMod(List.of(engine, engine.resolve("Uncompressed"), copies));
        }
    }

    /** One edited table becomes a mod. {@code patch} takes one source, so the containers are linked into one folder. */
    private void timeMod(List<Path> folders) throws IOException {
        Path paks = work.once("engine-copies-linked", folder -> {
            Files.createDirectories(folder);
            for (Path source : folders) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(source, "*.{utoc,ucas}")) {
                    for (Path file : files) {
                        Files.createSymbolicLink(folder.resolve(file.getFileName()), file.toAbsolutePath());
                    }
                }
            }
        });
        Path edits = work.once("edited-table", folder -> {
            ChildProcesses.run(work.launcher(), "extract", paks, DECODED, "--include", TABLE, "-o", folder);
            Files.writeString(
                    folder.resolve(TABLE),
                    Files.readString(folder.resolve(TABLE)).replace("\"Number\": 305419896", "\"Number\": 14"));
        });
        Path mod = work.path("table-mod");
        var listing = new Measurements();
        var patching = new Measurements();
        for (int round = 0; round < settings.roundsOr(7); round++) {
            ChildProcesses.run("rm", "-rf", mod);
            listing.add(ChildProcesses.time(work.launcher(), "ls", paks));
            patching.add(
                    ChildProcesses.time(work.launcher(), "patch", paks, edits, "--partial", "--no-store", "-o", mod));
            if (!Files.isDirectory(mod)) {
                throw new IOException("the edit of " + TABLE + " gave no mod");
            }
        }
        var table = new MarkdownTable(List.of("", "ls", "patch --partial", "ratio"));
        table.add(
                "seconds",
                List.of(
                        listing.withSpread(2),
                        patching.withSpread(2),
                        patching.over(listing).withSpread(2)));
        table.print("One edited table becomes a mod: median (least-most)");
    }

    private interface Measurement {
        double of(List<String> viewOptions) throws IOException;
    }

    /** Adds a row, and gives the decoded view's figures. */
    private Measurements compare(MarkdownTable table, String label, int rounds, Measurement measurement)
            throws IOException {
        var assets = new Measurements();
        var decoded = new Measurements();
        for (int round = 0; round < settings.roundsOr(rounds); round++) {
            assets.add(measurement.of(List.of()));
            decoded.add(measurement.of(DECODED));
        }
        table.add(
                label,
                List.of(
                        assets.withSpread(2),
                        decoded.withSpread(2),
                        decoded.over(assets).withSpread(2)));
        return decoded;
    }

    private double secondsToMount(List<?> arguments) throws IOException {
        long start = System.nanoTime();
        Competitor.Mount mount = Competitor.mountPakfs(work, List.of(), arguments);
        double seconds = (System.nanoTime() - start) / 1e9;
        mount.close();
        return seconds;
    }

    private double secondsToExtract(List<String> prefix, List<?> arguments) throws IOException {
        Path out = work.path("extracted-copies");
        ChildProcesses.run("rm", "-rf", out);
        ChildProcesses.run("sync");
        double seconds = ChildProcesses.time(
                prefix, work.launcher(), "extract", arguments, "--include", "*/Content/Copies", "-o", out);
        ChildProcesses.run("rm", "-rf", out);
        return seconds;
    }

    private double megabytesAfterGrep(List<?> arguments) throws IOException {
        try (Competitor.Mount mount = Competitor.mountPakfs(work, List.of(), arguments)) {
            ChildProcesses.run("grep", "-rlF", "DT_AllProperties", mount.folder());
            return mount.peakMegabytes();
        }
    }

    /** The copies import the originals, so that their references resolve. */
    private static void writeCopies(List<Path> sources, Path folder) throws IOException {
        List<Original> originals = originalsIn(sources);
        Path toc = Files.createDirectories(folder).resolve("Copies.utoc");
        try (var store = new IoStoreWriter(toc, IoStoreWriter.Layout.of(8), Corpus.ZSTD)) {
            for (int number = 0; number < PACKAGES; number++) {
                Original original = originals.get(number % originals.size());
                store.addPackage(
                        "CUE4ParseFixtures/Content/Copies/Set" + number / PACKAGES_IN_FOLDER + "/Asset" + number
                                + PackageFile.ASSET,
                        original.bytes,
                        original.imports.stream().mapToLong(Long::longValue).toArray());
            }
            store.commit();
        }
    }

    /** The packages of one file each that have no picture and no sound. */
    private static List<Original> originalsIn(List<Path> sources) throws IOException {
        List<Original> originals = new ArrayList<>();
        try (Build build = Build.openReadable(
                sources.stream().map(Source::of).toList(), BuildOptions.of(KeyRing.EMPTY, line -> {}))) {
            PackageGraph graph = build.packages();
            ContentView decoded = new ViewSettings(ViewSettings.Form.DECODED, null, null, null).open(build);
            for (PackageNode node : graph.all()) {
                List<Integer> files = graph.files(node);
                if (files.size() == 1
                        && graph.size(node) <= MAX_PACKAGE_BYTES
                        && decoded.filesFrom(files.get(0)).length == 1) {
                    try (Content stored = graph.tree().entry(files.get(0)).open()) {
                        List<Long> imports = graph.imports(node).stream()
                                .map(PackageNode::id)
                                .toList();
                        originals.add(new Original(Content.of(stored.bytes(0, (int) stored.size())), imports));
                    }
                }
            }
        }
        return originals;
    }
}
