package dev.pakfs.mount.run;

import dev.pakfs.mount.daemon.MountTable;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.fuse.NativeMemory;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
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
final class SignalForwarder implements AutoCloseable {
    private static final int SIGINT = 2;
    private static final int SIGQUIT = 3;
    private static final int SIGTERM = 15;
    private static final long SIG_IGN = 1;
    private static final int SIG_UNBLOCK = 1;
    private static final long SENTINEL_MILLIS = 100;

    private final Libc libc;
    private final Queue<Integer> pending = new ConcurrentLinkedQueue<>();
    private final Set<Long> signalled = new HashSet<>();
    private @Nullable Process sentinel;
    private int terminating;

    SignalForwarder(Libc libc) {
        this.libc = libc;
        for (String name : List.of("INT", "TERM", "HUP", "USR1")) {
            catchSignal(name);
        }
        if (MountTable.exists()) {
            // The JVM blocks SIGQUIT in this thread, and a child would inherit that.
            try (var memory = new NativeMemory()) {
                libc.pthread_sigmask(SIG_UNBLOCK, memory.signalSet(SIGQUIT), 0);
            }
        }
        startSentinel();
    }

    /** Ignores SIGQUIT, at which the JVM would dump its threads. Call it after the command has started. */
    void leaveQuitToTheCommand() {
        libc.signal(SIGQUIT, SIG_IGN);
    }

    boolean isSentinel(ProcessHandle process) {
        return sentinel != null && sentinel.pid() == process.pid();
    }

    /** Forwards the pending signals to the running command. */
    void forwardTo(long command) throws InterruptedException {
        for (Integer signal; (signal = take()) != null; ) {
            if (!wasSentToTheGroup()) {
                libc.kill((int) command, signal);
            }
        }
    }

    /** Forwards a terminating signal to each orphan, once. SIGINT becomes SIGTERM, as background jobs ignore it. */
    void forwardTo(List<ProcessHandle> orphans) {
        while (take() != null) {
            signalled.clear();
        }
        for (ProcessHandle orphan : orphans) {
            if (terminating != 0 && signalled.add(orphan.pid())) {
                libc.kill((int) orphan.pid(), terminating == SIGINT ? SIGTERM : terminating);
            }
        }
    }

    private @Nullable Integer take() {
        Integer signal = pending.poll();
        // The lowest numbers are those that ask a process to end.
        if (signal != null && (signal <= SIGINT || signal == SIGTERM)) {
            terminating = signal;
        }
        return signal;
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

    /** Uses reflection, because javac warns of {@code sun.misc.Signal} and cannot be told not to. */
    private void catchSignal(String name) {
        try {
            Class<?> signalType = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object signal = signalType.getConstructor(String.class).newInstance(name);
            Integer number = (Integer) signalType.getMethod("getNumber").invoke(signal);
            Object handler = Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {handlerType},
                    (proxy, method, arguments) -> pending.add(number));
            signalType.getMethod("handle", signalType, handlerType).invoke(null, signal, handler);
        } catch (ReflectiveOperationException e) {
            // This JVM keeps the signal to itself. It then ends the run, and the shutdown hook unmounts.
        }
    }

    @Override
    public void close() {
        if (sentinel != null) {
            sentinel.destroyForcibly();
        }
    }
}
