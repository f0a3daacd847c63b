package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ProxySelector;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.ProxyConfigProvider;

/** S3 through the AWS SDK, with its credentials, region and endpoint, and without its retries. */
final class S3Transport implements Transport {
    // An upload has no time-out of its own, so one that is slower than this counts as stalled.
    private static final int MIN_UPLOAD_BYTES_PER_MILLI = 32;

    private static final String ADDRESSING = "PAKFS_S3_ADDRESSING";

    private final S3Credentials credentials;
    private final Duration timeout;
    private final S3Client client;

    private S3Transport(Address source, Duration timeout) throws PakfsException {
        Optional<Profile> profile =
                ProfileFile.defaultProfileFile().profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow());
        this.timeout = timeout;
        boolean customEndpoint = hasCustomEndpoint(profile);
        boolean pathStyle = isPathStyle(profile, customEndpoint);
        this.credentials = new S3Credentials(source, profile, timeout.multipliedBy(3));
        this.client = S3Client.builder()
                .httpClientBuilder(connections(timeout))
                .credentialsProvider(credentials)
                .region(region())
                .crossRegionAccessEnabled(!customEndpoint)
                .forcePathStyle(pathStyle)
                // Many servers other than Amazon's know neither the newer checksums nor chunked uploads.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .apiCallAttemptTimeout(timeout.multipliedBy(3)))
                .build();
    }

    static Transport open(Address source, Duration timeout) throws PakfsException {
        TaskPool.daemon("pakfs-s3-classes", S3Transport::warmUpSdk).start();
        try {
            return new S3Transport(source, timeout);
        } catch (RuntimeException e) {
            throw misconfigured(source).causedBy(e);
        }
    }

    /** Loads some of the SDK's classes on another core, because it takes a second to start. Nothing is sent. */
    private static void warmUpSdk() {
        GetObjectRequest.builder().build();
        GetObjectResponse.builder().build();
        AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(AwsBasicCredentials.create("none", "none"))
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.GET)
                                .uri("https://none.invalid/")
                                .build())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "none"));
        var unused = DateTimeFormatter.ofPattern("EEE MMM", Locale.US).format(LocalDate.EPOCH);
    }

    /** The proxy comes from {@code https_proxy} or {@code http_proxy}, or else from Java's own settings. */
    private static Apache5HttpClient.Builder connections(Duration timeout) {
        var builder = Apache5HttpClient.builder()
                .connectionTimeout(timeout)
                .socketTimeout(timeout)
                .maxConnections(HttpPools.MAX_CONNECTIONS)
                .expectContinueEnabled(false)
                .tlsSocketStrategy(HttpPools.lazyTls());
        var proxy = ProxyConfiguration.builder().useSystemPropertyValues(false).useEnvironmentVariableValues(false);
        boolean plainHttp = System.getenv().getOrDefault("AWS_ENDPOINT_URL", "").startsWith("http:");
        for (String scheme : plainHttp ? List.of("http") : List.of("https", "http")) {
            var variable = ProxyConfigProvider.fromSystemEnvironmentSettings(false, true, scheme);
            if (variable != null && variable.host() != null) {
                proxy.endpoint(URI.create("http://" + variable.host() + ":" + variable.port()));
                proxy.username(variable.userName().orElse(null))
                        .password(variable.password().orElse(null));
                return builder.proxyConfiguration(
                        proxy.nonProxyHosts(variable.nonProxyHosts()).build());
            }
        }
        return builder.proxyConfiguration(proxy.build())
                .httpRoutePlanner(new SystemDefaultRoutePlanner(ProxySelector.getDefault()));
    }

    /** Whether the bucket goes into the path, as most servers but Amazon's want, and not into the host's name. */
    private static boolean isPathStyle(Optional<Profile> profile, boolean customEndpoint) throws PakfsException {
        String style = Optional.ofNullable(System.getenv(ADDRESSING))
                .filter(value -> !value.isBlank())
                .or(() -> profile.flatMap(settings -> settings.property("s3.addressing_style")))
                .orElse("auto");
        return switch (style.strip().toLowerCase(Locale.ROOT)) {
            case "auto" -> customEndpoint;
            case "path" -> true;
            case "virtual" -> false;
            default ->
                throw PakfsException.usage(
                        ADDRESSING + " or addressing_style", "there is no style " + style, "Use path, virtual or auto");
        };
    }

    private static boolean hasCustomEndpoint(Optional<Profile> profile) {
        return System.getenv("AWS_ENDPOINT_URL") != null
                || System.getenv("AWS_ENDPOINT_URL_S3") != null
                || System.getProperty("aws.endpointUrl") != null
                || System.getProperty("aws.endpointUrlS3") != null
                || profile.flatMap(
                                settings -> settings.property("endpoint_url").or(() -> settings.property("services")))
                        .isPresent();
    }

    /** Amazon answers a wrong region with the right one, so none need be set. */
    private static Region region() {
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkException e) {
            return Region.US_EAST_1;
        }
    }

    @Override
    public ObjectResponse get(Address object, long offset, long length, String version) throws IOException {
        ResponseInputStream<GetObjectResponse> body = send(
                object,
                () -> client.getObject(request -> request.bucket(object.authority())
                        .key(object.key())
                        .range(length == WHOLE ? null : "bytes=" + offset + "-" + (offset + length - 1))
                        .ifMatch(version.isEmpty() ? null : version)));
        GetObjectResponse response = body.response();
        var head = ObjectResponse.Head.of(
                response.contentRange(),
                response.contentLength() == null ? -1 : response.contentLength(),
                quoted(response.eTag()),
                response.lastModified() == null ? 0 : response.lastModified().toEpochMilli());
        return new ObjectResponse(head, new Body(body), body::abort, timeout);
    }

    @Override
    public Page list(Address prefix, @Nullable String next) throws IOException {
        String folder = prefix.key().isEmpty() ? "" : prefix.key() + "/";
        ListObjectsV2Response page = send(
                prefix,
                () -> client.listObjectsV2(request -> request.bucket(prefix.authority())
                        .prefix(folder)
                        .encodingType(EncodingType.URL)
                        .continuationToken(next)));
        List<Listed> objects = new ArrayList<>();
        for (S3Object object : page.contents()) {
            objects.add(new Listed(
                    object.key().substring(folder.length()),
                    object.size(),
                    object.lastModified().toEpochMilli(),
                    quoted(object.eTag())));
        }
        // A listing that was cut off can still parse, and would silently lose layers.
        if (page.isTruncated() == null || (page.isTruncated() && page.nextContinuationToken() == null)) {
            throw new IOException("the listing is incomplete");
        }
        return new Page(objects, page.isTruncated() ? page.nextContinuationToken() : null);
    }

    @Override
    public void put(Address object, byte[] bytes, int length, boolean immutable) throws IOException {
        String md5 = Base64.getEncoder().encodeToString(ContentHashes.of("MD5", bytes, 0, length));
        Duration allowed = timeout.plusMillis(length / MIN_UPLOAD_BYTES_PER_MILLI);
        send(
                object,
                () -> client.putObject(
                        request -> request.bucket(object.authority())
                                .key(object.key())
                                .contentMD5(md5)
                                .cacheControl(immutable ? "max-age=31536000, immutable" : "no-cache")
                                .overrideConfiguration(settings -> settings.apiCallAttemptTimeout(allowed)),
                        RequestBody.fromContentProvider(
                                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream")));
    }

    @Override
    public void delete(Address object) throws IOException {
        send(
                object,
                () -> client.deleteObject(
                        request -> request.bucket(object.authority()).key(object.key())));
    }

    /** Some servers list an ETag without its quotes. */
    private static String quoted(@Nullable String tag) {
        return tag == null || tag.isEmpty() ? "" : tag.endsWith("\"") ? tag : '"' + tag + '"';
    }

    /** The SDK's own messages are never passed on, as they can quote credentials. */
    private static <T> T send(Address subject, Supplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (S3Exception e) {
            var details = Optional.ofNullable(e.awsErrorDetails());
            Function<String, @Nullable String> header = name -> details.map(AwsErrorDetails::sdkHttpResponse)
                    .flatMap(response -> response.firstMatchingHeader(name))
                    .orElse(null);
            String code = details.map(AwsErrorDetails::errorCode).orElse(null);
            throw new HttpStatusException(e.statusCode(), code, header.apply("Retry-After"), header.apply("Date"));
        } catch (S3Credentials.Failure e) {
            throw e.explained;
        } catch (SdkException | UncheckedIOException | CompletionException e) {
            throw unwrap(e);
        } catch (IllegalArgumentException e) {
            throw misconfigured(subject).causedBy(e);
        }
    }

    private static IOException unwrap(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof S3Credentials.Failure credentials) {
                return credentials.explained;
            } else if (cause instanceof IOException found && !(failure instanceof ApiCallAttemptTimeoutException)) {
                return found;
            }
        }
        return failure instanceof ApiCallAttemptTimeoutException
                ? new SocketTimeoutException()
                : new IOException("the AWS SDK could not make the request, or understand its answer");
    }

    private static PakfsException misconfigured(Address subject) {
        return PakfsException.usage(
                subject,
                "the AWS settings are not valid",
                "Check AWS_ENDPOINT_URL, which starts with https:// or http://, AWS_REGION and AWS_PROFILE");
    }

    @Override
    public String remedyForDenial() {
        return credentials.isAnonymous()
                ? "No AWS credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
                : "Check the AWS credentials, and what the bucket allows them";
    }

    @Override
    public void close() {
        client.close();
        credentials.close();
    }

    /** The SDK's stream reports some failures unchecked. */
    private static final class Body extends FilterInputStream {
        Body(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                return in.read(bytes, offset, length);
            } catch (SdkException | UncheckedIOException e) {
                throw unwrap(e);
            }
        }
    }
}
