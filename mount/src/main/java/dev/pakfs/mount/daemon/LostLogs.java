package dev.pakfs.mount.daemon;

import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Notes of logs that a background mount could not complete while nobody listened. The next status prints them, once. */
final class LostLogs {
    private static final String EXTENSION = ".lost";

    private LostLogs() {}

    static void leave(MountEntry own, List<String> failures) {
        try {
            List<String> lines = failures.stream()
                    .map(failure ->
                            "the mount on " + own.directory() + " has ended, and a log is incomplete: " + failure)
                    .toList();
            Files.write(own.folder().make().path().resolve(own.pid() + EXTENSION), lines);
        } catch (IOException e) {
            // There is nobody left to tell.
        }
    }

    static void report(PrivateFolder folder, Consumer<String> warnings) {
        for (Path note : folder.list(EXTENSION)) {
            try {
                Files.readAllLines(note).forEach(warnings);
                Files.delete(note);
            } catch (IOException e) {
                // Another command has reported it.
            }
        }
    }
}
