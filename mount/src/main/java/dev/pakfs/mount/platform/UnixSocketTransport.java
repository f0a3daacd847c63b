package dev.pakfs.mount.platform;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file is a Unix socket. The private folder keeps other users out, so no password is needed. */
final class UnixSocketTransport implements ControlTransport {
    @Override
    public ServerSocketChannel listen(Path file) throws IOException {
        Files.deleteIfExists(file);
        return ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(file));
    }

    @Override
    public SocketChannel connect(Path file) throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(file));
    }

    @Override
    public String password(Path file) {
        return "";
    }
}
