package dev.pakfs.mount.platform;

import dev.pakfs.mount.fuse.Libc;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps signals from ending a run, whose mount the command still needs, and forwards them. A signal from the terminal has
 * reached the command already, and a second Ctrl-C would make a game quit without saving. To tell the two cases apart,
 * an idle process, the sentinel, runs in our process group: if a signal ends it too, the whole group got that signal.
 */
final class UnixSupervisor implements ClientSupervisor {
    private static final int SIGHUP = 1;
    private static final int SIGINT = 2;
    private static final int SIGQUIT = 3;
    private static final int SIGTERM = 15;
    private static final long SIG_IGN = 1;
    private static final long SENTINEL_MILLIS = 100;

    private final Libc libc;
    private final Orphans orphans;
    private final Queue<Integer> pending = new ConcurrentLinkedQueue<>();
    private final List<Runnable> restoreHandlers = new ArrayList<>();
    private final Set<Long> signalled = new HashSet<>();
    private @Nullable Process sentinel;
    private int terminatingSignal;

    UnixSupervisor(Libc libc, Orphans orphans) {
        this.libc = libc;
        this.orphans = orphans;
        for (String name : List.of("INT", "TERM", "HUP", "USR1")) {
            int number = JvmSignal.number(name);
            Runnable restore = JvmSignal.handle(name, () -> pending.add(number));
            // SIGUSR1 stays caught, as by default it would kill us with the logs unwritten.
            if (isTerminating(number)) {
                restoreHandlers.add(restore);
            }
        }
        startSentinel();
    }

    @Override
    public void poll(Process command) throws InterruptedException {
        // At SIGQUIT the JVM would dump its threads. Had it been ignored any earlier, the command would ignore it too.
        libc.signal(SIGQUIT, SIG_IGN);
        for (Integer signal; (signal = take()) != null; ) {
            if (!wasSentToTheGroup()) {
                libc.kill((int) command.pid(), signal);
            }
        }
        orphans.watch(command);
    }

    /** Forwards a terminating signal to each orphan, once. SIGINT becomes SIGTERM, as background jobs ignore it. */
    @Override
    public List<Long> pollOrphans(Process command) {
        while (take() != null) {
            signalled.clear();
        }
        List<Long> running = orphans.running(command).stream()
                .map(ProcessHandle::pid)
                .filter(pid -> sentinel == null || pid != sentinel.pid())
                .toList();
        for (long pid : running) {
            if (terminatingSignal != 0 && signalled.add(pid)) {
                libc.kill((int) pid, terminatingSignal == SIGINT ? SIGTERM : terminatingSignal);
            }
        }
        return running;
    }

    private @Nullable Integer take() {
        Integer signal = pending.poll();
        if (signal != null && isTerminating(signal)) {
            terminatingSignal = signal;
        }
        return signal;
    }

    private static boolean isTerminating(int signal) {
        return signal == SIGHUP || signal == SIGINT || signal == SIGTERM;
    }

    private boolean wasSentToTheGroup() throws InterruptedException {
        if (sentinel == null || !sentinel.waitFor(SENTINEL_MILLIS, TimeUnit.MILLISECONDS)) {
            return false;
        }
        startSentinel();
        return true;
    }

    /** The sentinel reads a pipe from this process, and so ends with it. */
    private void startSentinel() {
        try {
            sentinel = new ProcessBuilder("cat").directory(new File("/")).start();
        } catch (IOException e) {
            sentinel = null;
        }
    }

    @Override
    public void close() {
        restoreHandlers.forEach(Runnable::run);
        if (sentinel != null) {
            sentinel.destroyForcibly();
        }
    }
}
