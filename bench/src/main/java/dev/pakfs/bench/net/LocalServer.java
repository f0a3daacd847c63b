package dev.pakfs.bench.net;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** nginx or MinIO as a child process that listens on loopback alone. */
public final class LocalServer implements AutoCloseable {
    public static final String BUCKET = "builds";
    public static final String ACCESS_KEY = "pakfs-test";
    public static final String SECRET_KEY = "pakfs-test-secret";

    private static final int START_SECONDS = 90;
    private static final int STARTS = 3;

    private final Process process;
    private final int port;

    private interface Starter {
        ProcessBuilder on(int port) throws IOException;
    }

    private LocalServer(Process process, int port) {
        this.process = process;
        this.port = port;
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    /** On the PATH, or where {@code scripts/lib/servers.sh} puts it in this checkout. */
    public static Optional<Path> program(Path checkout, String name) {
        return Stream.of((checkout.resolve("target/servers/bin") + ":" + System.getenv("PATH") + ":/usr/sbin")
                        .split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Serves {@code root}. {@code settings} go into its {@code server} block. */
    public static LocalServer nginx(Path program, Path work, Path root, String settings) throws IOException {
        return start(work, "/", port -> {
            Path configuration = Files.writeString(work.resolve("nginx.conf"), """
                    daemon off; master_process off; pid nginx.pid; error_log stderr;
                    events { worker_connections 1000; }
                    http {
                      access_log off; sendfile on; keepalive_requests 100000;
                      client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
                      uwsgi_temp_path temp; scgi_temp_path temp;
                      server { listen 127.0.0.1:%d; root "%s"; %s }
                    }
                    """.formatted(port, root, settings));
            return new ProcessBuilder(
                    program.toString(), "-p", work.toString(), "-e", "stderr", "-c", configuration.toString());
        });
    }

    /** Keeps its objects below {@code work}, and has one bucket. */
    public static LocalServer minio(Path program, Path work) throws IOException {
        Path data = work.resolve("data");
        Files.createDirectories(data.resolve(BUCKET));
        return start(work, "/minio/health/cluster", port -> {
            var command = new ProcessBuilder(
                    program.toString(), "server", "--quiet", "--address", "127.0.0.1:" + port, data.toString());
            command.environment().clear();
            command.environment()
                    .putAll(Map.of(
                            "HOME", work.toString(),
                            "PATH", "/usr/bin:/bin",
                            "MINIO_ROOT_USER", ACCESS_KEY,
                            "MINIO_ROOT_PASSWORD", SECRET_KEY,
                            "MINIO_UPDATE", "off",
                            "MINIO_BROWSER", "off",
                            // Lets it use the disk that the system is on.
                            "MINIO_CI_CD", "on"));
            return command;
        });
    }

    /**
     * The start of a command line that gives a program the test credentials and a port on loopback as its S3, and keeps
     * it from the machine's own AWS settings, its metadata service and any proxy.
     */
    public static List<String> environment(int s3Port, Path cacheHome) {
        Stream<String> unset = System.getenv().keySet().stream()
                .filter(name -> name.matches("(?i)AWS_.*|.*_proxy|PAKFS_TOKEN.*"))
                .map(name -> "--unset=" + name);
        Stream<String> set = Stream.of(
                "AWS_ENDPOINT_URL=http://127.0.0.1:" + s3Port,
                "AWS_ACCESS_KEY_ID=" + ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY=" + SECRET_KEY,
                "AWS_REGION=us-east-1",
                "AWS_EC2_METADATA_DISABLED=true",
                "AWS_CONFIG_FILE=/dev/null",
                "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
                "XDG_CACHE_HOME=" + cacheHome);
        return Stream.concat(Stream.of("env"), Stream.concat(unset, set)).toList();
    }

    public static int freePort() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    /** Another program may take a port between our finding it free and the server's start. */
    private static LocalServer start(Path work, String healthPath, Starter starter) throws IOException {
        Path log = Files.createDirectories(work).resolve("server.log");
        for (int attempt = 0; attempt < STARTS; attempt++) {
            int port = freePort();
            ProcessBuilder command = starter.on(port).redirectErrorStream(true).redirectOutput(log.toFile());
            var server = new LocalServer(command.start(), port);
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
            while (server.process.isAlive() && System.nanoTime() - deadline < 0) {
                if (server.answers(healthPath)) {
                    return server;
                }
                LockSupport.parkNanos(20_000_000);
            }
            server.close();
        }
        throw new IOException("the server did not start: " + Files.readString(log));
    }

    private boolean answers(String path) {
        try {
            var connection =
                    (HttpURLConnection) URI.create(url() + path).toURL().openConnection();
            connection.setReadTimeout(2000);
            int status = connection.getResponseCode();
            connection.disconnect();
            return status > 0 && status < 500;
        } catch (IOException e) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
