package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The kernel's list of this process's mounts. */
public final class MountTable {
    private static final Path FILE = Path.of("/proc/self/mountinfo");
    private static final String LABEL = Backend.SUBTYPE + ":";

    private MountTable() {}

    /** One mount. {@code label} is its source, and {@code options} are those of its filesystem. */
    record Row(Path directory, String type, String label, String options) {
        boolean isOurs() {
            return type.equals("fuse." + Backend.SUBTYPE) && label.matches(LABEL + "\\d{1,9}");
        }

        /** The daemon's process id. */
        long pid() {
            return Long.parseLong(label.substring(LABEL.length()));
        }

        int owner() {
            return Integer.parseUnsignedInt(options.replaceFirst(".*user_id=(\\d+).*", "$1"));
        }

        /** The kernel still answers {@code stat} on a dead mount from its cache, but not {@code statfs}. */
        boolean isDead() {
            try {
                return Files.getFileStore(directory).getTotalSpace() < 0;
            } catch (AccessDeniedException e) {
                return false;
            } catch (IOException e) {
                return true;
            }
        }
    }

    /** Only Linux has it. */
    public static boolean exists() {
        return System.getProperty("os.name").equals("Linux") && Files.exists(FILE);
    }

    /** Puts the daemon's process id where anyone who sees the mount can find it. */
    static String label(long pid) {
        return LABEL + pid;
    }

    static List<Row> rows() throws PakfsException {
        String text;
        try {
            text = exists() ? new String(Files.readAllBytes(FILE), UTF_8) : "";
        } catch (IOException e) {
            throw PakfsException.unreadable(FILE, e);
        }
        List<Row> rows = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            List<String> fields = List.of(line.split(" ", -1));
            int rest = fields.indexOf("-");
            if (rest > 0) {
                Path directory = Path.of(unescape(fields.get(4)));
                rows.add(new Row(directory, fields.get(rest + 1), fields.get(rest + 2), fields.get(rest + 3)));
            }
        }
        return rows;
    }

    /** The topmost mount on a real path. */
    static Optional<Row> on(Path directory) throws PakfsException {
        return rows().stream().filter(row -> row.directory.equals(directory)).reduce((lower, upper) -> upper);
    }

    private static String unescape(String field) {
        return field.replace("\\040", " ")
                .replace("\\011", "\t")
                .replace("\\012", "\n")
                .replace("\\134", "\\");
    }
}
