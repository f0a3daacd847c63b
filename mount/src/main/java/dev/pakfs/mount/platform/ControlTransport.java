package dev.pakfs.mount.platform;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** How a daemon and the commands of its user reach each other, by way of one file in the private folder. */
public interface ControlTransport {
    ServerSocketChannel listen(Path file) throws IOException;

    SocketChannel connect(Path file) throws IOException;

    /** The word that starts each request, and proves that the client could read the file. */
    String password(Path file) throws IOException;
}
