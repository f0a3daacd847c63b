package dev.pakfs.mount.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One line of Linux's mount table. {@code source} holds the daemon's process id, and {@code options} its user. */
record MountInfo(Path directory, String type, String source, String options) {
    private static final Path FILE = Path.of("/proc/self/mountinfo");

    static List<MountInfo> read() throws PakfsException {
        String text;
        try {
            text = new String(Files.readAllBytes(FILE), UTF_8);
        } catch (IOException e) {
            throw PakfsException.unreadable(FILE, e);
        }
        List<MountInfo> rows = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            List<String> fields = List.of(line.split(" ", -1));
            int rest = fields.indexOf("-");
            if (rest > 0) {
                Path directory = Path.of(unescape(fields.get(4)));
                rows.add(new MountInfo(directory, fields.get(rest + 1), fields.get(rest + 2), fields.get(rest + 3)));
            }
        }
        return rows;
    }

    boolean isOurs() {
        return type.equals("fuse." + Backend.SUBTYPE) && source.matches(Backend.SUBTYPE + ":\\d{1,9}");
    }

    /** Only for a mount of ours. */
    MountEntry toEntry() {
        int owner = Integer.parseUnsignedInt(options.replaceFirst(".*user_id=(\\d+).*", "$1"));
        long pid = Long.parseLong(source.substring(source.indexOf(':') + 1));
        return new MountEntry(directory, pid, PrivateFolder.ofUnixUser(owner));
    }

    private static String unescape(String field) {
        return field.replace("\\040", " ")
                .replace("\\011", "\t")
                .replace("\\012", "\n")
                .replace("\\134", "\\");
    }
}
