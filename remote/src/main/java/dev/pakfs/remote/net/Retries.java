package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.core5.http.ConnectionClosedException;

/**
 * Tries a request to one server again, with growing pauses, for a bounded time. Once that has run out, each request
 * gets a single attempt until one succeeds: the kernel repeats a failed read, and the readers queue up behind it.
 */
final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    // A server that has never answered is more likely mistyped than restarting.
    private static final long FIRST_CONTACT_TIMEOUT_MILLIS = 2000;

    // A library's message can quote a URL with its password or signature.
    private static final Pattern QUOTES_URL = Pattern.compile("\\S*[?@]\\S*");

    private final Duration timeout;
    private final NetworkCounters counters;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean hasAnswered;
    private volatile boolean isDown;

    interface Attempt<T> {
        T make() throws IOException;
    }

    Retries(Duration timeout, NetworkCounters counters) {
        this.counters = counters;
        this.timeout = timeout;
    }

    /** How long one attempt may wait for the server. */
    Duration attemptTimeout() {
        return timeout.dividedBy(3);
    }

    /** Fails with a {@link HttpStatusException} that is not transient, or with a {@code PakfsException}. */
    <T> T run(Address subject, Attempt<T> attempt) throws HttpStatusException, PakfsException {
        long start = System.nanoTime();
        boolean wasDown = isDown;
        for (int failures = 0; ; failures++) {
            counters.requests.increment();
            counters.retries.add(failures == 0 ? 0 : 1);
            try {
                T result = attempt.make();
                hasAnswered = true;
                isDown = false;
                return result;
            } catch (PakfsException e) {
                throw e;
            } catch (IOException e) {
                if (e instanceof HttpStatusException status && !status.isTransient()) {
                    hasAnswered = true;
                    isDown = false;
                    throw status;
                } else if (isUntrusted(e)) {
                    throw new PakfsException(
                                    PakfsException.Kind.MISSING,
                                    subject,
                                    "the server's certificate is not trusted, or is for another name",
                                    "Add its authority to Java's trust store")
                            .causedBy(e);
                }
                if (failures == 0) {
                    // The time that a long upload took before it broke does not count against the time-out.
                    start = Math.max(start, System.nanoTime() - attemptTimeout().toNanos());
                }
                long spent = (System.nanoTime() - start) / 1_000_000;
                long left = timeoutMillis(e) - spent;
                long asked = e instanceof HttpStatusException status ? status.waitMillis() : 0;
                if (left <= asked || (wasDown && isDown) || !sleep(Math.min(left, asked + pauseMillis(failures)))) {
                    isDown = true;
                    counters.failures.increment();
                    throw new PakfsException(
                                    PakfsException.Kind.MISSING,
                                    subject,
                                    describe(e)
                                            + (asked > 0
                                                    ? " and asks for a pause of " + (asked + 999) / 1000 + " s"
                                                    : "")
                                            + (failures == 0 ? "" : ", in " + (failures + 1) + " attempts"),
                                    "Check the server and the network; --timeout allows more time")
                            .causedBy(
                                    QUOTES_URL
                                                    .matcher(String.valueOf(e.getMessage()))
                                                    .find()
                                            ? null
                                            : e);
                }
            }
        }
    }

    private long timeoutMillis(IOException failure) {
        return !hasAnswered && (failure instanceof ConnectException || failure instanceof UnknownHostException)
                ? Math.min(FIRST_CONTACT_TIMEOUT_MILLIS, timeout.toMillis())
                : timeout.toMillis();
    }

    /** The pause is partly random, so that many machines do not retry at the same moment. */
    private static long pauseMillis(int failures) {
        long most = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, 10));
        return ThreadLocalRandom.current().nextLong(most / 2, most);
    }

    private boolean sleep(long millis) {
        try {
            return !closed.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static boolean isUntrusted(Throwable failure) {
        return failure instanceof CertificateException
                || failure instanceof SSLPeerUnverifiedException
                || (failure.getCause() != null && isUntrusted(failure.getCause()));
    }

    private static String describe(IOException failure) {
        String message =
                QUOTES_URL.matcher(String.valueOf(failure.getMessage())).replaceAll("...");
        if (failure instanceof HttpStatusException) {
            return "the server is failing or busy (" + message + ")";
        } else if (failure instanceof InterruptedIOException) {
            return "the server does not answer in time";
        } else if (failure instanceof UnknownHostException) {
            return "the server's name is unknown";
        } else if (failure instanceof ConnectException) {
            return "no connection can be made (" + message + ")";
        } else if (failure instanceof EOFException || failure instanceof ConnectionClosedException) {
            return "the server's answer is cut short";
        }
        return "the connection fails (" + message + ")";
    }

    void close() {
        closed.countDown();
    }
}
