package dev.pakfs.bench.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.vfs.io.TaskPool;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Forwards requests to a server on loopback through a {@link SimulatedLink}, injects {@link Fault}s and records all
 * that passes. It hands the headers on untouched, so S3's signatures hold.
 */
public final class Proxy implements AutoCloseable {
    private static final int PACKET = 16 << 10;
    private static final Pattern RANGE = Pattern.compile("(?i)\r\nRange: bytes=(\\d+)-");

    private final ServerSocket listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final List<Exchange> exchanges = new ArrayList<>();
    private volatile SimulatedLink link = SimulatedLink.unlimited();
    private volatile Function<Exchange, Fault> faults = exchange -> Fault.NONE;

    /** A request, and what has become of it so far. Sizes count the headers too. */
    public static final class Exchange {
        private final String head;
        private final long started = System.nanoTime();
        private volatile long ended;
        private volatile long received;

        private Exchange(String head) {
            this.head = head;
        }

        public String method() {
            return head.substring(0, head.indexOf(' '));
        }

        /** The request's path, with its query. */
        public String path() {
            return head.split(" ", 3)[1];
        }

        /** A request header's value, or the empty string. */
        public String header(String name) {
            return Proxy.header(head, name);
        }

        public long sent() {
            return head.length() + Math.max(0, contentLength(head));
        }

        public long received() {
            return received;
        }

        public long startedNanos() {
            return started;
        }

        /** When the exchange ended, or 0 while it is under way. */
        public long endedNanos() {
            return ended;
        }
    }

