package dev.pakfs.mount.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.mount.platform.BackendName;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * Mounts a small folder in the build view, and reads, writes and starts a program in it. Another process serves it, so
 * that one that hangs can be ended.
 *
 * @param pakfs the command that starts pakfs
 */
record TrialMount(Platform platform, List<String> pakfs) {
    private static final String TEXT = "It works.";
    private static final int EXIT_CODE = 7;
    private static final Duration TIMEOUT = BoundedWait.STALL.multipliedBy(6);

    /** Gives what went wrong, if anything did. */
    Optional<String> run(BackendName backend) throws IOException {
        Path folder = Files.createTempDirectory("pakfs-doctor");
        Path mountPoint = folder.resolve("mnt");
        try {
            Path source = Files.createDirectory(folder.resolve("source"));
            Files.writeString(source.resolve("file"), TEXT);
            List<String> program = platform.writeTrialProgram(source, EXIT_CODE);
            var builder = new ProcessBuilder(new ArrayList<>(pakfs)).redirectErrorStream(true);
            builder.command()
                    .addAll(List.of("mount", "-f", "--json", "--view", "build", "--backend", backend.toString()));
            builder.command().addAll(List.of(source.toString(), mountPoint.toString()));
            // A wrong key or library there is no fault of FUSE.
            builder.environment().keySet().removeIf(name -> name.startsWith("PAKFS_"));
            return tryOut(builder.start(), mountPoint, program);
        } finally {
            WritesFolder.delete(folder.resolve("source"));
            mountPoint.toFile().delete();
            folder.toFile().delete();
        }
    }

    private static Optional<String> tryOut(Process daemon, Path mountPoint, List<String> program) {
        try {
            return BoundedWait.call(
                    TIMEOUT, () -> awaitMount(daemon, mountPoint).or(() -> use(mountPoint, program)));
        } catch (IOException | TimeoutException e) {
            daemon.destroyForcibly();
            return Optional.of("it did not answer within " + TIMEOUT.toSeconds() + " seconds");
        } finally {
            end(daemon, mountPoint);
        }
    }

    private static Optional<String> awaitMount(Process daemon, Path mountPoint) throws IOException {
        BufferedReader output = daemon.inputReader(UTF_8);
        List<String> errors = new ArrayList<>();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("{")) {
                return Optional.empty();
            }
            errors.add(line.replace("pakfs: ", "").replace(mountPoint + ": ", ""));
        }
        return Optional.of(errors.isEmpty() ? "it did not come up" : String.join(" ", errors));
    }

    private static Optional<String> use(Path mountPoint, List<String> program) {
        String step = "a file cannot be read";
        try {
            if (!Files.readString(mountPoint.resolve("file")).equals(TEXT)) {
                return Optional.of("a file read back wrongly");
            }
            step = "a file cannot be written";
            Path written = Files.move(Files.writeString(mountPoint.resolve("new"), TEXT), mountPoint.resolve("saved"));
            if (!Files.readString(written).equals(TEXT)) {
                return Optional.of("a file that was written read back wrongly");
            }
            step = "a program in it cannot be started";
            List<String> command = new ArrayList<>(program);
            command.set(0, mountPoint.resolve(program.get(0)).toString());
            int code = new ProcessBuilder(command).start().onExit().join().exitValue();
            return code == EXIT_CODE ? Optional.empty() : Optional.of("a program in it failed with " + code);
        } catch (IOException e) {
            return Optional.of("it mounts, but " + step + ": " + e);
        }
    }

    private static void end(Process daemon, Path mountPoint) {
        try {
            new Mounts().unmount(mountPoint.toString(), true, warning -> {});
        } catch (PakfsException e) {
            // It never came up, or it is ended below.
        }
        if (!BoundedWait.until(BoundedWait.STALL, () -> !daemon.isAlive())) {
            daemon.destroyForcibly();
        }
    }
}
