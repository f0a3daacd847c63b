package dev.pakfs.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Shows whether code has closed what it opened. */
public final class OpenFiles {
    private OpenFiles() {}

    /** A listing of the JVM's descriptors, with the path that each has open. */
    public static String ofThisProcess() throws IOException {
        Process ls = new ProcessBuilder(
                        "ls", "-l", "/proc/" + ProcessHandle.current().pid() + "/fd")
                .start();
        return new String(ls.getInputStream().readAllBytes(), UTF_8);
    }
}
