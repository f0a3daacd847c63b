package dev.pakfs.remote.net;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * The AWS credentials, from the first place that is configured, in the SDK's own order. The SDK's default chain would
 * hide why that place failed, and go on to another identity.
 */
final class S3Credentials implements AwsCredentialsProvider, AutoCloseable {
    private static final List<String> PROFILE_SOURCES = List.of(
            "aws_access_key_id", "credential_process", "role_arn", "sso_session", "sso_account_id", "login_session");
    private static final int MAX_REASON = 400;

    private final Address source;
    private final Duration timeout;
    private final TaskPool resolver = new TaskPool("pakfs-credentials", 1);
    private final String place;
    private final AwsCredentialsProvider provider;

    /** Carries a failure through the SDK, which lets only unchecked ones pass. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        final PakfsException explained;

        private Failure(PakfsException explained) {
            this.explained = explained;
        }
    }

    /** {@code profile} is the chosen one of the AWS configuration files, if it exists. */
    S3Credentials(Address source, Optional<Profile> profile, Duration timeout) {
        this.source = source;
        this.timeout = timeout;
        String profileName = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
        if (isSet(SdkSystemSetting.AWS_ACCESS_KEY_ID) && isSet(SdkSystemSetting.AWS_SECRET_ACCESS_KEY)) {
            place = "AWS_ACCESS_KEY_ID";
            provider = AwsCredentialsProviderChain.of(
                    SystemPropertyCredentialsProvider.create(), EnvironmentVariableCredentialsProvider.create());
        } else if (isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)) {
            place = "AWS_WEB_IDENTITY_TOKEN_FILE";
            provider = WebIdentityTokenFileCredentialsProvider.create();
        } else if (profile.map(S3Credentials::hasSource).orElse(!profileName.equals("default"))) {
            place = "the profile " + profileName;
            provider = ProfileCredentialsProvider.create();
        } else if (isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI)
                || isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI)) {
            place = "the container's role";
            provider = ContainerCredentialsProvider.builder().build();
        } else {
            place = "the machine's role";
            provider = instanceRoleOrAnonymous();
        }
    }

    private static boolean isSet(SdkSystemSetting setting) {
        return setting.getStringValue().filter(value -> !value.isBlank()).isPresent();
    }

    private static boolean hasSource(Profile profile) {
        return PROFILE_SOURCES.stream().anyMatch(profile.properties()::containsKey);
    }

    /** Only asking tells whether this is an EC2 machine with a role. Without one a public bucket can still be read. */
    private static AwsCredentialsProvider instanceRoleOrAnonymous() {
        var role = InstanceProfileCredentialsProvider.create();
        try {
            role.resolveCredentials();
            return role;
        } catch (SdkException e) {
            role.close();
            return AnonymousCredentialsProvider.create();
        }
    }

    boolean isAnonymous() {
        return provider instanceof AnonymousCredentialsProvider;
    }

    /** The SDK waits without a bound for a {@code credential_process}, so it is asked on another thread. */
    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return resolver.start(provider::resolveCredentials).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw failure(reason(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            throw failure("no answer came in " + timeout.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("the wait was interrupted");
        }
    }

    private Failure failure(String reason) {
        return new Failure(new PakfsException(
                PakfsException.Kind.MISSING,
                source,
                "the AWS credentials from " + place + " cannot be had: " + reason,
                "Mend that, or sign in again"));
    }

    /** The SDK's messages, outermost first. A JSON parser's is left out, because it quotes the secrets that it read. */
    private static String reason(Throwable failure) {
        Set<String> messages = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getClass().getName().contains("jackson")) {
                return "what it gave is not valid JSON";
            } else if (cause.getMessage() != null) {
                // An unknown profile's message goes on to list the whole file.
                messages.add(cause.getMessage()
                        .replaceFirst("(?s): ProfileFile\\(.*", "")
                        .strip()
                        .replaceFirst("\\.$", ""));
            }
        }
        String reason = String.join("; ", messages).replaceAll("\\s+", " ");
        return reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) : reason;
    }

    @Override
    public void close() {
        if (provider instanceof SdkAutoCloseable closeable) {
            closeable.close();
        }
    }
}
