package dev.pakfs.bench;

import com.google.gson.JsonParser;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * One way of serving a corpus: pakfs with some options, another filesystem, or the local disk.
 *
 * @param files the same corpus on the local disk, which says what the right bytes are
 * @param coldImages what is dropped from the page cache before each mount
 */
record Competitor(String name, Path files, Starter starter, List<Path> coldImages) {
    Competitor(String name, Path files, Starter starter) {
        this(name, files, starter, List.of());
    }

    /** Mounts afresh. {@code prefix} is the start of the command line, such as a {@code taskset}. */
    interface Starter {
        Mount start(List<String> prefix) throws IOException;
    }

    /** A live mount. {@code pid} is 0 if no process serves it. */
    record Mount(Path folder, long pid, Closeable unmount) implements Closeable {
        double cpuSeconds() throws IOException {
            return pid == 0 ? 0 : ChildProcesses.cpuSeconds(pid);
        }

        double peakMegabytes() throws IOException {
            return pid == 0 ? 0 : ChildProcesses.peakMegabytes(pid);
        }

        @Override
        public void close() throws IOException {
            try {
                unmount.close();
            } catch (IOException e) {
                ChildProcesses.run("umount", "-f", folder);
                throw e;
            }
        }
    }

    static Competitor disk(Path files) {
        return new Competitor("local disk", files, prefix -> new Mount(files, 0, () -> {}));
    }

    /** Mounts with pakfs, with its defaults and the fileopen log on. */
    static Competitor pakfs(BenchFolder work, String name, Path files, Path source, String... options) {
        List<Object> arguments = List.of(source, "--fileopen-log", work.path("open.log"), List.of(options));
        return new Competitor(name, files, prefix -> mountPakfs(work, prefix, arguments));
    }

    static Mount mountPakfs(BenchFolder work, List<String> prefix, List<?> arguments) throws IOException {
        Path folder = Files.createDirectories(work.path("mnt"));
        String answer = ChildProcesses.run(prefix, work.launcher(), "mount", arguments, folder, "--json");
        return new Mount(
                folder,
                JsonParser.parseString(answer).getAsJsonObject().get("pid").getAsLong(),
                () -> {
                    ChildProcesses.run("fusermount3", "-u", folder);
                    // The pause keeps the daemon's exit out of the next measurement.
                    LockSupport.parkNanos(50_000_000);
                });
    }

    /** Another FUSE program, which takes {@code -f IMAGE FOLDER}. */
    static Competitor fuse(BenchFolder work, Path program, Path files, Path image) {
        return new Competitor(String.valueOf(program.getFileName()), files, prefix -> {
            Path folder = Files.createDirectories(work.path("mnt"));
            Process daemon = ChildProcesses.start(prefix, program, "-f", image, folder);
            while (daemon.isAlive() && !Files.exists(folder.resolve(Corpus.LARGE))) {
                LockSupport.parkNanos(500_000);
            }
            return new Mount(folder, daemon.pid(), () -> {
                ChildProcesses.run("fusermount3", "-u", folder);
                daemon.onExit().join();
            });
        });
    }

    /** A filesystem of the kernel's, which only root can mount. */
    static Competitor kernel(BenchFolder work, String name, String type, Path files, Path image) {
        return new Competitor(name, files, prefix -> {
            Path folder = Files.createDirectories(work.path("mnt"));
            ChildProcesses.run("mount", "-t", type, "-o", "loop,ro", image, folder);
            return new Mount(folder, 0, () -> ChildProcesses.run("umount", folder));
        });
    }

    /** The same, but its image, or its folder of containers, is dropped from the page cache before each mount. */
    Competitor onColdDisk(Path image) {
        return new Competitor(name, files, starter, List.of(image));
    }
}
