package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs other programs, each under a time-out, and reads what the kernel says of a process. */
final class ChildProcesses {
    private static final String TIMEOUT_SECONDS = "900";
    private static final double TICKS_PER_SECOND = 100;

    private ChildProcesses() {}

    /** Gives the standard output, and fails unless the program succeeds. Lists are spliced in. */
    static String run(Object... command) throws IOException {
        Process process = start("timeout", "--foreground", TIMEOUT_SECONDS, List.of(command));
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", words(command)) + " failed");
        }
        return out;
    }

    /** The wall seconds of a run. */
    static double time(Object... command) throws IOException {
        long start = System.nanoTime();
        run(command);
        return (System.nanoTime() - start) / 1e9;
    }

    static Process start(Object... command) throws IOException {
        return new ProcessBuilder(words(command))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    static double cpuSeconds(long pid) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) / TICKS_PER_SECOND;
    }

    /** The most that has been resident, in millions of bytes. */
    static double peakMegabytes(long pid) throws IOException {
        String status = Files.readString(Path.of("/proc/" + pid + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) * 1024 / 1e6;
    }

    private static List<String> words(Object... command) {
        List<String> words = new ArrayList<>();
        for (Object word : command) {
            words.addAll(word instanceof List<?> list ? words(list.toArray()) : List.of(word.toString()));
        }
        return words;
    }
}
