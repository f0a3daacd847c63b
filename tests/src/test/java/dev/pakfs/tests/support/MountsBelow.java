package dev.pakfs.tests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The mounts below a test's folder, for a test that does not choose their names. */
public final class MountsBelow {
    private MountsBelow() {}

    public static List<String> below(Path folder) {
        try {
            return Files.readAllLines(Path.of("/proc/self/mountinfo")).stream()
                    .map(row -> row.split(" ", -1)[4].replace("\\040", " "))
                    .filter(point -> point.startsWith(folder + "/"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void clearBelow(Path folder) {
        below(folder).forEach(point -> Run.shell("umount -f \"$1\" || fusermount3 -uz \"$1\"", point));
    }
}
