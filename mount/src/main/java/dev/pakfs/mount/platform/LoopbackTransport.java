package dev.pakfs.mount.platform;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;

/**
 * The file holds a TCP port on the loopback address, and a password, since any user can connect there. Java's Unix sockets
 * need Windows 10 version 1803, and fail under Wine.
 */
final class LoopbackTransport implements ControlTransport {
    private static final int PASSWORD_BYTES = 16;

    @Override
    public ServerSocketChannel listen(Path file) throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open().bind(address(0));
        byte[] password = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(password);
        Files.write(
                file,
                List.of(
                        String.valueOf(server.socket().getLocalPort()),
                        HexFormat.of().formatHex(password)));
        return server;
    }

    @Override
    public SocketChannel connect(Path file) throws IOException {
        return SocketChannel.open(address(Integer.parseInt(read(file).get(0))));
    }

    @Override
    public String password(Path file) throws IOException {
        return read(file).get(1) + " ";
    }

    private static List<String> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        if (lines.size() != 2 || !lines.get(0).matches("\\d{1,5}")) {
            throw new IOException(file + " holds no port and password");
        }
        return lines;
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
