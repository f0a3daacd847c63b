package dev.pakfs.remote.net;

import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;

/** The connection settings that the HTTP and S3 clients share. They belong to each client, not to the JVM. */
final class HttpPools {
    /** Enough for the reads, the read-ahead and the preload to run at once. */
    static final int MAX_CONNECTIONS = 128;

    private HttpPools() {}

    /** The JVM's TLS settings. They are loaded at the first HTTPS connection, because the trust store is slow to read. */
    static TlsSocketStrategy lazyTls() {
        return (socket, host, port, attachment, context) ->
                DefaultClientTlsStrategy.createSystemDefault().upgrade(socket, host, port, attachment, context);
    }
}
