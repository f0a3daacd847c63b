package dev.pakfs.mount.run;

import dev.pakfs.game.keys.Keys;
import dev.pakfs.mount.platform.ClientSupervisor;
import dev.pakfs.mount.platform.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The command of a run. The mount stays until it and all that it has started have ended. */
public final class ClientProcess {
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;
    private static final String ORIGINAL = "PAKFS_ORIGINAL_";
    private static final long POLL_MILLIS = 50;
    private static final long NOTE_AFTER_MILLIS = 10_000;

    private final Consumer<String> errors;

    public ClientProcess(Consumer<String> errors) {
        this.errors = errors;
    }

    /** Gives the exit status as a shell would. */
    public int run(List<String> command, Path folder) throws InterruptedException {
        try (ClientSupervisor supervisor = Platform.current().superviseClient()) {
            List<String> located = new ArrayList<>(command);
            located.set(0, supervisor.locate(command.get(0), folder));
            Process process;
            try {
                process = prepare(located, folder).start();
            } catch (IOException e) {
                return explain(command.get(0), folder, e);
            }
            do {
                supervisor.poll(process);
            } while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS));
            awaitOrphans(process, supervisor);
            return process.exitValue();
        }
    }

    private void awaitOrphans(Process process, ClientSupervisor supervisor) throws InterruptedException {
        List<Long> orphans = supervisor.pollOrphans(process);
        for (long waited = 0; !orphans.isEmpty(); waited += POLL_MILLIS) {
            if (waited == NOTE_AFTER_MILLIS) {
                errors.accept("note: the command has ended, and process " + orphans.get(0)
                        + " that it started has not. The mount stays until it does; Ctrl-C ends it.");
            }
            Thread.sleep(POLL_MILLIS);
            orphans = supervisor.pollOrphans(process);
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
        // The JDK gives the error number only in its message.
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
