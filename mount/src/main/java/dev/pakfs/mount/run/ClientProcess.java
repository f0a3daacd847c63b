package dev.pakfs.mount.run;

import dev.pakfs.game.keys.Keys;
import dev.pakfs.mount.daemon.MountTable;
import dev.pakfs.mount.fuse.Libc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The command of a run, and all that it starts. A launcher often ends before its game, so its orphans become ours. */
public final class ClientProcess {
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;
    private static final int PR_SET_CHILD_SUBREAPER = 36;
    private static final int WNOHANG = 1;
    private static final String ORIGINAL = "PAKFS_ORIGINAL_";
    private static final long REAP_NANOS = 1_000_000_000;
    private static final long POLL_MILLIS = 50;
    private static final long NOTE_AFTER_MILLIS = 10_000;

    private final Libc libc;
    private final Consumer<String> errors;
    private long lastReaped = System.nanoTime();

    public ClientProcess(Libc libc, Consumer<String> errors) {
        this.libc = libc;
        this.errors = errors;
    }

    /** Gives the exit status as a shell would. */
    public int run(List<String> command, Path folder) throws InterruptedException {
        if (MountTable.exists()) {
            libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
        }
        try (var signals = new SignalForwarder(libc)) {
            Process process;
            try {
                process = prepare(command, folder).start();
            } catch (IOException e) {
                return explain(command.get(0), folder, e);
            }
            signals.leaveQuitToTheCommand();
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                signals.forwardTo(process.pid());
                reapNowAndThen(process, signals);
            }
            awaitOrphans(process, signals);
            return process.exitValue();
        }
    }

    /** Reaps orphans that have ended. A launcher that polls for one would otherwise see its zombie for ever. */
    private void reapNowAndThen(Process process, SignalForwarder signals) {
        if (System.nanoTime() - lastReaped > REAP_NANOS) {
            lastReaped = System.nanoTime();
            liveOrphans(process, signals);
        }
    }

    private void awaitOrphans(Process process, SignalForwarder signals) throws InterruptedException {
        List<ProcessHandle> orphans = liveOrphans(process, signals);
        for (long waited = 0; !orphans.isEmpty(); waited += POLL_MILLIS) {
            signals.forwardTo(orphans);
            if (waited == NOTE_AFTER_MILLIS) {
                errors.accept("note: the command has ended, and process "
                        + orphans.get(0).pid()
                        + " that it started has not. The mount stays until it does; Ctrl-C ends it.");
            }
            Thread.sleep(POLL_MILLIS);
            orphans = liveOrphans(process, signals);
        }
    }

    /** Lists the orphans again whenever one was reaped, since its children have then become ours. */
    private List<ProcessHandle> liveOrphans(Process process, SignalForwarder signals) {
        while (true) {
            List<ProcessHandle> orphans = ProcessHandle.current()
                    .children()
                    .filter(child -> child.pid() != process.pid() && !signals.isSentinel(child))
                    .toList();
            Predicate<ProcessHandle> isReaped = child -> libc.waitpid((int) child.pid(), 0, WNOHANG) > 0;
            if (orphans.stream().noneMatch(isReaped)) {
                return orphans;
            }
        }
    }

    /** The command gets the environment that our launcher got, but no keys. */
    private static ProcessBuilder prepare(List<String> command, Path folder) {
        var builder = new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
        Map<String, String> environment = builder.environment();
        for (String name : List.copyOf(environment.keySet())) {
            String original = name.startsWith(ORIGINAL) ? environment.remove(name) : null;
            if (original != null && original.isEmpty()) {
                environment.remove(name.substring(ORIGINAL.length()));
            } else if (original != null) {
                environment.put(name.substring(ORIGINAL.length()), original);
            }
        }
        environment.remove(Keys.VARIABLE);
        environment.put("PWD", folder.toString());
        return builder;
    }

    private int explain(String program, Path folder, IOException failure) {
        boolean missing = String.valueOf(failure.getMessage()).matches("(?s).*error[=:] ?2\\b.*");
        if (!missing) {
            errors.accept(program + ": it cannot be run. Give it the right to execute, or name its interpreter first.");
        } else if (Files.exists(folder.resolve(program))) {
            errors.accept(program
                    + (program.contains("/")
                            ? ": its interpreter or loader is missing. Check its first line, and that its lines do not end in CRLF."
                            : ": there is no such command. Write ./" + program + " for the one in the build."));
        } else {
            errors.accept(program + ": there is no such command. A relative path starts at the root of the build.");
        }
        return missing ? NOT_FOUND : NOT_EXECUTABLE;
    }
}
