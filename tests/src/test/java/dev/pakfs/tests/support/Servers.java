package dev.pakfs.tests.support;

import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The one nginx and the one MinIO of a test run. Each starts when it is first needed, and ends with the JVM. */
public final class Servers {
    // Below /moved/PORT, all is redirected to that port, signed; /circle leads to itself; /bare gives no validators.
    private static final String SETTINGS = """
            absolute_redirect off;
            location ~ ^/moved/(\\d+)/(.*)$ { return 302 http://127.0.0.1:$1/$2?Signature=from-redirect; }
            location ~ ^/here/(.*)$ { return 307 /$1; }
            location /circle/ { return 302 $uri; }
            location ~ ^/bare/(.*)$ { alias WWW/$1; etag off; add_header Last-Modified ""; }
            location ~ ^/dated/(.*)$ { alias WWW/$1; etag off; }
            """;

    private static Path work;
    private static LocalServer nginx;
    private static LocalServer minio;
    private static S3Client s3;

    private Servers() {}

    /** What nginx serves. */
    public static Path www() throws IOException {
        return Files.createDirectories(work().resolve("www"));
    }

    public static synchronized LocalServer nginx() throws IOException {
        if (nginx == null) {
            String settings = SETTINGS.replace("WWW", www().toString());
            nginx = LocalServer.nginx(program("nginx"), work().resolve("nginx"), www(), settings);
        }
        return nginx;
    }

    static synchronized LocalServer minio() throws IOException {
        if (minio == null) {
            minio = LocalServer.minio(program("minio"), work().resolve("minio"));
        }
        return minio;
    }

    /** Sets the S3 of commands that run in this JVM. Properties outrank the machine's own AWS settings. */
    public static void aimSdkAt(int port) {
        System.setProperty("aws.endpointUrl", "http://127.0.0.1:" + port);
        System.setProperty("aws.endpointUrlS3", "http://127.0.0.1:" + port);
        System.setProperty("aws.accessKeyId", LocalServer.ACCESS_KEY);
        System.setProperty("aws.secretAccessKey", LocalServer.SECRET_KEY);
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("aws.configFile", "/dev/null");
        System.setProperty("aws.sharedCredentialsFile", "/dev/null");
    }

    /** As any other tool would: an object for each file. */
    public static void copyToBucket(Path folder, String prefix) throws IOException {
        S3Client client = s3();
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(Files::isRegularFile).toList().parallelStream()
                    .forEach(file -> client.putObject(
                            request -> request.bucket(LocalServer.BUCKET).key(prefix + "/" + folder.relativize(file)),
                            RequestBody.fromFile(file)));
        }
    }

    /** It needs {@link #aimSdkAt} to have turned the look-ups off, and goes to MinIO past any proxy. */
    private static synchronized S3Client s3() throws IOException {
        if (s3 == null) {
            s3 = S3Client.builder()
                    .endpointOverride(URI.create(minio().url()))
                    .credentialsProvider(StaticCredentialsProvider.create(
                            AwsBasicCredentials.create(LocalServer.ACCESS_KEY, LocalServer.SECRET_KEY)))
                    .region(Region.US_EAST_1)
                    .forcePathStyle(true)
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .build();
        }
        return s3;
    }

    public static Path program(String name) {
        Optional<Path> program = LocalServer.program(Needs.ROOT, name);
        Needs.require(program.isPresent(), name);
        return program.orElseThrow();
    }

    private static synchronized Path work() throws IOException {
        if (work == null) {
            work = Files.createTempDirectory("pakfs-servers");
            Runtime.getRuntime().addShutdownHook(new Thread(Servers::stop));
        }
        return work;
    }

    private static void stop() {
        Stream.of(nginx, minio).filter(server -> server != null).forEach(LocalServer::close);
        try {
            new ProcessBuilder("rm", "-rf", work.toString()).start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
