package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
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
import java.util.function.Supplier;

/** A daemon's private Unix socket. A client sends one line, a command, and gets one text back. */
final class ControlSocket implements Closeable {
    /** Answered with a JSON object. */
    static final String STATUS = "status";

    /** Answered when the daemon has finished, with what went wrong with its logs, if anything. */
    static final String WAIT = "wait";

    /** Followed by the id of the client's thread and a {@link LayerChange}, and answered with a JSON object. */
    static final String LAYER = "layer ";

    private final Path path;
    private final ServerSocketChannel server;
    private final Supplier<String> status;
    private final BiFunction<Integer, String, String> layers;
    private final List<SocketChannel> waiting = new ArrayList<>();

    ControlSocket(Path path, Supplier<String> status, BiFunction<Integer, String, String> layers)
            throws PakfsException {
        this.path = path;
        this.status = status;
        this.layers = layers;
        try {
            Files.deleteIfExists(path);
            server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path));
        } catch (IOException e) {
            throw PakfsException.unwritable(path, e);
        }
        start(this::acceptAll);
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

    /** Lets the waiting clients go. */
    synchronized void finish(String lastWords) {
        close();
        for (SocketChannel client : waiting) {
            try (client) {
                send(client, lastWords);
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
                start(() -> serve(client));
            }
        } catch (IOException e) {
            // Closed.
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
                if (STATUS.equals(command)) {
                    send(client, "\n" + status.get());
                } else if (command != null && command.startsWith(LAYER)) {
                    String[] parts = command.split(" ", 3);
                    send(client, "\n" + layers.apply(Integer.valueOf(parts[1]), parts[2]));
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

    private static void start(Runnable task) {
        Thread thread = new Thread(task, "pakfs-control");
        thread.setDaemon(true);
        thread.start();
    }
}