    public Proxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        inBackground(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    inBackground(() -> serve(client));
                }
            } catch (IOException e) {
                // It has been closed.
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    public void behind(SimulatedLink link) {
        this.link = link;
    }

    /** The function is called for one request at a time. */
    public void inject(Function<Exchange, Fault> faults) {
        this.faults = faults;
    }

    /** Lists the exchanges since the last {@link #drain}, in the order of their arrival. */
    public synchronized List<Exchange> seen() {
        return List.copyOf(exchanges);
    }

    public synchronized List<Exchange> drain() {
        List<Exchange> all = seen();
        exchanges.clear();
        return all;
    }

    /** The choice of a fault may wait, which holds up that request alone. */
    private Fault record(Exchange exchange) {
        synchronized (this) {
            exchanges.add(exchange);
        }
        return faults.apply(exchange);
    }

    private void serve(Socket client) {
        sockets.add(client);
        try (client;
                var server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            var requests = new BufferedInputStream(client.getInputStream());
            var answers = new BufferedInputStream(server.getInputStream(), 1 << 16);
            // TCP's handshake.
            link.roundTrip();
            for (boolean open = !listener.isClosed(); open; ) {
                var exchange = new Exchange(readHead(requests));
                try {
                    open = pass(exchange, record(exchange), client, requests, server.getOutputStream(), answers);
                } finally {
                    exchange.ended = System.nanoTime();
                }
            }
        } catch (IOException e) {
            // One side has hung up.
        } finally {
            sockets.remove(client);
        }
    }

    /** Returns whether the connection stays open. */
    private boolean pass(
            Exchange exchange,
            Fault fault,
            Socket client,
            InputStream requests,
            OutputStream server,
            InputStream answers)
            throws IOException {
        if (!exchange.header("Expect").isEmpty()) {
            client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
        }
        byte[] upload = requests.readNBytes((int) Math.max(0, contentLength(exchange.head)));
        link.carry(upload.length);
        link.roundTrip();
        if (fault.status() != 0) {
            String head = "HTTP/1.1 " + fault.status() + " Injected\r\nContent-Length: 0\r\n\r\n";
            send(exchange, client, head.getBytes(ISO_8859_1), head.length());
            return true;
        } else if (fault == Fault.SILENCE || fault == Fault.RESET) {
            return breakOff(fault, client, requests);
        }
        server.write(altered(exchange.head, fault).getBytes(ISO_8859_1));
        server.write(upload);
        String head = readHead(answers);
        while (head.startsWith("HTTP/1.1 100")) {
            head = readHead(answers);
        }
        long length = exchange.method().equals("HEAD") ? 0 : Math.max(0, contentLength(head));
        send(exchange, client, head.getBytes(ISO_8859_1), head.length());
        if (header(head, "Transfer-Encoding").equals("chunked")) {
            relayChunks(exchange, answers, client);
            return true;
        }
        relay(exchange, answers, client, length / 2);
        switch (fault) {
            case STALL, RESET_IN_BODY, SHORT_BODY -> {
                return breakOff(fault, client, requests);
            }
            case DRIP -> {
                for (long left = length - length / 2; left > 0; left--) {
                    LockSupport.parkNanos(100_000_000);
                    relay(exchange, answers, client, 1);
                }
            }
            case FLIPPED_BIT -> {
                if (length > 0) {
                    send(exchange, client, new byte[] {(byte) (answers.read() ^ 1)}, 1);
                    relay(exchange, answers, client, length - length / 2 - 1);
                }
            }
            default -> relay(exchange, answers, client, length - length / 2);
        }
        return !header(head, "Connection").equalsIgnoreCase("close");
    }

    private static boolean breakOff(Fault fault, Socket client, InputStream requests) throws IOException {
        if (fault == Fault.SILENCE || fault == Fault.STALL) {
            requests.transferTo(OutputStream.nullOutputStream());
        } else if (fault != Fault.SHORT_BODY) {
            client.setSoLinger(true, 0);
        }
        return false;
    }

    private static String altered(String head, Fault fault) {
        return switch (fault) {
            case IGNORED_RANGE -> head.replaceFirst("(?i)\r\nRange:.*", "");
            case IGNORED_CONDITION -> head.replaceFirst("(?i)\r\nIf-Match:.*", "");
            case SHIFTED_RANGE ->
                RANGE.matcher(head)
                        .replaceFirst(range -> "\r\nRange: bytes=" + (Long.parseLong(range.group(1)) + 1) + "-");
            default -> head;
        };
    }

    private void relayChunks(Exchange exchange, InputStream from, Socket to) throws IOException {
        for (long size = -1; size != 0; ) {
            String line = readUpTo(from, "\r\n");
            size = Long.parseLong(line.strip(), 16);
            send(exchange, to, line.getBytes(ISO_8859_1), line.length());
            relay(exchange, from, to, size + 2);
        }
    }

    private void relay(Exchange exchange, InputStream from, Socket to, long length) throws IOException {
        byte[] packet = new byte[PACKET];
        for (long left = length; left > 0; ) {
            int count = from.read(packet, 0, (int) Math.min(PACKET, left));
            if (count < 0) {
                throw new EOFException();
            }
            send(exchange, to, packet, count);
            left -= count;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread serves an exchange.
    private void send(Exchange exchange, Socket to, byte[] bytes, int length) throws IOException {
        link.carry(length);
        exchange.received += length;
        to.getOutputStream().write(bytes, 0, length);
    }

    private static String readHead(InputStream in) throws IOException {
        return readUpTo(in, "\r\n\r\n");
    }

    private static String readUpTo(InputStream in, String end) throws IOException {
        var text = new StringBuilder();
        while (text.indexOf(end, Math.max(0, text.length() - end.length())) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            text.append((char) next);
        }
        return text.toString();
    }

    private static String header(String head, String name) {
        Matcher line = Pattern.compile("(?i)\r\n" + name + ":(.*)").matcher(head);
        return line.find() ? line.group(1).strip() : "";
    }

    private static long contentLength(String head) {
        String length = header(head, "Content-Length");
        return length.isEmpty() ? -1 : Long.parseLong(length);
    }

    private static void inBackground(Runnable task) {
        TaskPool.daemon("proxy", task).start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
