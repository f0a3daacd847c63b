package dev.pakfs.bench;

import com.google.gson.JsonParser;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * One way of serving a corpus.
 *
 * @param files the same corpus on the local disk, which says what the right bytes are
 */
record Candidate(String name, Path files, Starter starter) {
    /** Mounts afresh. {@code prefix} pins the daemon, or is empty. */
    interface Starter {
        Mount start(List<String> prefix) throws IOException;
    }

    /** A live mount. {@code pid} is 0 if no process serves it. */
    record Mount(Path folder, long pid, Closeable unmount) implements Closeable {
        double cpuSeconds() throws IOException {
            return pid == 0 ? 0 : Programs.cpuSeconds(pid);
        }

        double peakMegabytes() throws IOException {
            return pid == 0 ? 0 : Programs.peakMegabytes(pid);
        }

        @Override
        public void close() throws IOException {
            try {
                unmount.close();
            } catch (IOException e) {
                Programs.run("umount", "-f", folder);
                throw e;
            }
        }
    }

    static Candidate disk(Path files) {
        return new Candidate("local disk", files, prefix -> new Mount(files, 0, () -> {}));
    }

    /** With its defaults and the fileopen log on. */
    static Candidate pakfs(Workspace workspace, String name, Path files, Path source, String... options) {
        List<Object> arguments = List.of(source, "--fileopen-log", workspace.path("open.log"), List.of(options));
        return new Candidate(name, files, prefix -> mountPakfs(workspace, prefix, arguments));
    }

    static Mount mountPakfs(Workspace workspace, List<String> prefix, List<?> arguments) throws IOException {
        Path folder = Files.createDirectories(workspace.path("mnt"));
        String answer = Programs.run(prefix, workspace.launcher(), "mount", arguments, folder, "--json");
        return new Mount(
                folder,
                JsonParser.parseString(answer).getAsJsonObject().get("pid").getAsLong(),
                () -> {
                    Programs.run("fusermount3", "-u", folder);
                    // So that its last moments do not fall in the next measurement.
                    LockSupport.parkNanos(50_000_000);
                });
    }

    static Candidate squashfuse(Workspace workspace, String name, Path files, Path image) throws IOException {
        Path program = workspace.squashfuse();
        return new Candidate(name, files, prefix -> {
            Path folder = Files.createDirectories(workspace.path("mnt"));
            Process daemon = Programs.start(prefix, program, "-f", image, folder);
            while (daemon.isAlive() && !Files.exists(folder.resolve(Corpus.LARGE))) {
                LockSupport.parkNanos(500_000);
            }
            return new Mount(folder, daemon.pid(), () -> {
                Programs.run("fusermount3", "-u", folder);
                daemon.onExit().join();
            });
        });
    }

    static Candidate kernelSquashfs(Workspace workspace, Path files, Path image) {
        return new Candidate("kernel squashfs", files, prefix -> {
            Path folder = Files.createDirectories(workspace.path("mnt"));
            Programs.run("mount", "-t", "squashfs", "-o", "loop,ro", image, folder);
            return new Mount(folder, 0, () -> Programs.run("umount", folder));
        });
    }
}
