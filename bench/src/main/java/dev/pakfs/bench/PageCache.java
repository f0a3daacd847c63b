package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Takes files out of the kernel's page cache, and leaves all others there. */
final class PageCache {
    private PageCache() {}

    /** Drops a file, or all below a folder. It fails if pages stay, as they do on a tmpfs. */
    static void drop(Path path) throws IOException {
        try (Stream<Path> all = Files.walk(path)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                ChildProcesses.run("sync", file);
                ChildProcesses.run("dd", "if=" + file, "iflag=nocache", "count=0", "status=none");
                long cached = Long.parseLong(
                        ChildProcesses.run("fincore", "-nbo", "RES", file).strip());
                if (cached > Math.max(1 << 20, Files.size(file) / 100)) {
                    throw new IOException(file + " stays in the page cache");
                }
            }
        }
    }
}
