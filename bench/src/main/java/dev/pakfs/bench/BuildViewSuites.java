package dev.pakfs.bench;

import dev.pakfs.bench.demo.SampleGame;
import dev.pakfs.game.view.BuildView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** What a game client pays for the build view, beside the plain folder: the demo's game, with the corpus added to it. */
record BuildViewSuites(BenchFolder work, BenchSettings settings) {
    private static final int CLIENT_LOADS = 3000;
    private static final String PAKS = "Shooter/Content/Paks";
    private static final String DATA = PAKS + "/Game_0_P.ucas";
    private static final String MOVIE = "Shooter/Content/Movies/Intro.mp4";
    private static final String PROGRAM = "Shooter/Binaries/Linux/libLarge.so";
    private static final String SAVE = "Shooter/Saved/SaveGames/Loaded.txt";

    /** Something that is timed in the root of the build, and that gives the same checksum wherever that is. */
    private interface Task {
        ReadLoad.Result run(Path root) throws IOException;
    }

    void reads() throws IOException {
        Path staged = staged();
        List<Object> log = List.of("--fileopen-log", work.path("open.log"));
        List<Object> both = List.of(log, "--trace", work.path("trace.jsonl"));

        Task windows = root -> load("windows", root.resolve(DATA), BuildView.Settings.ENGINE_WINDOW);
        String checksum = windows.run(staged).checksum();
        new Turns(settings)
                .add("the plain folder", () -> windows.run(staged).wall())
                .add("no log", mounted(windows, checksum))
                .add("--passthrough", mounted(windows, checksum, "--passthrough"))
                .add("fileopen log", mounted(windows, checksum, log))
                .add("both logs", mounted(windows, checksum, both))
                .add("both logs, jnr", mounted(windows, checksum, both, "--backend", "jnr"))
                .run("every 256 KiB of a container, out of order, from a fresh mount", 9);

        Task pages = root -> load("random", root.resolve(DATA), 1, 4096, 20_000);
        String ofPages = pages.run(staged).checksum();
        new Turns(settings)
                .add("the plain folder", () -> pages.run(staged).wall())
                .add("no log", mounted(pages, ofPages))
                .add("--passthrough", mounted(pages, ofPages, "--passthrough"))
                .run("20,000 random reads of 4 KiB in the container, from a fresh mount", 5);

        for (String mode : List.of("sequence", "mapped")) {
            String file = mode.equals("mapped") ? PROGRAM : MOVIE;
            Task whole = root -> load(mode, root.resolve(file));
            String expected = whole.run(staged).checksum();
            new Turns(settings)
                    .add("no log", mounted(whole, expected))
                    .add("fileopen log", mounted(whole, expected, log))
                    .add("fileopen log, --passthrough", mounted(whole, expected, log, "--passthrough"))
                    .add("the plain folder", () -> whole.run(staged).wall())
                    .run(file + ", 400 MiB, " + mode + ", from a fresh mount", 7);
        }
    }

    void client() throws IOException {
        Path staged = staged();
        Path recorded = work.path("client.log");
        List<Object> exact = List.of("--exact", "--fileopen-log", work.path("open.log"));
        String checksum = play(staged).checksum();
        mounted(BuildViewSuites::play, checksum, "--exact", "--fileopen-log", recorded)
                .seconds();

        Turns.Way plain = () -> play(staged).wall();
        new Turns(settings)
                .add("the plain folder", plain)
                .add("no log", mounted(BuildViewSuites::play, checksum))
                .add("--passthrough", mounted(BuildViewSuites::play, checksum, "--passthrough"))
                .add("fileopen log, --exact", mounted(BuildViewSuites::play, checksum, exact))
                .run("a client that loads " + CLIENT_LOADS + " files, from the page cache", 7);
        new Turns(settings)
                .add("the plain folder", cold(plain))
                .add("no log", cold(mountedAndPlayed(checksum)))
                .add("--preload", cold(mountedAndPlayed(checksum, "--preload", recorded)))
                .add("--passthrough", cold(mountedAndPlayed(checksum, "--passthrough")))
                .add(
                        "--passthrough --preload",
                        cold(mountedAndPlayed(checksum, "--passthrough", "--preload", recorded)))
                .run("the same from a cold disk, with the time to mount", 7);
    }

    /** Mounting counts, since it reads from the disk too, and {@code --preload} starts with it. */
    private Turns.Way mountedAndPlayed(String checksum, Object... options) {
        return () -> {
            long start = System.nanoTime();
            Task sinceStart = root -> {
                String loaded = play(root).checksum();
                return new ReadLoad.Result((System.nanoTime() - start) / 1e9, 0, loaded);
            };
            return mounted(sinceStart, checksum, options).seconds();
        };
    }

    private Turns.Way mounted(Task task, String checksum, Object... options) {
        return () -> {
            List<Object> arguments = List.of("--view", "build", staged(), List.of(options));
            try (Competitor.Mount mount = Competitor.mountPakfs(work, List.of(), arguments)) {
                ReadLoad.Result result = task.run(mount.folder());
                if (!result.checksum().equals(checksum)) {
                    throw new IOException("a mount gave the wrong bytes, with " + List.of(options));
                } else if (ChildProcesses.run(work.launcher(), "status", mount.folder())
                        .contains("--passthrough")) {
                    throw new IOException("there is no passthrough here. Leave its rows out with --only");
                }
                return result.wall();
            }
        };
    }

    private Turns.Way cold(Turns.Way way) {
        return () -> {
            PageCache.drop(staged().resolve(PAKS));
            return way.seconds();
        };
    }

    private ReadLoad.Result load(Object... arguments) throws IOException {
        return ReadLoad.Result.parse(ChildProcesses.run(work.path("load"), List.of(arguments)));
    }

    /** The client saves a hash of each file that it has loaded. */
    private static ReadLoad.Result play(Path root) throws IOException {
        double seconds = ChildProcesses.time(root.resolve("Shooter.sh"), "Play.txt");
        String loaded = Files.readString(root.resolve(SAVE));
        Files.delete(root.resolve(SAVE));
        return new ReadLoad.Result(seconds, 0, loaded);
    }

    private Path staged() throws IOException {
        Corpus corpus = Corpus.generated(work);
        Path containers = corpus.packed(SampleFormat.IOSTORE, Corpus.ZSTD, 1);
        Path large = corpus.files().resolve(Corpus.LARGE);
        return work.once("staged", root -> {
            Path paks = root.resolve(PAKS);
            SampleGame.write(paks);
            try (Stream<Path> files = Files.list(containers)) {
                for (Path file : files.toList()) {
                    Files.copy(file, paks.resolve(file.getFileName()));
                }
            }
            // The client finds a container only through a pak.
            SampleFormat.PAK.write(paks, "Game_0_P", Corpus.ZSTD, (files, packages) -> {});
            ChildProcesses.run(work.root().resolve("tests/src/test/c/build"), root.resolve("Shooter"), "Linux");

            Files.createDirectories(root.resolve(MOVIE).getParent());
            Files.copy(large, root.resolve(MOVIE));
            Files.copy(large, root.resolve(PROGRAM));
            Files.write(root.resolve(PROGRAM), new byte[] {0x7F, 'E', 'L', 'F'}, StandardOpenOption.WRITE);

            Files.write(
                    root.resolve("Play.txt"),
                    Corpus.shuffledSmallFiles(CLIENT_LOADS).stream()
                            .map(name -> "load " + name)
                            .toList());
        });
    }
}
