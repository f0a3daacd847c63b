package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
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

/** S3 through the AWS SDK, with its credentials, region and endpoint, and without its retries. */
final class S3Transport implements Transport {
    // An upload has no time-out of its own, so one that is slower than this counts as stalled.
    private static final int LEAST_BYTES_A_MILLISECOND = 32;

    private final DefaultCredentialsProvider credentials =
            DefaultCredentialsProvider.builder().build();
    private final boolean anonymous = !hasCredentials();
    private final Duration stall;
    private final S3Client client;

    private S3Transport(Duration stall) {
        this.stall = stall;
        boolean ownEndpoint = hasOwnEndpoint();
        this.client = S3Client.builder()
                .httpClient(transport(stall))
                .credentialsProvider(anonymous ? AnonymousCredentialsProvider.create() : credentials)
                .region(region())
                .crossRegionAccessEnabled(!ownEndpoint)
                .forcePathStyle(ownEndpoint)
                // Many servers other than Amazon's know neither the newer checksums nor chunked uploads.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
    }

    static Transport open(Address source, Duration stall) throws PakfsException {
        new Threads("pakfs-s3-classes", 1).execute(S3Transport::loadWhatRequestsNeed);
        try {
            return new S3Transport(stall);
        } catch (RuntimeException e) {
            throw misconfigured(source);
        }
    }

    /** The SDK takes a second to start, and this part of it can go on another core. It sends nothing. */
    private static void loadWhatRequestsNeed() {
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

    /** The SDK's own set-up knows the proxy variables, but reads the whole trust store before it is needed. */
    private static SdkHttpClient transport(Duration stall) {
        if (System.getenv().keySet().stream().anyMatch(name -> name.matches("(?i)https?_proxy"))) {
            return UrlConnectionHttpClient.builder()
                    .connectionTimeout(stall)
                    .socketTimeout(stall)
                    .build();
        }
        return UrlConnectionHttpClient.create(uri -> {
            try {
                var connection = (HttpURLConnection) uri.toURL().openConnection();
                connection.setConnectTimeout((int) stall.toMillis());
                connection.setReadTimeout((int) stall.toMillis());
                return connection;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Without any, a public bucket can still be read. */
    private boolean hasCredentials() {
        try {
            credentials.resolveCredentials();
            return true;
        } catch (SdkException e) {
            return false;
        }
    }

    private static boolean hasOwnEndpoint() {
        return System.getenv("AWS_ENDPOINT_URL") != null
                || System.getenv("AWS_ENDPOINT_URL_S3") != null
                || System.getProperty("aws.endpointUrl") != null
                || System.getProperty("aws.endpointUrlS3") != null
                || ProfileFile.defaultProfileFile()
                        .profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow())
                        .filter(profile -> profile.property("endpoint_url").isPresent()
                                || profile.property("services").isPresent())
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
        GetObjectResponse said = body.response();
        var head = ObjectResponse.Head.of(
                said.contentRange(),
                said.contentLength() == null ? -1 : said.contentLength(),
                quoted(said.eTag()),
                said.lastModified() == null ? 0 : said.lastModified().toEpochMilli());
        return new ObjectResponse(head, new Body(body), body::abort, stall);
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
        Duration allowed = stall.plusMillis(length / LEAST_BYTES_A_MILLISECOND);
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

    /** Some servers list an ETag without its quotes. */
    private static String quoted(@Nullable String tag) {
        return tag == null || tag.isEmpty() ? "" : tag.endsWith("\"") ? tag : '"' + tag + '"';
    }

    /** The SDK's own messages are never passed on, as they can quote credentials. */
    private static <T> T send(Address subject, Supplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (S3Exception e) {
            var details = e.awsErrorDetails();
            throw new HttpStatusException(
                    e.statusCode(),
                    details == null ? null : details.errorCode(),
                    details == null || details.sdkHttpResponse() == null
                            ? null
                            : details.sdkHttpResponse()
                                    .firstMatchingHeader("Retry-After")
                                    .orElse(null));
        } catch (SdkException | UncheckedIOException e) {
            throw unwrap(e);
        } catch (IllegalArgumentException e) {
            throw misconfigured(subject);
        }
    }

    private static IOException unwrap(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException found) {
                return found;
            }
        }
        return failure instanceof ApiCallAttemptTimeoutException
                ? new SocketTimeoutException()
                : new IOException("the AWS SDK could not make the request, or understand its answer");
    }

    private static PakfsException misconfigured(Address subject) {
        return new PakfsException(
                PakfsException.Kind.USAGE,
                subject,
                "the AWS settings are not valid",
                "Check AWS_ENDPOINT_URL, which starts with https:// or http://, AWS_REGION and AWS_PROFILE");
    }

    @Override
    public String remedyForDenial() {
        return anonymous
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
