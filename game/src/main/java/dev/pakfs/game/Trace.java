package dev.pakfs.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.pakfs.asset.PackageGraph;
import dev.pakfs.vfs.AccessListener;
import dev.pakfs.vfs.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Records every open and read as a line of JSON, with the process behind it. */
public final class Trace implements AccessListener {
    private static final int FORMAT_VERSION = 1;
    private static final int MAX_REMEMBERED = 4096;

    private final LogFile log;
    private final Supplier<PackageGraph> packages;
    private final Map<Integer, Caller> callers = new ConcurrentHashMap<>();

    private record Caller(int pid, String name) {}

    public Trace(LogFile log, Supplier<PackageGraph> packages) {
        this.packages = packages;
        this.log = log;
    }

    @Override
    public boolean wantsReads() {
        return true;
    }

    @Override
    public void opened(Tree tree, int file, int thread) {
        // Asked anew, since an id is reused and a process may have run another program since.
        callers.remove(thread);
        add("open", tree, file, thread, event -> {});
    }

    @Override
    public void read(Tree tree, int file, int thread, long position, int length) {
        add("read", tree, file, thread, event -> {
            event.addProperty("offset", position);
            event.addProperty("length", length);
        });
    }

    private void add(String op, Tree tree, int file, int thread, Consumer<JsonObject> details) {
        if (callers.size() > MAX_REMEMBERED) {
            callers.clear();
        }
        Caller caller = callers.computeIfAbsent(thread, Trace::identify);
        // One lock for the clock and the queue keeps the times in order.
        synchronized (this) {
            Instant time = Instant.now();
            log.add(text -> {
                var event = new JsonObject();
                event.addProperty("v", FORMAT_VERSION);
                event.addProperty("time", time.toString());
                event.addProperty("op", op);
                event.addProperty("pid", caller.pid);
                event.addProperty("process", caller.name);
                event.addProperty("path", tree.path(file));
                event.addProperty("container", tree.entry(file).layer().name());
                packages.get()
                        .containing(file)
                        .ifPresent(node ->
                                event.addProperty("package", packages.get().name(node)));
                details.accept(event);
                text.append(event);
            });
        }
    }

    /** Must be done while the caller waits for us, or it may be gone. This file takes none of the caller's locks. */
    private static Caller identify(int thread) {
        try {
            int pid = Integer.parseInt(field(thread, "Tgid:"));
            return new Caller(pid, field(pid, "Name:"));
        } catch (IOException | NumberFormatException e) {
            return new Caller(thread, "");
        }
    }

    private static String field(int id, String label) throws IOException {
        String status = new String(Files.readAllBytes(Path.of("/proc/" + id + "/status")), UTF_8);
        int start = status.indexOf(label) + label.length();
        return status.substring(start, Math.max(start, status.indexOf('\n', start)))
                .strip();
    }
}
