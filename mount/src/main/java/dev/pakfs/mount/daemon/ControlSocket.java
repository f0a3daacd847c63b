package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A daemon's private Unix socket. A client sends one line: a command, and after a space its argument. The daemon sends
 * one byte to acknowledge it, and then its reply in JSON.
 */
final class ControlSocket implements Closeable {
    static final String STATUS = "status";
    static final String STACK_TRACES = "stacks";
    static final String LAYER = "layer";

    /** Answered when the daemon has finished, with what went wrong with its logs, if anything. */
    static final String WAIT = "wait";

    private final Path path;
    private final ServerSocketChannel server;
    private final BiFunction<String, String, Object> replies;
    private final List<SocketChannel> waiting = new ArrayList<>();

    /** {@code replies} answers a command and its argument. */
    ControlSocket(Path path, BiFunction<String, String, Object> replies) throws PakfsException {
        this.path = path;
        this.replies = replies;
        try {
            Files.deleteIfExists(path);
            server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path));
        } catch (IOException e) {
            throw PakfsException.unwritable(path, e);
        }
        TaskPool.daemon("pakfs-control", this::acceptAll).start();
    }

    /** Sends a command, and returns once the daemon has taken it. */
    static InputStream ask(MountTable.Row mount, String command) throws IOException {
        SocketChannel channel =
                SocketChannel.open(UnixDomainSocketAddress.of(new PrivateFolder(mount.owner()).socket(mount.pid())));
        InputStream in = Channels.newInputStream(channel);
        try {
            send(channel, command + "\n");
            if (in.read() < 0) {
                throw new EOFException("the daemon has ended");
            }
            return in;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Closes the socket, and answers the clients that sent {@link #WAIT}. */
    synchronized void finish(String logFailures) {
        close();
        for (SocketChannel client : waiting) {
            try (client) {
                send(client, logFailures);
            } catch (IOException e) {
                // It gave up waiting.
            }
        }
    }

    @Override
    public void close() {
        try (server) {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // A socket that is left behind does no harm.
        }
    }

    private void acceptAll() {
        try {
            while (true) {
                SocketChannel client = server.accept();
                TaskPool.daemon("pakfs-control", () -> serve(client)).start();
            }
        } catch (IOException e) {
            // The socket was closed.
        }
    }

    private void serve(SocketChannel client) {
        try {
            String command = new BufferedReader(Channels.newReader(client, UTF_8)).readLine();
            if (WAIT.equals(command)) {
                synchronized (this) {
                    waiting.add(client);
                    send(client, "\n");
                }
                return;
            }
            try (client) {
                if (command != null) {
                    String[] words = (command + " ").split(" ", 2);
                    send(client, "\n" + new Gson().toJson(replies.apply(words[0], words[1])));
                }
            }
        } catch (IOException e) {
            // The client went away.
        }
    }

    private static void send(SocketChannel channel, String text) throws IOException {
        for (ByteBuffer bytes = UTF_8.encode(text); bytes.hasRemaining(); ) {
            channel.write(bytes);
        }
    }
}
