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
 * Keeps signals from ending a run, whose mount the command still needs, and passes them on. One from the terminal has
 * reached the command already, and a second Ctrl-C would make a game quit without saving. So an idle process stands
 * witness in our group: if a signal ends it too, the whole group got that signal.
 */
final class SignalForwarder implements AutoCloseable {
    private static final int SIGINT = 2;
    private static final int SIGQUIT = 3;
    private static final int SIGTERM = 15;
    private static final long SIG_IGN = 1;
    private static final int SIG_UNBLOCK = 1;
    private static final long WITNESS_MILLIS = 100;

    private final Libc libc;
    private final Queue<Integer> pending = new ConcurrentLinkedQueue<>();
    private final Set<Long> told = new HashSet<>();
    private @Nullable Process witness;
    private int ending;

    SignalForwarder(Libc libc) {
        this.libc = libc;
        for (String name : List.of("INT", "TERM", "HUP", "USR1")) {
            catchSignal(name);
        }
        if (MountTable.exists()) {
            // The JVM blocks it in this thread, and a child would inherit that.
            try (var memory = new NativeMemory()) {
                libc.pthread_sigmask(SIG_UNBLOCK, memory.signalSet(SIGQUIT), 0);
            }
        }
        startWitness();
    }

    /** The JVM would answer it with a dump of its threads. To be called once the command has started. */
    void leaveQuitToTheCommand() {
        libc.signal(SIGQUIT, SIG_IGN);
    }

    boolean isWitness(ProcessHandle process) {
        return witness != null && witness.pid() == process.pid();
    }

    /** While the command runs. */
    void passTo(long command) throws InterruptedException {
        for (Integer signal; (signal = take()) != null; ) {
            if (!wentToTheGroup()) {
                libc.kill((int) command, signal);
            }
        }
    }

    /** Once it has ended. If it was asked to, so is each that it left. Jobs in the background ignore an interrupt. */
    void passTo(List<ProcessHandle> orphans) {
        while (take() != null) {
            told.clear();
        }
        for (ProcessHandle orphan : orphans) {
            if (ending != 0 && told.add(orphan.pid())) {
                libc.kill((int) orphan.pid(), ending == SIGINT ? SIGTERM : ending);
            }
        }
    }

    private @Nullable Integer take() {
        Integer signal = pending.poll();
        // The lowest numbers are those that ask a process to end.
        if (signal != null && (signal <= SIGINT || signal == SIGTERM)) {
            ending = signal;
        }
        return signal;
    }

    private boolean wentToTheGroup() throws InterruptedException {
        if (witness == null || !witness.waitFor(WITNESS_MILLIS, TimeUnit.MILLISECONDS)) {
            return false;
        }
        startWitness();
        return true;
    }

    /** It ends by itself when we do, with the pipe that it reads. */
    private void startWitness() {
        try {
            witness = new ProcessBuilder("cat").directory(new File("/")).start();
        } catch (IOException e) {
            witness = null;
        }
    }

    /** By reflection, as the compiler warns of the JDK's only way to do this and cannot be told not to. */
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
        if (witness != null) {
            witness.destroyForcibly();
        }
    }
}
