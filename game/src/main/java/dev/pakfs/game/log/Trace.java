package dev.pakfs.game.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records every open and read as a line of JSON, with the process behind it. */
public final class Trace {
    private static final int FORMAT_VERSION = 1;
    private static final int MAX_CACHED_CALLERS = 4096;

    private final LogFile log;
    private final Map<Integer, Caller> callers = new ConcurrentHashMap<>();
    // Only the log's thread uses these.
    private long second;
    private String secondText = "";

    /** {@code file} is the container's file that the range is in, in the build view. */
    public record Read(@Nullable String file, long offset, int length, boolean candidate) {}

    private record Caller(int pid, String name) {}

    Trace(LogFile log) {
        this.log = log;
    }

    void opened(Supplier<AccessRecord> access, int thread) {
        // The caller is looked up again, since thread ids are reused and a process may have called exec.
        callers.remove(thread);
        add("open", access, false, null, thread);
    }

    void entryRead(Supplier<AccessRecord> access, boolean candidate, int thread) {
        add("open", access, candidate, null, thread);
    }

    void read(Supplier<AccessRecord> access, Read read, int thread) {
        add("read", access, read.candidate, read, thread);
    }

    void missed(String path, int thread) {
        callers.remove(thread);
        add("missing", () -> new AccessRecord(path, null, Optional::empty, true), false, null, thread);
    }

    private void add(String op, Supplier<AccessRecord> access, boolean candidate, @Nullable Read read, int thread) {
        if (callers.size() > MAX_CACHED_CALLERS) {
            callers.clear();
        }
        Caller caller = callers.computeIfAbsent(thread, Trace::identify);
        // One lock for the clock and the queue keeps the times in order.
        synchronized (this) {
            Instant time = Instant.now();
            log.add(text -> {
                text.append("{\"v\":").append(FORMAT_VERSION).append(",\"time\":\"");
                put(text, time);
                text.append("\",\"op\":\"").append(op).append("\",\"pid\":").append(caller.pid);
                put(text, "process", caller.name);
                put(text, access.get());
                if (read != null) {
                    if (read.file != null) {
                        put(text, "file", read.file);
                    }
                    text.append(",\"offset\":")
                            .append(read.offset)
                            .append(",\"length\":")
                            .append(read.length);
                }
                text.append(candidate ? ",\"candidate\":true}\n" : "}\n");
            });
        }
    }

    /** The JDK's formatter costs as much as all the rest of a line, so it runs once a second. */
    private void put(StringBuilder text, Instant time) {
        if (time.getEpochSecond() != second) {
            second = time.getEpochSecond();
            secondText = Instant.ofEpochSecond(second).toString().replace('Z', '.');
        }
        text.append(secondText)
                .append(Integer.toString(1_000_000 + time.getNano() / 1000), 1, 7)
                .append('Z');
    }

    private static void put(StringBuilder text, AccessRecord access) {
        put(text, "path", access.path());
        put(text, "container", access.container());
        access.packageName().get().ifPresent(name -> put(text, "package", name));
        if (!access.isContent()) {
            text.append(",\"staged\":true");
        }
    }

    /** A client can cause a hundred thousand lines a second, so only text that needs escapes goes through the library. */
    private static void put(StringBuilder text, String name, @Nullable String value) {
        text.append(",\"").append(name).append("\":");
        if (value != null && isPlain(value)) {
            text.append('"').append(value).append('"');
        } else {
            text.append(value == null ? JsonNull.INSTANCE : new JsonPrimitive(value));
        }
    }

    private static boolean isPlain(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
    }

    /** Runs while the caller waits for our reply, as it may exit afterwards. Reading its status takes none of its locks. */
    private static Caller identify(int thread) {
        try {
            int pid = Integer.parseInt(field(thread, "Tgid:"));
            return new Caller(pid, field(pid, "Name:"));
        } catch (IOException | NumberFormatException e) {
            // Only Linux has /proc. The other systems give the id of the process.
            String program = ProcessHandle.of(thread)
                    .flatMap(process -> process.info().command())
                    .orElse("");
            return new Caller(thread, new File(program).getName());
        }
    }

    private static String field(int id, String label) throws IOException {
        String status = new String(Files.readAllBytes(Path.of("/proc/" + id + "/status")), UTF_8);
        int start = status.indexOf(label) + label.length();
        return status.substring(start, Math.max(start, status.indexOf('\n', start)))
                .strip();
    }
}
