package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The daemon's end of its control socket. A client sends one line: a command, and after a space its argument. The daemon
 * sends {@link #VERSION}, then a line end every second for as long as it works, and then a {@link ControlReply} in JSON. So
 * a client can tell a slow daemon from a stalled one.
 */
final class ControlSocket {
    /** Release 0.1.0 sends a line end instead. */
    static final char VERSION = '2';

    static final String STATUS = "status";
    static final String STACK_TRACES = "stacks";
    static final String LAYER = "layer";

    /** Asks the daemon to unmount. Its argument says whether to do so even if files are open. */
    static final String STOP = "stop";

    /** Answered when the daemon has finished, with the failures of its logs. */
    static final String WAIT = "wait";

    private static final Duration BEAT = Duration.ofSeconds(1);

    private final Platform platform;
    private final MountEntry own;
    private final Path file;
    private final Handler handler;
    private final CompletableFuture<ControlReply> finished = new CompletableFuture<>();
    private final AtomicInteger clients = new AtomicInteger();
    private volatile boolean finishWasHeard;
    private @Nullable ServerSocketChannel server;

    /** Carries out every command but {@link #WAIT}. */
    interface Handler {
        Object answer(String command, String argument) throws PakfsException;
    }

    ControlSocket(Platform platform, MountEntry own, Handler handler) throws PakfsException {
        this.platform = platform;
        this.own = own;
        this.file = own.folder().socket(own.pid());
        this.handler = handler;
        listen();
        TaskPool.daemon("pakfs-control", this::keepListening).start();
    }

    private synchronized void listen() throws PakfsException {
        if (finished.isDone()) {
            return;
        }
        try {
            closeServer();
            own.folder().make();
            ServerSocketChannel opened = platform.controlTransport().listen(file);
            server = opened;
            String password = platform.controlTransport().password(file);
            platform.register(own);
            TaskPool.daemon("pakfs-control", () -> acceptAll(opened, password)).start();
        } catch (IOException e) {
            throw PakfsException.unwritable(file, e);
        }
    }

    /** A cleaner of /tmp may delete the socket, and the private folder with it. */
    private void keepListening() {
        while (!finished.isDone()) {
            LockSupport.parkNanos(BEAT.toNanos());
            try {
                if (!Files.exists(file)) {
                    listen();
                }
            } catch (PakfsException e) {
                // The next round tries again.
            }
        }
    }

    /** Closes the socket, and answers the clients that sent {@link #WAIT}. Says whether one of them got the answer. */
    boolean finish(List<String> logFailures) {
        synchronized (this) {
            closeServer();
            own.folder().unregister(own.pid());
            finished.complete(ControlReply.of(logFailures));
        }
        BoundedWait.until(BEAT, () -> clients.get() == 0);
        return finishWasHeard;
    }

    private synchronized void closeServer() {
        try {
            if (server != null) {
                server.close();
            }
        } catch (IOException e) {
            // It ends with this process at the latest.
        }
    }

    private void acceptAll(ServerSocketChannel listening, String password) {
        try {
            while (true) {
                SocketChannel client = listening.accept();
                clients.incrementAndGet();
                TaskPool.daemon("pakfs-control", () -> serve(client, password)).start();
            }
        } catch (IOException e) {
            // The socket was closed.
        }
    }

    private void serve(SocketChannel client, String password) {
        try (client) {
            var in = new BufferedReader(Channels.newReader(client, UTF_8));
            String line = BoundedWait.call(BoundedWait.STALL, () -> requireNonNullElse(in.readLine(), ""));
            if (line.length() > password.length()
                    && MessageDigest.isEqual(
                            password.getBytes(UTF_8),
                            line.substring(0, password.length()).getBytes(UTF_8))) {
                // This fails if the client gave up while we were stopped, and so its command is not carried out.
                send(client, String.valueOf(VERSION));
                String[] words = line.substring(password.length()).split(" ", 2);
                boolean waits = words[0].equals(WAIT);
                reply(client, waits ? finished : start(words[0], words.length > 1 ? words[1] : ""));
                if (waits) {
                    finishWasHeard = true;
                }
            }
        } catch (IOException | TimeoutException e) {
            // The client went away.
        } finally {
            clients.decrementAndGet();
        }
    }

    private CompletableFuture<ControlReply> start(String command, String argument) {
        return TaskPool.startAlone("pakfs-control", () -> ControlReply.of(handler.answer(command, argument)))
                .exceptionally(thrown -> ControlReply.failed(own.directory(), thrown));
    }

    private static void reply(SocketChannel client, CompletableFuture<ControlReply> reply) throws IOException {
        while (true) {
            try {
                send(client, new Gson().toJson(reply.get(BEAT.toMillis(), TimeUnit.MILLISECONDS)));
                return;
            } catch (TimeoutException e) {
                send(client, "\n");
            } catch (InterruptedException | ExecutionException e) {
                throw new IOException(e);
            }
        }
    }

    static void send(SocketChannel channel, String text) throws IOException {
        for (ByteBuffer bytes = UTF_8.encode(text); bytes.hasRemaining(); ) {
            channel.write(bytes);
        }
    }
}
