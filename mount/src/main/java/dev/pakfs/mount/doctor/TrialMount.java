package dev.pakfs.mount.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Mounts a folder of one file and reads it back. Another process serves it, so that one that hangs can be ended.
 *
 * @param pakfs the command that starts pakfs
 */
record TrialMount(List<String> pakfs) {
    private static final String TEXT = "It works.";
    private static final int TIMEOUT_SECONDS = 60;

    /** Gives what went wrong, if anything did. */
    Optional<String> run(String backend) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("pakfs-doctor");
        Path source = folder.resolve("source");
        Path file = source.resolve("file");
        Path mountPoint = folder.resolve("mnt");
        try {
            Files.createDirectory(source);
            Files.writeString(file, TEXT);
            List<String> command = new ArrayList<>(pakfs);
            command.addAll(
                    List.of("mount", "-f", "--json", "--backend", backend, source.toString(), mountPoint.toString()));
            var daemon = new ProcessBuilder(command).redirectErrorStream(true);
            // A wrong key or library there is no fault of FUSE.
            daemon.environment().keySet().removeIf(name -> name.startsWith("PAKFS_"));
            return read(daemon.start(), mountPoint);
        } finally {
            for (Path path : List.of(file, source, mountPoint, folder)) {
                path.toFile().delete();
            }
        }
    }

    private static Optional<String> read(Process daemon, Path mountPoint) throws InterruptedException {
        Future<?> watchdog = CompletableFuture.runAsync(
                daemon::destroyForcibly, CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS));
        try (BufferedReader output = daemon.inputReader(UTF_8)) {
            List<String> errors = new ArrayList<>();
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith("{")) {
                    return Files.readString(mountPoint.resolve("file")).equals(TEXT)
                            ? Optional.empty()
                            : Optional.of("a file read back wrongly");
                }
                errors.add(line.replace("pakfs: ", "").replace(mountPoint + ": ", ""));
            }
            return Optional.of(errors.isEmpty() ? "it did not come up" : String.join(" ", errors));
        } catch (IOException e) {
            return Optional.of("it mounts, but cannot be read: " + e.getMessage());
        } finally {
            daemon.destroy();
            daemon.waitFor();
            watchdog.cancel(false);
        }
    }
}
